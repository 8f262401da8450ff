import { Menu, nativeImage, Tray } from 'electron';
import type { CheckEntry } from '../../shared/history.ts';
import { VERDICT_LABELS } from '../../shared/labels.ts';
import { plain } from '../../shared/text.ts';
import { itemFor } from './menu.ts';
import { resource } from './paths.ts';
import type { MainWindow } from './window.ts';
import type { Workspace } from './workspace.ts';

/** A tray item whose shape, tooltip and first line give the last verdict. */
export function showTray(workspace: Workspace, window: MainWindow): void {
  const tray = new Tray(iconFor(undefined));
  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => window.show());

  function show(last: CheckEntry | undefined) {
    const label = last
      ? `${VERDICT_LABELS[last.check.verdict]}: ${plain(last.check.reason, 60)}`
      : 'No checks yet';
    tray.setImage(iconFor(last));
    tray.setToolTip(`Glance. ${label}`);
    tray.setContextMenu(
      Menu.buildFromTemplate([
        {
          // A single ampersand would mark a mnemonic.
          label: label.replaceAll('&', '&&'),
          enabled: last !== undefined,
          click: () => last && window.showWith({ type: 'open', id: last.id }),
        },
        { type: 'separator' },
        { label: 'Show Glance', click: () => window.show() },
        ...(['baseline', 'check'] as const).map((command) => ({
          ...itemFor(command, window),
          accelerator: undefined,
        })),
        { type: 'separator' },
        { role: 'quit' },
      ]),
    );
  }

  const refresh = () =>
    void workspace.call('history.list', { kinds: ['check'], limit: 1 }).then(
      ({ entries: [last] }) => show(last?.kind === 'check' ? last : undefined),
      () => show(undefined),
    );
  refresh();
  workspace.on('opened', refresh);
  workspace.on('event', ({ type }) => {
    if (type === 'entry.added' || type === 'entry.removed') refresh();
  });
}

function iconFor(last: CheckEntry | undefined) {
  const state = last?.check.failing ? 'fail' : last?.check.verdict === 'PASS' ? 'pass' : 'idle';
  const icon = nativeImage.createFromPath(resource(`tray/${state}.png`));
  icon.setTemplateImage(true);
  return icon;
}
