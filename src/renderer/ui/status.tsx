import {
  AudioLines,
  CircleCheck,
  CircleDashed,
  CircleEqual,
  FileText,
  CircleDotDashed,
  CircleX,
  CircleHelp,
  Film,
  Flag,
  Image,
  ImageOff,
  MonitorOff,
  OctagonX,
  SquareDashed,
  TriangleAlert,
  Wrench,
  type LucideIcon,
} from 'lucide-react';
import type { Entry } from '../../shared/history.ts';
import { OUTCOME_LABELS, VERDICT_LABELS } from '../../shared/labels.ts';
import { count } from '../../shared/text.ts';
import type { Outcome, TurnSummary } from '../../shared/turn.ts';
import type { Verdict } from '../../shared/verdicts.ts';

/** How something turned out, told by shape and word as well as by colour. */
export interface Status {
  icon: LucideIcon;
  label: string;
  tone: 'good' | 'warn' | 'bad' | 'plain' | 'live';
}

const VERDICT_LOOKS: Record<Verdict, Omit<Status, 'label'>> = {
  PASS: { icon: CircleCheck, tone: 'good' },
  NO_CHANGE: { icon: CircleEqual, tone: 'warn' },
  ERROR_SCREEN: { icon: OctagonX, tone: 'bad' },
  BLANK: { icon: SquareDashed, tone: 'bad' },
  BROKEN: { icon: ImageOff, tone: 'bad' },
  NO_BASELINE: { icon: CircleDashed, tone: 'plain' },
  NO_TARGET: { icon: MonitorOff, tone: 'plain' },
};

const OUTCOME_LOOKS: Record<Outcome, Omit<Status, 'label'>> = {
  working: { icon: CircleDotDashed, tone: 'live' },
  failing: { icon: CircleX, tone: 'bad' },
  unchecked: { icon: CircleHelp, tone: 'warn' },
  mended: { icon: Wrench, tone: 'good' },
  passed: { icon: CircleCheck, tone: 'good' },
};

export const MEDIA_LOOKS = {
  video: { icon: Film, label: 'Video' },
  sound: { icon: AudioLines, label: 'Sound' },
  still: { icon: Image, label: 'Image' },
  document: { icon: FileText, label: 'PDF' },
};

export const verdictStatus = (verdict: Verdict): Status => ({
  ...VERDICT_LOOKS[verdict],
  label: VERDICT_LABELS[verdict],
});

export function statusOf(item: Entry | TurnSummary): Status {
  if (item.kind === 'turn') return statusOfTurn(item);
  const status = statusAtTheTime(item);
  return item.mended ? { ...status, label: `${status.label}, since gone`, tone: 'plain' } : status;
}

function statusOfTurn({ outcome, caveat, reviewed }: TurnSummary): Status {
  const { icon, tone } = OUTCOME_LOOKS[outcome];
  const label = [OUTCOME_LABELS[outcome], caveat].filter(Boolean).join(', ');
  // What the user has accepted raises no more alarm.
  return { icon, label, tone: reviewed && (tone === 'bad' || tone === 'warn') ? 'plain' : tone };
}

function statusAtTheTime(entry: Entry): Status {
  switch (entry.kind) {
    case 'check': {
      const status = verdictStatus(entry.check.verdict);
      const { verdict, expected, failing } = entry.check;
      if (expected === undefined || failing) return status;
      if (verdict === 'BROKEN') return { ...status, label: 'Kept as is', tone: 'warn' };
      if (verdict !== 'NO_CHANGE') return status;
      return { ...status, label: 'No change, as expected', tone: 'plain' };
    }
    case 'media': {
      const { warnings, kind } = entry.measurement;
      return warnings.length > 0
        ? { icon: TriangleAlert, label: count(warnings.length, 'warning'), tone: 'warn' }
        : { ...MEDIA_LOOKS[kind], tone: 'good' };
    }
    case 'notice':
      return { icon: Flag, label: 'Unverified finish', tone: 'warn' };
  }
}

export const Badge = ({ icon: Icon, label, tone }: Status) => (
  <span className="badge" data-tone={tone}>
    <Icon />
    {label}
  </span>
);
