import { Flag } from 'lucide-react';
import type { NoticeEntry } from '../../shared/history.ts';
import { useAnswer } from '../state/api.ts';
import { TurnBody } from '../turn/turn-body.tsx';
import { Awaiting, Empty } from '../ui/states.tsx';
import type { Details } from '../inspector/details.ts';
import { Inspector } from '../inspector/inspector.tsx';

/** A notice has no picture of its own. What the agent left unverified is in its turn. */
export function NoticeBody({ entry, details }: { entry: NoticeEntry; details: Details }) {
  if (details.turn) return <ItsTurn id={details.turn.id} entry={entry} />;
  return (
    <div className="entry-body">
      <div className="blank-stage">
        <Empty icon={Flag} title="The agent finished without a passing check">
          <span className="selectable">{entry.text}</span>
        </Empty>
      </div>
      <Inspector details={details} />
    </div>
  );
}

function ItsTurn({ id, entry }: { id: string; entry: NoticeEntry }) {
  const query = useAnswer('history.turn', { id });
  if (!query.data) return <Awaiting query={query} failure="This turn could not be read" />;
  return <TurnBody details={query.data} notice={entry} />;
}
