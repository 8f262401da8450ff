import type { Dirent } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { isInside } from '../../system/paths.ts';
import { kindOf } from '../kind.ts';
import { findRepository } from '../project.ts';
import { isWebUi } from '../ui-files.ts';
import { Repository } from './git.ts';

/** Tools write their output to folders of these names, and people name their source so too. */
const OUTPUT_OR_SOURCE = 'target|coverage';

/** Packages and caches, which nobody edits. Hidden folders are too, but for those of a few tools. */
export const FOREIGN_FOLDER = `(?:\\.(?!vitepress|vuepress|storybook)[^/\\\\]+|node_modules|venv|Pods|DerivedData|__pycache__|${OUTPUT_OR_SOURCE})`;

const FOREIGN_NAME = new RegExp(`^${FOREIGN_FOLDER}$`);

export const isForeign = (folder: string): boolean => FOREIGN_NAME.test(path.basename(folder));

/** A monorepo has such folders in every package, so git is asked once for all of a walk's. */
const trackedInForeign = new LRUCache<string, string[]>({
  max: 8,
  ttl: 1000,
  ignoreFetchAbort: true,
  fetchMethod: (repository) =>
    new Repository(repository).trackedIn(['.*', ...OUTPUT_OR_SOURCE.split('|')]).catch(() => []),
});

/** Whether a folder with a foreign name holds source. Tools keep theirs beside a manifest. */
export async function holdsSource(folder: string): Promise<boolean> {
  const [parent, name] = [path.dirname(folder), path.basename(folder)];
  const isHidden = name.startsWith('.');
  if (name === '.git' || (!isHidden && !OUTPUT_OR_SOURCE.split('|').includes(name))) return false;
  const repository = findRepository(folder);
  const all = repository === undefined ? [] : await trackedInForeign.forceFetch(repository);
  const tracked = all.filter((file) => isInside(file, folder));
  const isBesideManifest = (kindOf(parent) ?? 'pages') !== 'pages';
  // A tool's settings are tracked too, and beside them may be a cache or whole worktrees.
  if (isHidden && (isBesideManifest || parent === repository))
    return tracked.filter(isWebUi).length > tracked.length / 2;
  if (tracked.length > 0) return true;
  if (isHidden || isBesideManifest) return false;
  const git = repository === undefined ? undefined : new Repository(repository);
  const status = await git?.status([folder]).catch(() => undefined);
  return !status?.isIgnored(folder);
}

/** The files, links and foreign folders below a folder, a folder's worth at a time. It follows no link. */
export async function* walk(root: string, signal?: AbortSignal): AsyncGenerator<Dirent[]> {
  const folders = [root];
  for (const folder of folders) {
    signal?.throwIfAborted();
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    const isEntered = (entry: Dirent) => entry.isDirectory() && !isForeign(entry.name);
    folders.push(...entries.filter(isEntered).map(pathOf));
    yield entries.filter((entry) => !isEntered(entry));
  }
}

/** The files below a folder that were written at or after a time. */
export async function writtenSince(
  root: string,
  since: number,
  signal?: AbortSignal,
): Promise<string[]> {
  const written: string[] = [];
  for await (const entries of walk(root, signal)) {
    const files = entries.map(pathOf);
    const times = await Promise.all(files.map(writtenAt));
    written.push(...files.filter((_file, index) => (times[index] ?? 0) >= since));
    for (const folder of entries.filter((entry) => entry.isDirectory()).map(pathOf)) {
      if (await holdsSource(folder)) written.push(...(await writtenSince(folder, since, signal)));
    }
  }
  return written;
}

/** The change time, which unlike the modification time no tool can set back. None for a folder. */
export const writtenAt = (file: string): Promise<number | undefined> =>
  stat(file).then(
    (stats) => (stats.isFile() ? Math.floor(stats.ctimeMs) : undefined),
    () => undefined,
  );

export const pathOf = ({ parentPath, name }: Dirent): string => path.join(parentPath, name);
