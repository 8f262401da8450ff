import { Menu, nativeImage, Tray } from 'electron';
import type { CheckEntry } from '../../shared/history.ts';
import { countLabel, VERDICT_LABELS } from '../../shared/labels.ts';
import { plain } from '../../shared/text.ts';
import { forUser } from '../../shared/user-wording.ts';
import { showCount } from './badge.ts';
import { itemFor } from './menu.ts';
import { resource } from './paths.ts';
import type { MainWindow } from './window.ts';
import type { Workspace } from './workspace.ts';

/** Approving a turn changes every entry in it, so events come in bursts this short. */
const BURST_MS = 50;

/** A tray item that gives the last verdict, and the count of what needs the user, as the Dock does. */
export function showTray(workspace: Workspace, window: MainWindow): void {
  const tray = new Tray(iconFor(undefined));
  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => window.show());
  let shown = '';

  function show(last: CheckEntry | undefined, count: number) {
    const state = JSON.stringify([last?.id, last && stateOf(last), count]);
    // Setting a menu closes the one that is open.
    if (state === shown) return;
    shown = state;
    const label = last
      ? `${VERDICT_LABELS[last.check.verdict]}: ${plain(forUser(last.check), 60)}`
      : 'No checks yet';
    const needs = `${countLabel(count) || 'Nothing'} ${count > 1 ? 'need' : 'needs'} you`;
    showCount(count);
    tray.setTitle(countLabel(count), { fontType: 'monospacedDigit' });
    tray.setImage(iconFor(last));
    tray.setToolTip(`Glance. ${needs}. ${label}`);
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { ...itemFor('inbox', window), label: needs, accelerator: undefined },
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
    void Promise.all([
      workspace.call('history.list', { kinds: ['check'], limit: 1 }),
      workspace.call('inbox.count', {}),
    ]).then(
      ([{ entries }, { count }]) =>
        show(entries[0]?.kind === 'check' ? entries[0] : undefined, count),
      () => show(undefined, 0),
    );
  const soon = setTimeout(refresh, BURST_MS).unref();
  workspace.on('opened', refresh);
  workspace.on('event', ({ type }) => {
    if (type.startsWith('entry.') || type.startsWith('turn.')) soon.refresh();
  });
}

function stateOf({ check, mended, reviewed }: CheckEntry) {
  if (check.failing && !mended && !reviewed) return 'fail';
  return check.verdict === 'PASS' ? 'pass' : 'idle';
}

function iconFor(last: CheckEntry | undefined) {
  const icon = nativeImage.createFromPath(resource(`tray/${last ? stateOf(last) : 'idle'}.png`));
  icon.setTemplateImage(true);
  return icon;
}
