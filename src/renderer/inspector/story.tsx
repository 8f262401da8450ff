import {
  Camera,
  CheckCheck,
  Flag,
  MessageSquare,
  Pencil,
  ScanEye,
  Undo2,
  type LucideIcon,
} from 'lucide-react';
import type { StoryEvent } from '../../shared/history.ts';
import { stepForUser } from '../../shared/user-wording.ts';
import { VERDICTS } from '../../shared/verdicts.ts';
import { openItem } from '../review/reading.ts';
import { formatPosition, formatPreciseTime } from '../ui/format.ts';
import { verdictStatus } from '../ui/status.tsx';
import { Section } from '../ui/section.tsx';
import './story.css';

// The text of a step without a label says what it is by itself.
const STEPS: Record<StoryEvent['kind'], { icon: LucideIcon; label?: string }> = {
  baseline: { icon: Camera },
  edit: { icon: Pencil },
  check: { icon: ScanEye, label: 'Check' },
  sent_back: { icon: Undo2 },
  approved: { icon: CheckCheck },
  feedback: { icon: MessageSquare, label: 'Your comment' },
  finished: { icon: Flag },
};

interface Props {
  title: string;
  folded?: boolean;
  story: StoryEvent[];
  /** The id of the entry on show. */
  current?: string;
}

/** The turn from its first edit to its end. A step with an entry of its own leads there. */
export function Story({ story, current, ...section }: Props) {
  return (
    <Section {...section}>
      <ol className="story">
        {story.map((event, index) => {
          const { at, kind, entry_id: id } = event;
          const { icon: Icon, label, tone, text } = describe(event);
          const step = (
            <>
              <Icon className="toned" data-tone={tone} />
              {label ? <strong>{label}</strong> : <span title={text}>{text}</span>}
              <time title={formatPreciseTime(at)}>
                {formatPosition(Math.round((at - story[0]!.at) / 1000))}
              </time>
              {label && (
                <span className="why" title={text}>
                  {text}
                </span>
              )}
            </>
          );
          return (
            <li
              key={index}
              data-step={kind}
              aria-current={kind === 'check' && id === current ? 'step' : undefined}
            >
              {id && id !== current ? (
                <button onClick={() => openItem(id)}>{step}</button>
              ) : (
                <div>{step}</div>
              )}
            </li>
          );
        })}
      </ol>
    </Section>
  );
}

// A check reads best under its verdict's own sign.
function describe(step: StoryEvent) {
  const verdict = VERDICTS.find((name) => name === step.finding?.code);
  const sign = verdict ? verdictStatus(verdict) : { ...STEPS[step.kind], tone: 'plain' };
  return { ...sign, text: stepForUser(step) };
}
