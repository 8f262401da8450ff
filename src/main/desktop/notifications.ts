import path from 'node:path';
import { app, Notification } from 'electron';
import { gistOfCheck } from '../../shared/defects.ts';
import type { CheckEntry } from '../../shared/history.ts';
import { VERDICT_LABELS } from '../../shared/labels.ts';
import { plain } from '../../shared/text.ts';
import { markBadge } from './badge.ts';
import { resource } from './paths.ts';
import type { MainWindow } from './window.ts';
import type { Workspace } from './workspace.ts';

let fault: string | null = null;

/** Why the system refused the last notification, as macOS does those of an unsigned app. */
export const notificationFault = (): string | null => fault;

/** Tells of a failing check while the user is looking elsewhere. Each replaces the one before. */
export function notifyOfFailures(workspace: Workspace, window: MainWindow): void {
  if (process.platform === 'win32') app.setAppUserModelId('app.glance.companion');
  // Also keeps it from being collected, which would lose its click.
  let shown: Notification | undefined;

  async function notify({ id, check, project }: CheckEntry) {
    const { notifications } = await workspace.call('settings.get', {});
    if (!notifications) return;
    const where = project ? ` in ${plain(path.basename(project), 40)}` : '';
    const body = plain(gistOfCheck(check), 200);
    shown?.close();
    shown = new Notification({
      title: `${VERDICT_LABELS[check.verdict]}${where}`,
      // Linux's notification servers read the body as markup.
      body: process.platform === 'linux' ? body.replaceAll('<', '‹').replaceAll('>', '›') : body,
      icon: resource('window-icon.png'),
      silent: true,
    });
    shown.on('click', () => window.showWith({ type: 'open', id }));
    shown.on('show', () => (fault = null));
    shown.on('failed', (_event, error) => fallBack(error));
    shown.show();
    if (!Notification.isSupported()) fallBack('This system has no notifications.');
  }

  function fallBack(why: string) {
    fault = why || 'The system gave no reason.';
    markBadge();
    window.askForAttention();
  }

  workspace.on('event', (event) => {
    if (event.type !== 'entry.added' || event.entry.kind !== 'check') return;
    const { entry } = event;
    // Whoever compares two pictures is waiting for the answer already.
    if (!entry.check.failing || entry.source === 'compare' || window.focused) return;
    // The window shows the check in any case, so a notification that fails is let go.
    notify(entry).catch(() => {});
  });
}
