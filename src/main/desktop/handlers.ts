import { existsSync, statSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { clipboard, dialog, shell } from 'electron';
import type { desktopMethods } from '../../shared/contract/desktop.ts';
import { isTurnId, type WindowRequest, type WindowResponse } from '../../shared/desktop.ts';
import { GlanceError } from '../../shared/errors.ts';
import { ownDisplay } from '../system/display.ts';
import { copyImage } from './clipboard.ts';
import { openInEditor } from './editor.ts';
import { findCodeFile, findEntryFile } from './entry-files.ts';
import { claimFolder } from './instance.ts';
import { notificationFault } from './notifications.ts';
import { listProfiles, profileAt } from './profiles.ts';
import type { MainWindow } from './window.ts';
import type { Workspace } from './workspace.ts';

type Handled = keyof typeof desktopMethods | 'doctor' | 'hermes.install' | 'login';
type Handlers = {
  [M in Handled]: (params: WindowRequest<M>) => WindowResponse<M> | Promise<WindowResponse<M>>;
};

/** The window's calls that need the desktop or the chosen profile. The rest go straight to the app. */
export function desktopHandlers(workspace: Workspace, window: MainWindow): Handlers {
  const { call } = workspace;
  const profile = () => ({ hermes_home: workspace.home });
  let log = '';

  return {
    async doctor() {
      const result = await call('doctor', profile());
      log = result.log;
      return result;
    },
    'hermes.install': () => call('hermes.install', profile()),
    login: ({ cwd }) => call('login', { cwd, display: ownDisplay() }),
    'activity.list': () => ({ activities: workspace.activities }),

    'profiles.list': () => ({
      profiles: listProfiles(workspace.home),
      current: profileAt(workspace.home),
      data_dir: workspace.dataDir,
    }),
    async 'profiles.open'({ home }) {
      if (!listProfiles(workspace.home).some((known) => known.home === home)) {
        throw new GlanceError(`There is no Hermes profile at ${home}.`);
      }
      await workspace.open(home);
      claimFolder(workspace.dataDir);
      window.reload();
      return {};
    },

    async 'file.copy'({ id, file, view }) {
      await copyImage((await findEntryFile(call, id, file, view)).path);
      return {};
    },
    async 'text.copy'({ text }) {
      await clipboard.writeText(text);
      return {};
    },
    'file.reveal': async ({ id, file, view }) =>
      reveal((await findEntryFile(call, id, file, view)).path),
    async 'file.edit'({ id, path: name, line = 1 }) {
      const file = await findCodeFile(call, id, name);
      const { editor } = await call('settings.get', {});
      const opened = existsSync(file) && (await openInEditor(file, line, editor));
      if (!opened) reveal(file);
      return { opened };
    },
    'notifications.fault': () => ({ fault: notificationFault() }),
    'log.reveal': () => reveal(log),
    async 'files.choose'() {
      const { filePaths } = await dialog.showOpenDialog(window.browserWindow, {
        title: 'Choose two images to compare, or media to measure',
        properties: ['openFile', 'multiSelections'],
      });
      return {
        files: filePaths.map((file) => ({ path: file, modified_at: statSync(file).mtimeMs })),
      };
    },
    async 'report.save'(what) {
      const { canceled, filePath } = await dialog.showSaveDialog(window.browserWindow, {
        defaultPath: path.join(
          os.homedir(),
          `glance-${what.id ? (isTurnId(what.id) ? 'turn' : 'entry') : 'session'}`,
        ),
        title: 'Export a folder with Markdown and HTML, or a single .html file',
      });
      if (canceled) return { path: null };
      return call('history.report', {
        ...what,
        out: filePath,
        folder: !/\.html?$/i.test(filePath),
      });
    },
  };
}

function reveal(file: string) {
  if (!existsSync(file)) throw new GlanceError(`${file || 'The file'} is no longer there.`);
  shell.showItemInFolder(file);
  return {};
}
