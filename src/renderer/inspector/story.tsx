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
import { showMoment } from '../state/ui.ts';
import { formatDay, formatMoment, formatTime } from '../ui/format.ts';
import { Section } from '../ui/section.tsx';
import { verdictStatus } from '../ui/status.tsx';
import { usePage } from '../work/work.ts';
import './story.css';

// What a step with a label found or said is told elsewhere on the page.
const STEPS: Record<StoryEvent['kind'], { icon: LucideIcon; label?: string }> = {
  baseline: { icon: Camera },
  edit: { icon: Pencil },
  check: { icon: ScanEye, label: 'Check' },
  sent_back: { icon: Undo2 },
  approved: { icon: CheckCheck },
  feedback: { icon: MessageSquare, label: 'You commented' },
  finished: { icon: Flag, label: 'The agent finished' },
};

/** The turn from its first edit to its end. Each check is a moment to turn the page to. */
export function Story() {
  const { story: all, entries, moment } = usePage();
  const story = all.filter(({ kind, text }, at) => kind !== 'edit' || text !== all[at - 1]?.text);
  const firstDay = formatDay(story[0]!.at);
  return (
    <Section title="Steps">
      <ol className="story">
        {story.map((event, index) => {
          const { at, kind, entry_id: id } = event;
          const { icon: Icon, tone, label = stepForUser(event) } = signOf(event);
          const leads = kind === 'check' && entries.some((entry) => entry.id === id);
          const step = (
            <>
              <Icon className="toned" data-tone={tone} />
              <span title={label}>{label}</span>
              <time title={formatMoment(at)}>
                {formatDay(at) !== firstDay && `${formatDay(at)}, `}
                {formatTime(at)}
              </time>
            </>
          );
          return (
            <li key={index} aria-current={leads && id === moment?.id ? 'step' : undefined}>
              {leads ? <button onClick={() => showMoment(id!)}>{step}</button> : <div>{step}</div>}
            </li>
          );
        })}
      </ol>
    </Section>
  );
}

// A check reads best under its verdict's own sign.
function signOf(step: StoryEvent) {
  const verdict = VERDICTS.find((name) => name === step.finding?.code);
  return verdict ? verdictStatus(verdict) : { ...STEPS[step.kind], tone: 'plain' };
}
