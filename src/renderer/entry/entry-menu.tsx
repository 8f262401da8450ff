import { Copy, Download, Ellipsis, FolderOpen, Mail, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { EntryFile } from '../../shared/entry-files.ts';
import type { Entry } from '../../shared/history.ts';
import { useAction } from '../state/api.ts';
import { useUi } from '../state/ui.ts';
import { markUnread } from '../review/reading.ts';
import { useCommand } from '../state/use-command.ts';
import { IconButton } from '../ui/button.tsx';
import { ConfirmDelete } from '../ui/confirm-delete.tsx';
import { Menu, MenuItem, MenuLine } from '../ui/menu.tsx';
import { toast } from '../ui/toasts.tsx';
import { useExport } from '../review/use-export.ts';

export function EntryMenu({ entry, turn }: { entry: Entry; turn?: string }) {
  const { id, session } = entry;
  const view = useUi((ui) => ui.viewKey);
  const [deleting, setDeleting] = useState(false);
  const copy = useAction('file.copy', () => toast('Copied the image'));
  const reveal = useAction('file.reveal');
  const remove = useAction('history.delete');
  const report = useExport();

  const pictures = picturesOf(entry);
  const main = pictures[0]?.file;
  const onDisk = entry.kind === 'media' ? 'source' : main;
  const showInFolder = () => onDisk && reveal.mutate({ id, file: onDisk, view });
  useCommand('copy', () => main && copy.mutate({ id, file: main, view }));
  useCommand('reveal', showInFolder);
  useCommand('export', () => report.mutate({ id }));
  useCommand('delete', () => setDeleting(true));

  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label="More actions" />}>
        {pictures.map(({ file, name }) => (
          <MenuItem
            key={file}
            icon={Copy}
            command={file === main ? 'copy' : undefined}
            onSelect={() => copy.mutate({ id, file, view })}
          >
            Copy {name}
          </MenuItem>
        ))}
        {onDisk && <MenuItem icon={FolderOpen} command="reveal" onSelect={showInFolder} />}
        {onDisk && <MenuLine />}
        <MenuItem icon={Download} command="export" onSelect={() => report.mutate({ id })} />
        {turn && (
          <MenuItem icon={Download} onSelect={() => report.mutate({ id: turn })}>
            Export turn…
          </MenuItem>
        )}
        <MenuItem icon={Download} onSelect={() => report.mutate({ session })}>
          Export session…
        </MenuItem>
        <MenuLine />
        <MenuItem icon={Mail} command="unread" onSelect={() => markUnread(id)} />
        <MenuItem icon={Trash2} command="delete" onSelect={() => setDeleting(true)} />
      </Menu>
      {deleting && (
        <ConfirmDelete
          title="Delete this entry?"
          description="Its pictures go with it, for good. Your own files are not touched."
          busy={remove.isPending}
          onDelete={() => remove.mutate({ id })}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}

/** The pictures that an entry has, the most telling first. */
function picturesOf(entry: Entry): { file: EntryFile; name: string }[] {
  if (entry.kind === 'notice') return [];
  if (entry.kind === 'media')
    return entry.measurement.sheet_png ? [{ file: 'sheet', name: 'image' }] : [];
  return (['compare', 'before', 'after'] as const)
    .filter((file) => entry.check[`${file}_png`])
    .map((file) => ({ file, name: `${file} image` }));
}
