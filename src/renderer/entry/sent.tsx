import { CheckCheck, Clock } from 'lucide-react';
import type { Feedback } from '../../shared/history.ts';
import { formatTime } from '../ui/format.ts';
import { Section } from './section.tsx';

const ROUTES = {
  tool: 'with a tool result',
  gate: 'as it tried to finish',
  turn: 'as its turn began',
};

/** What the user told the agent, and whether it has arrived. */
export function Sent({ feedback }: { feedback: Feedback[] }) {
  return (
    <Section title="Sent back">
      <ul className="sent">
        {feedback.map(({ id, comment, delivered }) => (
          <li key={id}>
            <p className="selectable">{comment}</p>
            <p role="status" className="toned" data-tone={delivered ? 'good' : 'plain'}>
              {delivered ? <CheckCheck /> : <Clock />}
              {delivered
                ? `Delivered at ${formatTime(delivered.at)}, ${ROUTES[delivered.by]}`
                : 'Waiting for the agent'}
            </p>
          </li>
        ))}
      </ul>
    </Section>
  );
}
