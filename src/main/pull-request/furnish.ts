// What a checkout needs beyond git's files to run as the work tree does: packages and local settings.
import { constants, existsSync, lstatSync } from 'node:fs';
import { cp, readFile, symlink } from 'node:fs/promises';
import path from 'node:path';
import { packagesOf } from '../source/served-files.ts';
import { isInside } from '../system/paths.ts';
import { gitList } from './git.ts';
import { type Mirror, mirrorFolder } from './mirror.ts';

/** No script of a project or a package is run, since only the user names a command. */
const INSTALLS = {
  'pnpm-lock.yaml': 'pnpm install --frozen-lockfile --ignore-scripts',
  'yarn.lock': 'yarn install --frozen-lockfile --ignore-scripts',
  'bun.lock': 'bun install --frozen-lockfile --ignore-scripts',
  'bun.lockb': 'bun install --frozen-lockfile --ignore-scripts',
  'npm-shrinkwrap.json': 'npm ci --ignore-scripts',
  'package-lock.json': 'npm ci --ignore-scripts',
};
const INSTALL_BY_NEWER_YARN = 'yarn install --immutable --mode=skip-build';
const INSTALL_UNLOCKED = 'npm install --no-package-lock --ignore-scripts';

const PACKAGES = /(?:^|\/)(?:node_modules|vendor(?:\/bundle)?|deps|\.bundle|\.yarn(?:\/\w+)?)$/;
/** What a tool remembers of the new code, or of a server that runs it. */
const LEFT_BY_A_TOOL = /(?:\.(?:tsbuildinfo|log|pid)|cache)$/;
/** A local database is copied, so that no server can write to the user's. A dump is not. */
export const MAX_COPIED_BYTES = 512 * 1024 ** 2;

export interface Install {
  folder: string;
  command: string;
}

/**
 * Gives the checkout the work tree's ignored files, such as `.env`, and its packages. No other
 * ignored folder is carried over, since it may be a build of the new code. Returns the install
 * that is left to do if the packages of the app in `cwd` differ.
 */
export async function furnish(cwd: string, mirror: Mirror): Promise<Install | undefined> {
  const { from, to } = mirror;
  const install = await neededInstall(cwd, mirror);
  const [ignored, untracked] = await Promise.all([
    unknownToGit(from, '--ignored'),
    unknownToGit(from),
  ]);
  const names = [...ignored, ...untracked.filter((name) => /(?:^|\/)node_modules\/?$/.test(name))];

  for (const name of names.map((each) => each.replace(/\/$/, ''))) {
    const [own, copy] = [path.join(from, name), path.join(to, name)];
    const stats = lstatSync(own, { throwIfNoEntry: false });
    if (!stats || !existsSync(own) || existsSync(copy)) continue;
    if (!stats.isFile() && PACKAGES.test(name)) {
      const isInstalled =
        install && name.endsWith('node_modules') && isInside(copy, install.folder);
      if (!isInstalled && existsSync(path.dirname(copy))) await mirrorFolder(name, mirror);
    } else if (existsSync(path.join(own, 'pyvenv.cfg'))) {
      // A Python environment works only at its own path.
      if (existsSync(path.dirname(copy))) await symlink(own, copy, 'junction');
    } else if (
      !stats.isDirectory() &&
      !LEFT_BY_A_TOOL.test(name) &&
      stats.size <= MAX_COPIED_BYTES
    ) {
      // With its old date, a file that a tool generated is older than its source, and is made anew.
      const options = { preserveTimestamps: true, mode: constants.COPYFILE_FICLONE };
      await cp(own, copy, options);
    }
  }
  return install;
}

/** A folder that git knows nothing of is listed as a whole, with a slash. */
export const unknownToGit = (top: string, ...flags: string[]): Promise<string[]> =>
  gitList(top, ['ls-files', '--others', '--exclude-standard', '--directory', '-z', ...flags]);

/** The lock file that counts is the nearest one above the app. */
async function neededInstall(cwd: string, { from, to }: Mirror): Promise<Install | undefined> {
  const inBase = (file: string) => path.join(to, path.relative(from, file));
  const read = (file: string) => readFile(file, 'latin1').catch(() => undefined);
  for (let folder = cwd; ; folder = path.dirname(folder)) {
    for (const [name, command] of Object.entries(INSTALLS)) {
      const file = path.join(folder, name);
      const locked = await read(inBase(file));
      if (locked === undefined) continue;
      if (locked === (await read(file))) return undefined;
      const isNewer = name === 'yarn.lock' && locked.includes('\n__metadata:');
      return { folder: inBase(folder), command: isNewer ? INSTALL_BY_NEWER_YARN : command };
    }
    if (folder === from || !isInside(folder, from)) break;
  }
  const [now, then] = [packagesOf(cwd), packagesOf(inBase(cwd))];
  const isServed = Object.keys(then).every((name) => now[name] === then[name]);
  return isServed ? undefined : { folder: inBase(cwd), command: INSTALL_UNLOCKED };
}
