// Paths as a person reads them, with either system's separator. The window has no node:path.

export const baseName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** A file's name with no ending, or its folder's if it is an index. */
export const stemOf = (file: string): string =>
  baseName(file.replace(/[\\/]index\.[^\\/]+$/, '')).replace(/\..*/, '');

/** A path from its project's root, if it lies under it. */
export function relativePath(path: string, project: string | null): string {
  const under = project && path.startsWith(project) && /[\\/]/.test(path.charAt(project.length));
  return under ? path.slice(project.length + 1) : path;
}

/** Such as `src/Cart.tsx:12`. */
export const nameSource = ({ file, line }: { file: string; line?: number }): string =>
  line ? `${file}:${line}` : file;
