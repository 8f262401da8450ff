import {
  AudioLines,
  CircleCheck,
  CircleDashed,
  CircleEqual,
  FileText,
  CircleDotDashed,
  CircleX,
  FileDiff,
  Film,
  Flag,
  Image,
  ImageOff,
  MonitorOff,
  OctagonX,
  SquareDashed,
  TriangleAlert,
  Sparkles,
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
  tone: 'good' | 'warn' | 'bad' | 'plain';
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
  working: { icon: CircleDotDashed, tone: 'plain' },
  unfinished: { icon: CircleDashed, tone: 'plain' },
  failing: { icon: CircleX, tone: 'bad' },
  mended: { icon: Wrench, tone: 'plain' },
  unchecked: { icon: Flag, tone: 'warn' },
  warnings: { icon: TriangleAlert, tone: 'warn' },
  passed: { icon: CircleCheck, tone: 'good' },
  made: { icon: Sparkles, tone: 'good' },
  unchanged: { icon: CircleEqual, tone: 'plain' },
  edited: { icon: FileDiff, tone: 'plain' },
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
  if (item.kind === 'turn')
    return { ...OUTCOME_LOOKS[item.outcome], label: OUTCOME_LABELS[item.outcome] };
  const status = statusAtTheTime(item);
  return item.mended ? { ...status, label: `${status.label}, mended`, tone: 'plain' } : status;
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
