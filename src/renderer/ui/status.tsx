import {
  AudioLines,
  CircleCheck,
  CircleDashed,
  CircleEqual,
  FileText,
  Film,
  Flag,
  Image,
  MonitorOff,
  OctagonX,
  SquareDashed,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { Entry } from '../../shared/history.ts';
import { VERDICT_LABELS } from '../../shared/labels.ts';
import { count } from '../../shared/text.ts';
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
  BROKEN: { icon: SquareDashed, tone: 'bad' },
  NO_BASELINE: { icon: CircleDashed, tone: 'plain' },
  NO_TARGET: { icon: MonitorOff, tone: 'plain' },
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

export function statusOf(entry: Entry): Status {
  switch (entry.kind) {
    case 'check': {
      const status = verdictStatus(entry.check.verdict);
      const expected = entry.check.verdict === 'NO_CHANGE' && entry.check.expected !== undefined;
      return expected ? { ...status, label: 'No change, as expected', tone: 'plain' } : status;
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
