import { app, Menu } from 'electron';
import { serveBridge } from './bridge.ts';
import { claimFolder, replaceOlderWindow } from './instance.ts';
import { buildMenu } from './menu.ts';
import { notifyOfFailures } from './notifications.ts';
import { resource } from './paths.ts';
import { registerScheme, serveProtocol } from './protocol.ts';
import { lockDown } from './security.ts';
import { showTray } from './tray.ts';
import { MainWindow } from './window.ts';
import { Workspace, type StartHost } from './workspace.ts';

/** Runs the desktop around the app, unless another window has the data folder: that one is shown. */
export async function startDesktop(startHost: StartHost): Promise<void> {
  const workspace = new Workspace(startHost, () => app.quit());
  app.setName('Glance');
  registerScheme();
  // Spares Electron building its default menu.
  Menu.setApplicationMenu(null);
  if (!claimFolder(workspace.dataDir) && !(await replaceOlderWindow(workspace.dataDir))) {
    return app.quit();
  }
  closeBeforeQuitting(workspace);

  const [started] = await Promise.all([workspace.start(), app.whenReady()]);
  if (!started) return app.quit();

  const window = new MainWindow();
  lockDown();
  if (!app.isPackaged) app.dock?.setIcon(resource('icon.png'));
  serveProtocol(workspace);
  serveBridge(workspace, window);
  window.show();
  Menu.setApplicationMenu(buildMenu(window));
  showTray(workspace, window);
  notifyOfFailures(workspace, window);
  app.on('second-instance', () => window.show());
  app.on('activate', () => window.show());
}

// Requests in flight are answered and child processes ended before Electron goes.
function closeBeforeQuitting(workspace: Workspace): void {
  app.on('will-quit', (event) => {
    event.preventDefault();
    void workspace.close().finally(() => app.exit());
  });
}
