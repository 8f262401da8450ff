import path from 'node:path';

/** An absolute POSIX path with no empty step, `.` or `..`. */
const NORMAL = /^(?:\/(?!\.\.?(?:\/|$))[^/]+)+$/;

/** Whether a file is in a folder, at any depth, or is that folder. */
export const isInside = (file: string, folder: string): boolean =>
  pathBelow(folder, file) !== undefined;

/** A file's path from a folder, if it is inside. */
export function pathBelow(folder: string, file: string): string | undefined {
  // This is asked several times of each file that a command wrote, and `path.relative` is slow.
  if (NORMAL.test(folder) && NORMAL.test(file)) {
    return `${file}/`.startsWith(`${folder}/`) ? file.slice(folder.length + 1) : undefined;
  }
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] === '..' || path.isAbsolute(relative) ? undefined : relative;
}
