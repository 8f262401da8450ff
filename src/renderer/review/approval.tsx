import { Check, CheckCheck } from 'lucide-react';
import { isTurnId } from '../../shared/desktop.ts';
import { messageOf } from '../../shared/errors.ts';
import { bridge, useAction } from '../state/api.ts';
import { select, setUi, useUi } from '../state/ui.ts';
import { useCommand } from '../state/use-command.ts';
import { groupOf, listedItems, neighbourOf } from './items.ts';
import { Button, Tip } from '../ui/button.tsx';
import { toast } from '../ui/toasts.tsx';
import { keepInInbox, markUnread, moveTo } from './reading.ts';

/** Each approval of this run: what was on show, and all that it approved. */
const approvals: Array<{ shown: string; ids: string[] }> = [];

interface Props {
  id: string;
  reviewed: boolean;
  /** The turn of an entry. */
  turn?: string;
  /** The entries of a turn. */
  parts?: string[];
}

/** Approves what is on show, or takes that back. By keyboard it also goes on to the next item. */
export function Approval({ id, reviewed, turn, parts = [] }: Props) {
  const approve = useAction('review.approve');
  const undo = useAction('review.undo');
  // The item before stays on show while the next one loads, and a key is then meant for neither.
  const ready = useUi((ui) => ui.selected === id) && !approve.isPending;

  async function run(what: string, { andNext }: { andNext: boolean }) {
    const next = nextAfter(id, isTurnId(what));
    keepInInbox(id);
    const done = await approve.mutateAsync({ id: what }).catch(() => undefined);
    if (!done) return;
    const { ids } = done;
    if (ids.length > 0) approvals.push({ shown: id, ids });
    if (!andNext) return;
    if (ids.length > 0) {
      const action = { label: 'Undo', run: undoLastApproval };
      toast(isTurnId(what) ? 'Approved the turn' : 'Approved', { action, brief: true });
    }
    const { keptInInbox, tab, selected } = useUi.getState();
    setUi({ keptInInbox: keptInInbox.filter((one) => one !== id && !ids.includes(one)) });
    if (selected !== id) return;
    if (next) moveTo(next);
    else if (tab === 'inbox') select(undefined);
  }
  useCommand('approve', () => void run(id, { andNext: true }), ready);
  useCommand('approveTurn', () => void run(turn ?? id, { andNext: true }), ready);
  useCommand('unread', () => markUnread(id), ready);

  return reviewed ? (
    <Tip label="Undo the approval">
      <button
        className="button quiet approved"
        onClick={() => undo.mutate({ ids: [...parts, id] })}
      >
        <CheckCheck /> Approved
      </button>
    </Tip>
  ) : (
    <Button
      icon={Check}
      command="approve"
      busy={approve.isPending}
      onClick={() => void run(id, { andNext: false })}
    >
      {isTurnId(id) ? 'Approve turn' : 'Approve'}
    </Button>
  );
}

export function undoLastApproval(): void {
  const last = approvals.pop();
  if (!last) return toast('There is no approval to undo');
  bridge.call('review.undo', { ids: last.ids }).then(
    () => {
      select(last.shown);
      if (useUi.getState().tab === 'inbox') {
        setUi({ keptInInbox: [...useUi.getState().keptInInbox, last.shown] });
      }
      toast('Took the approval back');
    },
    (error) => toast(messageOf(error), { tone: 'bad' }),
  );
}

function nextAfter(id: string, pastItsTurn: boolean): string | undefined {
  const item = listedItems().find((one) => one.id === id);
  const isDone = (one: NonNullable<typeof item>) =>
    one.id === id || one.reviewed || (pastItsTurn && item && groupOf(one) === groupOf(item));
  return neighbourOf(id, (one) => !isDone(one))?.id;
}
