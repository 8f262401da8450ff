import path from 'node:path';
import { expandHome } from '../../system/homes.ts';
import { isPath } from '../tool-values.ts';

export const EDIT_TOOLS = ['write_file', 'patch'];
export const READ_TOOL = 'read_file';

const PATCH_HEADER = /^\*\*\*[ \t]*(Update|Add|Delete|Move)[ \t]+File:(.*)$/gm;

/** The files that a call of a file tool is about to touch. */
export function pathsInArguments(args: Record<string, unknown>, cwd: string): string[] {
  const multiFile = typeof args.patch === 'string' && (args.mode === 'patch' || !args.path);
  return resolveAll(multiFile ? pathsInPatch(args.patch as string) : [args.path], cwd);
}

/** The files that such a call did touch. The result's own paths are surer than the arguments'. */
export function pathsEdited(
  args: Record<string, unknown>,
  result: Record<string, unknown>,
  cwd: string,
): string[] {
  if (result.error || result.success === false) return [];
  const reported = resolveAll([result.files_modified, result.resolved_path].flat(), cwd);
  return reported.length > 0 ? reported : pathsInArguments(args, cwd);
}

/** On Windows, Hermes takes Git Bash's `/c/Users` for `C:\Users`. */
export function resolvePath(cwd: string, name: string): string {
  const isOnWindows = /^[a-z]:[\\/]/i.test(cwd);
  if (!isOnWindows) return path.resolve(cwd, expandHome(name));
  const native = name.replace(
    /^(?:\/cygdrive|\/mnt)?\/([a-z])(?:\/|$)/i,
    (_all, drive: string) => `${drive.toUpperCase()}:/`,
  );
  return path.win32.resolve(cwd, expandHome(native));
}

function pathsInPatch(patch: string): string[] {
  return [...patch.matchAll(PATCH_HEADER)].flatMap(([, action, rest = '']) =>
    (action === 'Move' ? rest.split('->') : [rest]).map((name) => name.trim()),
  );
}

function resolveAll(names: unknown[], cwd: string): string[] {
  const paths = names
    .filter(isPath)
    // Hermes reports a move as "from -> to".
    .flatMap((name) => name.split(' -> '))
    .map((name) => resolvePath(cwd, name));
  return [...new Set(paths)];
}
