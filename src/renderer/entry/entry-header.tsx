import { Check, CheckCheck, Pin } from 'lucide-react';
import type { Entry } from '../../shared/history.ts';
import { useAction } from '../app/api.ts';
import { CommandButton } from '../app/command-button.tsx';
import { useCommand } from '../app/use-command.ts';
import { ViewHeader } from '../app/view-header.tsx';
import { Button } from '../ui/button.tsx';
import { baseName, formatDay, formatTime } from '../ui/format.ts';
import { Badge, statusOf } from '../ui/status.tsx';
import { EntryMenu } from './entry-menu.tsx';

export function EntryHeader({ entry }: { entry: Entry }) {
  const { id, pinned, reviewed, created_at: at } = entry;
  const pin = useAction('history.pin');
  const approve = useAction('review.approve');
  useCommand('approve', () => approve.mutate({ id }), !reviewed);

  return (
    <ViewHeader>
      <Badge {...statusOf(entry)} />
      <div className="entry-title grow">
        <h1 className="clip">{titleOf(entry)}</h1>
        <time className="muted">
          {formatDay(at)}, {formatTime(at)}
        </time>
      </div>
      <CommandButton
        icon={Pin}
        command="pin"
        label="Pin"
        aria-pressed={pinned}
        run={() => pin.mutate({ id, pinned: !pinned })}
      />
      <EntryMenu entry={entry} />
      {reviewed ? (
        <span className="approved" role="status">
          <CheckCheck /> Approved
        </span>
      ) : (
        <Button
          icon={Check}
          command="approve"
          busy={approve.isPending}
          onClick={() => approve.mutate({ id })}
        >
          Approve
        </Button>
      )}
    </ViewHeader>
  );
}

function titleOf(entry: Entry): string {
  const [first, ...others] = entry.files.map(baseName);
  if (entry.kind === 'check' && entry.source === 'compare') {
    return first ? [first, ...others].join(' → ') : 'Two shots compared';
  }
  if (first) return others.length > 0 ? `${first} and ${others.length} more` : first;
  return (entry.kind === 'check' && entry.check.target?.name) || 'No files';
}
