import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import diagnostics from 'node:diagnostics_channel';
import { existsSync, realpathSync } from 'node:fs';
import os from 'node:os';
import { stripVTControlCharacters } from 'node:util';
import type { Browser } from 'playwright-core';
import { GlanceError, messageOf } from '../../../shared/errors.ts';
import { plain } from '../../../shared/text.ts';
import { isEverydayBrowser, isHeadlessShell } from '../../system/browsers.ts';
import { inheritedEnvironment } from '../../system/environment.ts';
import { expandHome } from '../../system/homes.ts';
import type { Log } from '../../system/log.ts';
import { findAnyBrowser, findProgram } from '../../system/programs.ts';
import { reapOnDeath } from '../../system/reaper.ts';
import { OutOfTime, within } from '../../system/wait.ts';
import { QUIET_SWITCHES, SWITCHES } from './switches.ts';

const LAUNCH_LIMIT_MS = 30_000;
/** On Linux, Chromium dies if a socket 45 bytes below this folder passes the limit of 107. */
const MAX_TMPDIR_BYTES = 60;

export interface Launched {
  browser: Browser;
  /** While it runs, it may be sent the links that the user clicks. */
  isEveryday: boolean;
  /** Ends a browser that no longer answers. */
  kill(): void;
}

/** The browser to drive: the one that the setting names, or else the one installed. */
export async function findBrowser(setting: string | null): Promise<string> {
  const file = setting === null ? await findProgram('browser') : expandHome(setting);
  if (file !== undefined && existsSync(file)) return file;
  throw new GlanceError(
    setting === null
      ? 'No browser was found; install Chrome, Chromium or Edge, or name one in the browser setting.'
      : `The browser setting names ${plain(setting)}, which does not exist.`,
  );
}

/** The browser to show the user. A headless shell will not do, since it has no window. */
async function findHeadedBrowser(setting: string | null): Promise<string> {
  const usual = await findBrowser(setting);
  const file = isHeadlessShell(usual) ? await findAnyBrowser({ headed: true }) : usual;
  if (file !== undefined) return file;
  throw new GlanceError(
    `${plain(usual)} cannot open a window; install Chrome, Chromium or Edge to sign in with.`,
  );
}

/** Starts a browser, in Chromium's sandbox wherever that can work. With no `display`, headless. */
export async function launch(
  setting: string | null,
  log: Log,
  signal: AbortSignal,
  display?: Record<string, string>,
): Promise<Launched> {
  const file = await (display ? findHeadedBrowser : findBrowser)(setting);
  try {
    return await start(file, process.getuid?.() !== 0, signal, display).catch((error: unknown) => {
      // Containers and some distributions forbid the namespaces that the sandbox needs.
      if (!/sandboxing failed|usable sandbox|SUID sandbox|new namespace/i.test(messageOf(error))) {
        throw error;
      }
      log("Chromium's sandbox cannot work here, so the browser runs without it");
      return start(file, false, signal, display);
    });
  } catch (error) {
    const said = lastOutput(error);
    if (!signal.aborted) log('The browser did not start', said.join('\n') || error);
    if (error instanceof GlanceError) throw error;
    const cause = said.find((line) => line.includes(':FATAL:')) ?? said.at(-1);
    const why = cause ? ` (${plain(cause.replace(/^\[.*?\]/, ''), 300)})` : '';
    throw new GlanceError(
      `The browser at ${plain(file)} did not start${why}; Glance's log has more.`,
    );
  }
}

/** What the browser printed. Playwright quotes it after a command line that would fill the log's line. */
function lastOutput(error: unknown): string[] {
  const lines = stripVTControlCharacters(messageOf(error)).matchAll(/\[pid=\d+\]\[err\] (.+)/g);
  return [...new Set([...lines].flatMap(([, line]) => line ?? []))].slice(-8);
}

function browserEnvironment(): Record<string, string> {
  const tooLong = process.platform === 'linux' && Buffer.byteLength(os.tmpdir()) > MAX_TMPDIR_BYTES;
  return { ...inheritedEnvironment(), ...(tooLong && { TMPDIR: '/tmp' }) };
}

async function start(
  executablePath: string,
  chromiumSandbox: boolean,
  signal: AbortSignal,
  display?: Record<string, string>,
): Promise<Launched> {
  const { chromium } = await import('playwright-core');
  if (signal.aborted) throw new OutOfTime();
  const mark = `--glance-launch=${randomUUID()}`;
  let kill = () => {};
  let abandoned = false;
  // Playwright keeps the process to itself, but Node tells of every one that is spawned.
  const adopt = (message: unknown) => {
    const child = (message as { process: ChildProcess }).process;
    child.once('spawn', () => {
      if (!child.spawnargs.includes(mark)) return;
      kill = tieLifetimes(child);
      if (abandoned) kill();
    });
  };
  diagnostics.subscribe('child_process', adopt);
  const launching = chromium
    .launch({
      executablePath,
      chromiumSandbox,
      headless: !display,
      args: [...(display ? QUIET_SWITCHES : SWITCHES), mark],
      env: { ...browserEnvironment(), ...display },
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    })
    .finally(() => diagnostics.unsubscribe('child_process', adopt));
  try {
    const browser = await within({ ms: LAUNCH_LIMIT_MS, who: 'The browser', signal }, launching);
    return { browser, isEveryday: isEverydayBrowser(realpathSync(executablePath)), kill };
  } catch (error) {
    abandoned = true;
    kill();
    throw error;
  }
}

/** Makes the browser's helpers end with it, and it with us. Returns how to kill it. */
function tieLifetimes(child: ChildProcess): () => void {
  const { pid } = child;
  if (pid === undefined) return () => {};
  const release = reapOnDeath(pid);
  child.once('exit', () => {
    try {
      process.kill(-pid, 'SIGKILL');
    } catch {
      // No helper was left, or this is Windows, where they end by themselves.
    }
    release();
  });
  return () => void child.kill('SIGKILL');
}
