import { PanelRight, Pin } from 'lucide-react';
import { baseName } from '../../shared/file-names.ts';
import type { Entry } from '../../shared/history.ts';
import { useAction } from '../state/api.ts';
import { CommandButton } from '../layout/command-button.tsx';
import { useCommand } from '../state/use-command.ts';
import { PageHeader } from '../layout/page-header.tsx';
import { fold } from '../state/ui.ts';
import { Approval } from '../review/approval.tsx';
import { openItem } from '../review/reading.ts';
import { formatDay, formatTime } from '../ui/format.ts';
import { Badge, statusOf } from '../ui/status.tsx';
import type { Details } from '../inspector/details.ts';
import { EntryMenu } from './entry-menu.tsx';

export function EntryHeader({ details: { entry, turn } }: { details: Details }) {
  const { id, pinned, reviewed, created_at: at } = entry;
  const pin = useAction('history.pin');
  useCommand('openTurn', () => turn && openItem(turn.id));

  return (
    <PageHeader>
      <Badge {...statusOf(entry)} />
      <div className="entry-title grow">
        <h1 className="clip">{titleOf(entry)}</h1>
        <time className="muted">
          {formatDay(at)}, {formatTime(at)}
        </time>
      </div>
      {entry.kind !== 'notice' && (
        <span className="roomy">
          <CommandButton icon={PanelRight} command="foldDetails" run={() => fold('details')} />
        </span>
      )}
      <CommandButton
        icon={Pin}
        command="pin"
        label="Pin"
        aria-pressed={pinned}
        run={() => pin.mutate({ id, pinned: !pinned })}
      />
      <EntryMenu entry={entry} turn={turn?.id} />
      <Approval id={id} reviewed={reviewed} turn={turn?.id} />
    </PageHeader>
  );
}

function titleOf(entry: Entry): string {
  const [first, ...others] = entry.files.map(baseName);
  if (entry.kind === 'check' && entry.source === 'compare') {
    return first ? [first, ...others].join(' → ') : 'Two pictures compared';
  }
  if (first) return others.length > 0 ? `${first} and ${others.length} more` : first;
  return (entry.kind === 'check' && entry.check.target?.name) || 'No files';
}
