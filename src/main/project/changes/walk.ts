import type { Dirent } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';

/** Packages and caches, which nobody edits. Hidden folders are too, but for those of a few tools. */
export const FOREIGN_FOLDER =
  '(?:\\.(?!vitepress|vuepress|storybook)[^/\\\\]+|node_modules|venv|Pods|DerivedData|__pycache__|target|coverage)';

const FOREIGN_NAME = new RegExp(`^${FOREIGN_FOLDER}$`);

export const isForeign = (folder: string): boolean => FOREIGN_NAME.test(path.basename(folder));

/** The files and links below a folder, a folder's worth at a time. It follows no link. */
export async function* walk(root: string, signal?: AbortSignal): AsyncGenerator<Dirent[]> {
  const folders = [root];
  for (const folder of folders) {
    signal?.throwIfAborted();
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    for (const entry of entries) {
      if (entry.isDirectory() && !isForeign(entry.name)) folders.push(pathOf(entry));
    }
    yield entries.filter((entry) => !entry.isDirectory());
  }
}

/** The files below a folder that were written at or after a time. */
export async function writtenSince(root: string, since: number, signal?: AbortSignal) {
  const written: string[] = [];
  for await (const entries of walk(root, signal)) {
    const files = entries.map(pathOf);
    const times = await Promise.all(files.map(writtenAt));
    written.push(...files.filter((_file, index) => (times[index] ?? 0) >= since));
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
