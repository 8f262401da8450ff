import { useMutation } from '@tanstack/react-query';
import { Copy, Download, Ellipsis, FolderOpen, Mail, PanelRight, Pin, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Entry } from '../../shared/history.ts';
import { markUnread } from '../review/reading.ts';
import { useExport } from '../review/use-export.ts';
import { bridge, queries, useAction } from '../state/api.ts';
import { fold, useUi } from '../state/ui.ts';
import { did } from '../state/undo.ts';
import { useCommand } from '../state/use-command.ts';
import { IconButton } from '../ui/button.tsx';
import { ConfirmDelete } from '../ui/confirm-delete.tsx';
import { Menu, MenuItem, MenuLine } from '../ui/menu.tsx';
import { toast } from '../ui/toasts.tsx';
import type { Part } from '../work/parts.ts';
import { usePage } from '../work/work.ts';

const DELETING = {
  turn: 'Its prompt, reply, diffs and all its entries go with it, pinned ones too.',
  entry: 'Its pictures go with it.',
};

export function PageMenu({ isCurrent }: { isCurrent: boolean }) {
  const { id, turn, entries, moment, part } = usePage();
  const { session } = turn ?? entries[0]!;
  const [deleting, setDeleting] = useState(false);
  const copy = useAction('file.copy', () => toast('Copied the image'));
  const reveal = useAction('file.reveal');
  const remove = useMutation({ mutationFn: deleteItem, onSuccess: () => setDeleting(false) });
  const report = useExport();
  const pin = useMutation({ mutationFn: togglePins });

  const own = moment ? [moment] : entries;
  const pictures = part ? picturesOf(part) : [];
  const [main] = pictures;
  const onDisk = part?.kind === 'media' ? { id: part.entry.id, file: 'source' as const } : main;
  const showInFolder = () => onDisk && reveal.mutate(onDisk);
  useCommand('copy', () => main && copy.mutate(main));
  useCommand('reveal', showInFolder);
  useCommand('export', () => report.mutate({ id }));
  useCommand('pin', () => pin.mutate(own), isCurrent && own.length > 0);
  useCommand('unread', () => markUnread(id), isCurrent);
  useCommand('foldDetails', () => fold('details'));
  useCommand('delete', () => setDeleting(true));

  const what = moment ? 'entry' : 'turn';
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label="More actions" />}>
        {pictures.map((picture) => (
          <MenuItem
            key={picture.file}
            icon={Copy}
            command={picture === main ? 'copy' : undefined}
            onSelect={() => copy.mutate(picture)}
          >
            Copy {picture.file !== 'sheet' && picture.file} image
          </MenuItem>
        ))}
        {onDisk && <MenuItem icon={FolderOpen} command="reveal" onSelect={showInFolder} />}
        {onDisk && <MenuLine />}
        <MenuItem icon={Download} command="export" onSelect={() => report.mutate({ id })} />
        <MenuItem icon={Download} onSelect={() => report.mutate({ session })}>
          Export session…
        </MenuItem>
        <MenuLine />
        <MenuItem icon={PanelRight} command="foldDetails" onSelect={() => fold('details')} />
        {own.length > 0 && (
          <MenuItem icon={Pin} command="pin" onSelect={() => pin.mutate(own)}>
            {own.every(({ pinned }) => pinned) ? 'Unpin' : 'Pin'}
          </MenuItem>
        )}
        <MenuItem icon={Mail} command="unread" onSelect={() => markUnread(id)} />
        <MenuItem icon={Trash2} command="delete" onSelect={() => setDeleting(true)} />
      </Menu>
      {deleting && (
        <ConfirmDelete
          title={`Delete this ${what}?`}
          description={`${DELETING[what]} You can undo this until Glance quits. Your own files are not touched.`}
          busy={remove.isPending}
          onDelete={() => remove.mutate(moment?.id ?? id)}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}

async function deleteItem(id: string): Promise<void> {
  // The window moves on as soon as it hears of the deletion.
  const from = useUi.getState();
  await bridge.call('history.delete', { id, undoable: true });
  async function restore() {
    await bridge.call('history.restore', { id });
    // Events bring only the newest page of the list up to date.
    await queries.invalidateQueries({ queryKey: ['feed'] });
  }
  did('Deleted', restore, { tell: true, from });
}

async function togglePins(entries: Entry[]): Promise<void> {
  const pinned = !entries.every((entry) => entry.pinned);
  const setEach = (to: (entry: Entry) => boolean) =>
    Promise.all(entries.map((one) => bridge.call('history.pin', { id: one.id, pinned: to(one) })));
  await setEach(() => pinned);
  did(pinned ? 'Pinned' : 'Unpinned', () => setEach((entry) => entry.pinned), { tell: true });
}

/** The most telling first. */
function picturesOf(part: Part) {
  const { id } = part.entry;
  if (part.kind === 'media') {
    return part.entry.measurement.sheet_png ? [{ id, file: 'sheet' as const }] : [];
  }
  const { entry, first, view } = part;
  return [
    entry.check.compare_png && { id, file: 'compare' as const },
    view.before_png && { id: first.id, file: 'before' as const, view: view.key },
    { id, file: 'after' as const, view: view.key },
  ].flatMap((picture) => picture || []);
}
