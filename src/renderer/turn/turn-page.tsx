import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Download, Ellipsis, Mail, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { baseName } from '../../shared/file-names.ts';
import { queryFor, useAction } from '../state/api.ts';
import { PageHeader } from '../layout/page-header.tsx';
import { useCommand } from '../state/use-command.ts';
import { useExport } from '../review/use-export.ts';
import { makerOf } from '../review/maker.ts';
import { Approval } from '../review/approval.tsx';
import { markUnread } from '../review/reading.ts';
import { IconButton } from '../ui/button.tsx';
import { ConfirmDelete } from '../ui/confirm-delete.tsx';
import { formatDay, formatTime } from '../ui/format.ts';
import { Menu, MenuItem, MenuLine } from '../ui/menu.tsx';
import { Awaiting } from '../ui/states.tsx';
import { Badge, statusOf } from '../ui/status.tsx';
import { TurnBody } from './turn-body.tsx';

export function TurnPage({ id }: { id: string }) {
  const query = useQuery({
    ...queryFor('history.turn', { id }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (!query.data || query.error) {
    return (
      <>
        <PageHeader />
        <Awaiting query={query} failure="This turn could not be read" />
      </>
    );
  }
  const { summary, entries } = query.data;
  const { project, created_at: at } = summary;
  return (
    <article key={summary.id} className="entry" data-turn={summary.id}>
      <PageHeader>
        <Badge {...statusOf(summary)} />
        <div className="entry-title grow">
          <h1 className="clip">
            {[project && baseName(project), makerOf(summary)].filter(Boolean).join(' · ') || 'Turn'}
          </h1>
          <time className="muted">
            {formatDay(at)}, {formatTime(at)}
          </time>
        </div>
        <TurnMenu id={summary.id} />
        <Approval
          id={summary.id}
          reviewed={summary.reviewed}
          parts={entries.map((one) => one.id)}
        />
      </PageHeader>
      <TurnBody details={query.data} />
    </article>
  );
}

function TurnMenu({ id }: { id: string }) {
  const [deleting, setDeleting] = useState(false);
  const remove = useAction('history.delete');
  const report = useExport();
  useCommand('export', () => report.mutate({ id }));
  useCommand('delete', () => setDeleting(true));
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label="More actions" />}>
        <MenuItem icon={Download} command="export" onSelect={() => report.mutate({ id })} />
        <MenuItem icon={Mail} command="unread" onSelect={() => markUnread(id)} />
        <MenuLine />
        <MenuItem icon={Trash2} command="delete" onSelect={() => setDeleting(true)} />
      </Menu>
      {deleting && (
        <ConfirmDelete
          title="Delete this turn?"
          description="Its prompt, reply, diffs and all its entries go with it, pinned ones too. Your own files are not touched."
          busy={remove.isPending}
          onDelete={() => remove.mutate({ id })}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
