// A copy of the work tree for its server to run in, so that nothing is written in the user's.
import { constants, existsSync, lstatSync, readdirSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import path from 'node:path';
import { attempt } from '../system/attempt.ts';
import { furnish, MAX_COPIED_BYTES, unknownToGit } from './furnish.ts';
import type { Mirror } from './mirror.ts';

/** What a dev server makes anew, and which names the folder that it was made in. */
const REMADE = /(?:^|\/)(?:\.(?:next|nuxt|turbo|angular|vite)|[^/]*cache_*)\/$/;

/**
 * Turns a checkout of the base into the work tree, given the files that differ. Returns the ignored
 * folders that were too large to copy.
 */
export async function copyWork(cwd: string, files: string[], mirror: Mirror): Promise<string[]> {
  const { from, to, signal } = mirror;
  const copyOf = (file: string) => path.join(to, path.relative(from, file));
  const filter = (file: string) => {
    signal.throwIfAborted();
    const stats = lstatSync(file, { throwIfNoEntry: false });
    const isPlain = !!stats && (stats.isFile() || stats.isDirectory() || stats.isSymbolicLink());
    return isPlain && path.basename(file) !== '.git';
  };
  const options = { recursive: true, preserveTimestamps: true, verbatimSymlinks: true, filter };
  const copy = (file: string) =>
    cp(file, copyOf(file), { ...options, mode: constants.COPYFILE_FICLONE });

  // A folder may have become a link, or the reverse, and nothing is written through a link.
  const all = new Set(files);
  const isCovered = (file: string): boolean =>
    file.length > from.length && (all.has(path.dirname(file)) || isCovered(path.dirname(file)));
  for (const file of files.filter((each) => !isCovered(each))) {
    await rm(copyOf(file), { recursive: true, force: true });
    await copy(file);
  }
  await furnish(cwd, mirror);

  // The new code may need what was generated for it.
  const ignored = (await unknownToGit(from, '--ignored'))
    .filter((name) => name.endsWith('/') && !REMADE.test(name))
    .map((name) => path.resolve(from, name))
    .filter((folder) => !existsSync(copyOf(folder)));
  const tooLarge = ignored.filter(isTooLarge);
  for (const folder of ignored) if (!tooLarge.includes(folder)) await copy(folder);
  return tooLarge.map((folder) => path.relative(from, folder));
}

function isTooLarge(folder: string): boolean {
  const paths = [folder];
  let bytes = 0;
  for (const each of paths) {
    const stats = lstatSync(each, { throwIfNoEntry: false });
    if ((bytes += stats?.size ?? 0) > MAX_COPIED_BYTES) return true;
    const names = stats?.isDirectory() ? attempt(() => readdirSync(each)) : undefined;
    for (const name of names ?? []) paths.push(path.join(each, name));
  }
  return false;
}
