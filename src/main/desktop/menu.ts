import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron';
import { COMMANDS, type Command } from '../../shared/commands.ts';
import { version } from '../system/layout.ts';
import { resource } from './paths.ts';
import type { MainWindow } from './window.ts';

const mac = process.platform === 'darwin';
const line: Item = { type: 'separator' };

export function buildMenu(window: MainWindow): Menu {
  app.setAboutPanelOptions({
    applicationName: 'Glance',
    applicationVersion: version,
    iconPath: resource('window-icon.png'),
  });
  const items = (...commands: Command[]) => commands.map((command) => itemFor(command, window));
  const appMenu: Item = {
    role: 'appMenu',
    submenu: [
      { role: 'about' },
      ...items('settings'),
      line,
      { role: 'services' },
      line,
      { role: 'hide' },
      { role: 'hideOthers' },
      { role: 'unhide' },
      line,
      { role: 'quit' },
    ],
  };
  const fileEnd: Item[] = mac ? [{ role: 'close' }] : [...items('settings'), { role: 'quit' }];

  return Menu.buildFromTemplate([
    ...(mac ? [appMenu] : []),
    { label: '&File', submenu: [...items('baseline', 'check', 'open'), line, ...fileEnd] },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        ...items('inbox', 'all', 'search', 'follow', 'ignored'),
        line,
        ...items('foldList', 'foldDetails'),
        line,
        ...items('slider', 'sideBySide', 'difference', 'onion', 'blink', 'after'),
        line,
        ...items('zoomIn', 'zoomOut', 'fit', 'actualSize'),
        line,
        { role: 'togglefullscreen' },
      ],
    },
    {
      label: '&Turn',
      submenu: [
        ...items('approve', 'undo', 'unread', 'openTurn'),
        line,
        ...items('reply', 'draw', 'mark', 'compareWith', 'swap'),
        line,
        ...items('copy', 'reveal', 'export'),
        line,
        ...items('pin', 'delete'),
      ],
    },
    { role: 'windowMenu' },
    {
      role: 'help',
      submenu: [
        ...items('doctor', 'demo', 'shortcuts'),
        ...(mac ? [] : [{ role: 'about' } as const]),
      ],
    },
  ]);
}

/** A menu item that hands its command to the page. */
export function itemFor(command: Command, window: MainWindow): Item {
  const { label, keys } = COMMANDS[command];
  // A bare letter as an accelerator would be taken from whoever is typing.
  const chord = keys.find((key) => key.startsWith('mod+'));
  return {
    id: command,
    label,
    accelerator: chord?.replace('mod', 'CmdOrCtrl').replace('comma', ',').replace('slash', '/'),
    // The page listens for the keys itself.
    registerAccelerator: false,
    click: () => window.showWith({ type: 'command', command }),
  };
}
