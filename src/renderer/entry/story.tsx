import { Camera, CheckCheck, Flag, MessageSquare, Pencil, ScanEye, Undo2 } from 'lucide-react';
import type { StoryEvent } from '../../shared/history.ts';
import { openEntry } from '../app/state.ts';
import { formatPreciseTime } from '../ui/format.ts';
import { Section } from './section.tsx';

const STEPS = {
  baseline: { icon: Camera, label: 'Baseline' },
  edit: { icon: Pencil, label: 'Edit' },
  check: { icon: ScanEye, label: 'Check' },
  sent_back: { icon: Undo2, label: 'Sent back' },
  approved: { icon: CheckCheck, label: 'Approved' },
  feedback: { icon: MessageSquare, label: 'Your comment' },
  finished: { icon: Flag, label: 'Finished' },
};

/** The turn from its first edit to its end. A step with an entry of its own leads there. */
export function Story({ story, current }: { story: StoryEvent[]; current: string }) {
  return (
    <Section title="This turn">
      <ol className="story">
        {story.map(({ at, kind, text, entry_id: id }, index) => {
          const { icon: Icon, label } = STEPS[kind];
          const step = (
            <>
              <Icon />
              <strong>{label}</strong>
              <time>{formatPreciseTime(at)}</time>
              <span title={text}>{text}</span>
            </>
          );
          return (
            <li
              key={index}
              data-step={kind}
              aria-current={kind === 'check' && id === current ? 'step' : undefined}
            >
              {id && id !== current ? (
                <button onClick={() => openEntry(id)}>{step}</button>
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
