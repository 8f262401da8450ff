import { existsSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { expandHome } from './homes.ts';
import { installFolders, loginShellPath } from './search-path.ts';

export type Program = 'adb' | 'xcrun' | 'ffmpeg' | 'ffprobe' | 'git' | 'hermes' | 'browser';

const BROWSERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['Google Chrome', 'Chromium', 'Microsoft Edge'],
  win32: ['chrome', 'msedge'],
};
const LINUX_BROWSERS = [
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
    return existsSync(file) ? file : undefined;
  }
  const names = program === 'browser' ? (BROWSERS[process.platform] ?? LINUX_BROWSERS) : [program];
  const found = await search(names, [process.env.PATH ?? '', ...installFolders()]);
  if (found || program === 'xcrun') return found;
  return search(names, [await loginShellPath()]);
}

async function search(names: string[], paths: string[]): Promise<string | undefined> {
  // A relative entry would run a file of whichever project is the working directory.
  const folders = paths
    .flatMap((list) => list.split(path.delimiter))
    .filter((folder) => path.isAbsolute(folder));
  if (folders.length === 0) return undefined;
  for (const name of names) {
    const all = await which(name, { path: folders.join(path.delimiter), all: true, nothrow: true });
    // On Windows, `which` looks in the working directory first.
    const found = all?.find((file) => !isInWorkingDirectory(file, folders));
    if (found) return found;
  }
  return undefined;
}

const isInWorkingDirectory = (file: string, folders: string[]): boolean =>
  path.dirname(path.resolve(file)) === process.cwd() && !folders.includes(process.cwd());
