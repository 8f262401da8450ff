// The files of a report. The command loads this too, so it imports no store and no worker.
import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { codeOf, GlanceError, messageOf } from '../../shared/errors.ts';
import { namesIn } from '../system/files.ts';

const OWN_NAME = /^report(?:\.md|\.html|-\d\.png)$/;

const CAUSES: Record<string, string> = {
  ENOENT: 'its folder does not exist',
  EISDIR: 'it is a folder',
  EEXIST: 'it is a file',
  ENOTDIR: 'a file is in its way',
  EACCES: 'permission was denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
};

export const pictureName = (number: number): string => `report-${number}.png`;

/** Makes the folder, and removes an earlier report from it. Nothing else in it is touched. */
export async function clearFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    for (const name of namesIn(folder)) if (OWN_NAME.test(name)) await rm(path.join(folder, name));
  } catch (error) {
    throw cannotWrite(folder, error);
  }
}

/** A failure leaves an earlier file of that name as it was. */
export async function writeWhole(
  file: string,
  content: string | Uint8Array | AsyncIterable<string>,
): Promise<void> {
  const draft = path.join(path.dirname(file), `.glance-${randomUUID()}.part`);
  try {
    await writeFile(draft, content, { flag: 'wx', mode: 0o600, flush: true });
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw cannotWrite(file, error);
  }
}

function cannotWrite(file: string, error: unknown): GlanceError {
  const cause = CAUSES[codeOf(error) ?? ''] ?? messageOf(error);
  return new GlanceError(`Glance cannot write ${file}: ${cause}.`, { cause: error });
}
