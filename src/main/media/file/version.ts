import { realpath, stat } from 'node:fs/promises';
import { codeOf, messageOf } from '../../../shared/errors.ts';
import { Refusal } from '../refusal.ts';

/** A regular file as it was at one moment. */
export interface Version {
  path: string;
  realPath: string;
  bytes: number;
  modified_at: number;
}

export async function versionOf(path: string): Promise<Version> {
  const [stats, realPath] = await Promise.all([stat(path), realpath(path)]).catch((error) => {
    throw unreadable(path, error);
  });
  if (!stats.isFile()) throw new Refusal(path, 'is not a regular file');
  return { path, realPath, bytes: stats.size, modified_at: stats.mtimeMs };
}

export const sameVersion = (a: Version, b: Version): boolean =>
  a.bytes === b.bytes && a.modified_at === b.modified_at;

export function unreadable(path: string, error: unknown): Refusal {
  const code = codeOf(error);
  if (code === 'ENOENT' || code === 'ENOTDIR') return new Refusal(path, 'does not exist');
  return new Refusal(path, `cannot be read (${code ?? messageOf(error)})`);
}

/** Whether the measured file is still on disk as it was. */
export async function stateOf({
  path,
  bytes,
  modified_at,
}: Pick<Version, 'path' | 'bytes' | 'modified_at'>) {
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile()) return 'gone';
  // The time may have been recorded in whole milliseconds.
  return file.size === bytes && Math.abs(file.mtimeMs - modified_at) < 1 ? 'present' : 'changed';
}
