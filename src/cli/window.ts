import { spawn, spawnSync } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { NEWER_RUNS } from '../main/host/stop.ts';
import { attempt } from '../main/system/attempt.ts';
import { isNewer, isOutdated } from '../main/system/build.ts';
import { inheritedEnvironment } from '../main/system/environment.ts';
import { dataDir } from '../main/system/homes.ts';
import { packageRoot, plainNode } from '../main/system/layout.ts';
import { quoteForShell } from '../main/system/shell.ts';
import { GlanceError, messageOf } from '../shared/errors.ts';
import { plain } from '../shared/text.ts';
import { runningApp } from './app.ts';

const OPEN_LIMIT_MS = 60_000;

/** What a window needs beyond the app: the screen, its theme, typing, sound, and opening links. */
const DESKTOP_VARIABLES = `
  DISPLAY WAYLAND_DISPLAY XAUTHORITY XDG_* DBUS_SESSION_BUS_ADDRESS DESKTOP_* KDE_* GNOME_* WSL*
  GTK_* GDK_* GIO_* GSETTINGS_* XCURSOR_* XMODIFIERS LC_* LIBGL_* MESA_* __GL* PULSE_SERVER
  BROWSER ELECTRON_*`
  .trim()
  .split(/\s+/);

export const hasDisplay = (): boolean =>
  process.platform !== 'linux' || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Opens the window, or brings it forward, and returns once it is the app. */
export async function openWindow(): Promise<void> {
  if (!hasDisplay()) {
    throw new GlanceError('There is no display for the window; every other command works without.');
  }
  const running = await runningApp().catch(() => undefined);
  if (running?.host === 'headless' && isNewer(running)) throw new GlanceError(NEWER_RUNS);
  const electron = findElectron();
  const logFile = path.join(dataDir(), 'logs', 'window.log');
  mkdirSync(path.dirname(logFile), { recursive: true, mode: 0o700 });
  const log = openSync(logFile, 'w', 0o600);

  // Chromium refuses to start its sandbox as root. An editor's terminal can make Electron a Node.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const env = {
    ...inheritedEnvironment(DESKTOP_VARIABLES),
    ELECTRON_RUN_AS_NODE: undefined,
    GLANCE_NODE: plainNode(),
  };
  const child = spawn(electron, [...flags, packageRoot], {
    env,
    detached: true,
    stdio: ['ignore', 'ignore', log],
  });
  closeSync(log);
  let failure: string | undefined;
  child.on('error', (error) => (failure = messageOf(error)));
  child.on('exit', (code, signal) => {
    if (code !== 0) failure = explainFailure(logFile) ?? signal ?? `exit code ${code}`;
  });
  child.unref();

  for (const until = Date.now() + OPEN_LIMIT_MS; Date.now() < until; await sleep(100)) {
    if (failure) throw new GlanceError(`The window could not open: ${failure}`);
    const app = await runningApp().catch(() => undefined);
    if (app?.host === 'window' && !isOutdated(app)) return;
  }
  throw new GlanceError(`The window did not open; ${logFile} may say why.`);
}

/** Electron's package fetches its binary on first use, noisily, so that happens in a child. */
function findElectron(): string {
  const require = createRequire(path.join(packageRoot, 'package.json'));
  const entry = attempt(() => require.resolve('electron'));
  if (!entry) throw new GlanceError('This command is part of the desktop app; open that instead.');
  const folder = path.dirname(entry);
  const isFetched = () => existsSync(path.join(folder, 'path.txt'));
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH && !isFetched()) {
    console.error('Downloading Electron, once…');
    spawnSync(process.execPath, [path.join(folder, 'install.js')], { stdio: 'ignore' });
    if (!isFetched()) {
      throw new GlanceError(
        'Electron could not be downloaded, so everything but the window works; try again online, ' +
          'set ELECTRON_MIRROR, or point ELECTRON_OVERRIDE_DIST_PATH at an unpacked Electron.',
      );
    }
  }
  return require('electron') as string;
}

/** Why Electron exited, going by its log. */
function explainFailure(logFile: string): string | undefined {
  const said = readFileSync(logFile, 'utf8').trim();
  // Ubuntu 24.04 and later forbid the user namespaces that the sandbox would otherwise use.
  const helper = /SUID sandbox helper.*make sure that (.+) is owned by root/.exec(said)?.[1];
  if (helper) {
    const file = quoteForShell(helper);
    return (
      "this system lets Electron's sandbox start only through a helper that root owns. Every " +
      `other command works as it is. For the window, run: sudo chown root ${file} && sudo chmod 4755 ${file}`
    );
  }
  const lines = said.split('\n');
  const line = lines.find((each) => each.includes('FATAL')) ?? lines.at(-1);
  return line ? plain(line.replace(/^\[.*?\]/, ''), 400) : undefined;
}
