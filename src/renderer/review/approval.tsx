import { Check, CheckCheck } from 'lucide-react';
import { bridge, useAction } from '../state/api.ts';
import { select, setUi, useUi } from '../state/ui.ts';
import { did } from '../state/undo.ts';
import { useCommand } from '../state/use-command.ts';
import { Button, Tip } from '../ui/button.tsx';
import { groupOf, listedItems, neighbourOf } from './items.ts';
import { keepInInbox, moveTo } from './reading.ts';

interface Props {
  /** A turn's, or that of an entry outside any. */
  id: string;
  /** The ids of the turn's entries. */
  parts: string[];
  reviewed: boolean;
  /** The page before stays on show while the next one loads, and a key is then meant for neither. */
  isCurrent: boolean;
}

/** Approves what is on show, or takes that back. By keyboard it also goes on to the next item. */
export function Approval({ id, parts, reviewed, isCurrent }: Props) {
  const approve = useAction('review.approve');
  const retract = useAction('review.undo', () =>
    did('Took the approval back', () => bridge.call('review.approve', { id })),
  );

  async function run({ andNext }: { andNext: boolean }) {
    const from = useUi.getState().selected ?? id;
    const next = nextAfter(from);
    keepInInbox(id);
    const done = await approve.mutateAsync({ id }).catch(() => undefined);
    if (!done) return;
    if (done.ids.length > 0) {
      did('Approved', () => bridge.call('review.undo', done), { tell: andNext });
    }
    if (!andNext) return;
    const { keptInInbox, tab, selected } = useUi.getState();
    setUi({ keptInInbox: keptInInbox.filter((one) => one !== id && !parts.includes(one)) });
    if (selected !== from) return;
    if (next) moveTo(next);
    else if (tab === 'inbox') select(undefined);
  }
  useCommand('approve', () => void run({ andNext: true }), isCurrent && !approve.isPending);

  return reviewed ? (
    <Tip label="Take the approval back">
      <button
        className="button quiet approved"
        onClick={() => retract.mutate({ ids: [...new Set([...parts, id])] })}
      >
        <CheckCheck /> Approved
      </button>
    </Tip>
  ) : (
    <Button
      icon={Check}
      command="approve"
      busy={approve.isPending}
      onClick={() => void run({ andNext: false })}
    >
      Approve
    </Button>
  );
}

function nextAfter(id: string): string | undefined {
  const item = listedItems().find((one) => one.id === id);
  return neighbourOf(id, (one) => !one.reviewed && (!item || groupOf(one) !== groupOf(item)))?.id;
}
