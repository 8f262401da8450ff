import type { Dirent } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { kindOf } from '../kind.ts';
import { findRepository } from '../project.ts';
import { Repository } from './git.ts';

/** Tools write their output to folders of these names, and people name their source so too. */
const OUTPUT_OR_SOURCE = 'target|coverage';

/** Packages and caches, which nobody edits. Hidden folders are too, but for those of a few tools. */
export const FOREIGN_FOLDER = `(?:\\.(?!vitepress|vuepress|storybook)[^/\\\\]+|node_modules|venv|Pods|DerivedData|__pycache__|${OUTPUT_OR_SOURCE})`;

const FOREIGN_NAME = new RegExp(`^${FOREIGN_FOLDER}$`);

export const isForeign = (folder: string): boolean => FOREIGN_NAME.test(path.basename(folder));

/** Whether a folder with a foreign name holds source. Tools keep theirs beside a manifest. */
export async function holdsSource(folder: string): Promise<boolean> {
  const [parent, name] = [path.dirname(folder), path.basename(folder)];
  const isHidden = name.startsWith('.');
  if (!isHidden && !OUTPUT_OR_SOURCE.split('|').includes(name)) return false;
  const repository = findRepository(folder);
  const git = repository === undefined ? undefined : new Repository(repository);
  const isTracked = async () => !!(await git?.tracksAnyIn(folder).catch(() => false));
  const isBesideManifest = (kindOf(parent) ?? 'pages') !== 'pages';
  // A tool's settings are tracked too, and beside them may be a cache or whole worktrees.
  if (isHidden) return !isBesideManifest && parent !== repository && isTracked();
  if (await isTracked()) return true;
  if (isBesideManifest) return false;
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
