// What the errors of the file system and of SQLite mean, and how to say so.
import { codeOf, GlanceError, messageOf } from '../../shared/errors.ts';

const FULL = /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR_SHMSIZE)$/;
const READ_ONLY = /^(EROFS|EACCES|EPERM|SQLITE_(READONLY|CANTOPEN|PERM).*)$/;
const NOT_A_FOLDER = /^(ENOTDIR|EEXIST)$/;
const OTHER = /^(E[A-Z]+|SQLITE_(IOERR|BUSY).*)$/;

export const isDiskFull = (error: unknown): boolean =>
  FULL.test(codeOf(error instanceof GlanceError ? error.cause : error) ?? '');

/** Whether SQLite met a corrupt database. */
export const isDamage = (error: unknown): boolean =>
  /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error) ?? '');

/** A failure to write in `folder` as a sentence that names its cause. Other errors pass through. */
export function explainDiskError(error: unknown, folder: string): unknown {
  const why = causeOf(error);
  return why
    ? new GlanceError(`Glance cannot write to ${folder}: ${why}.`, { cause: error })
    : error;
}

function causeOf(error: unknown): string | undefined {
  const code = codeOf(error) ?? '';
  if (FULL.test(code)) return 'the disk is full; free some space or run "glance prune"';
  if (READ_ONLY.test(code)) return 'it is read-only, or belongs to another user';
  if (NOT_A_FOLDER.test(code)) return 'a file is in the place of a folder';
  // SQLite reports a quota or a file size limit this way.
  if (code === 'SQLITE_IOERR_WRITE') return 'the disk is full or failing';
  return OTHER.test(code) ? messageOf(error) : undefined;
}
