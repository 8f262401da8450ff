import { existsSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import type { HookedAgent } from '../../shared/agents.ts';
import { findTestingBrowser, isHeadlessShell, MAC_BROWSERS } from './browsers.ts';
import { isEmptyStub } from './developer-tools.ts';
import { expandHome } from './homes.ts';
import { installFolders, loginShellPath } from './search-path.ts';

export type Program =
  | 'adb'
  | 'xcrun'
  | 'axe'
  | 'idb'
  | 'dart'
  | 'ffmpeg'
  | 'ffprobe'
  | 'git'
  | 'hermes'
  | 'browser'
  | HookedAgent;

const BROWSERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: MAC_BROWSERS,
  win32: ['chrome', 'msedge'],
};
const LINUX_BROWSERS = [
  // It has no toolbar or profile to set up, so each page costs about a third less.
  'chromium-headless-shell',
  'google-chrome',
  'google-chrome-stable',
  'chromium',
  'chromium-browser',
  'microsoft-edge',
];

/**
 * The path of an installed program, also under the bare PATH of a Dock launch or a service.
 * `GLANCE_FFMPEG` and the like name it outright; a path that does not exist there means absent.
 */
export async function findProgram(program: Program): Promise<string | undefined> {
  const override = process.env[`GLANCE_${program.toUpperCase()}`];
  if (override) {
    const file = path.resolve(expandHome(override));
    return existsSync(file) && !(await isEmptyStub(file)) ? file : undefined;
  }
  if (program === 'browser') return findAnyBrowser();
  return program === 'xcrun' ? findInUsualFolders([program]) : findAnywhere([program]);
}

/** Elsewhere the installed browser does no harm, and is the one that is kept up to date. */
export async function findAnyBrowser({ headed = false } = {}): Promise<string | undefined> {
  const isFit = (file: string) => !headed || !isHeadlessShell(file);
  const preferred = process.platform === 'darwin' ? findTestingBrowser(isFit) : undefined;
  const names = BROWSERS[process.platform] ?? LINUX_BROWSERS;
  return preferred ?? (await findAnywhere(names.filter(isFit))) ?? findTestingBrowser(isFit);
}

const findInUsualFolders = (names: string[]) =>
  search(names, [process.env.PATH ?? '', ...installFolders()]);

const findAnywhere = async (names: string[]) =>
  (await findInUsualFolders(names)) ?? search(names, [await loginShellPath()]);

async function search(names: string[], paths: string[]): Promise<string | undefined> {
  // A relative entry would run a file of whichever project is the working directory.
  const folders = paths
    .flatMap((list) => list.split(path.delimiter))
    .filter((folder) => path.isAbsolute(folder));
  if (folders.length === 0) return undefined;
  for (const name of names) {
    const all = await which(name, { path: folders.join(path.delimiter), all: true, nothrow: true });
    for (const file of all ?? []) {
      // On Windows, `which` looks in the working directory first.
      if (!isInWorkingDirectory(file, folders) && !(await isEmptyStub(file))) return file;
    }
  }
  return undefined;
}

const isInWorkingDirectory = (file: string, folders: string[]): boolean =>
  path.dirname(path.resolve(file)) === process.cwd() && !folders.includes(process.cwd());
