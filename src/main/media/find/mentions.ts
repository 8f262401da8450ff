// Pure: from a tool call to the absolute paths that it may be naming.
import path from 'node:path';
import type { ToolResult } from '../../../shared/contract/agent.ts';
import { expandHome } from '../../system/homes.ts';
import { changesIn, withVariables } from './shell.ts';
import { namesMedia, spellingsIn } from './spellings.ts';

/** Where a tool that runs on this machine, wherever the terminal is, says what it wrote. */
const HOST_FIELDS: Record<string, string[]> = {
  image_generate: ['host_image', 'image'],
  text_to_speech: ['file_path', 'file_paths'],
};
const MAX_DIRECTORIES = 4;
const MAX_DEPTH = 6;

/**
 * For each mention of a media file, the paths it may mean, likeliest first. The caller's `cwd` is
 * where the call left the agent, and `earlierCwd` where the one before did.
 */
export function mentionsIn(
  { caller, tool, args, result }: ToolResult,
  earlierCwd?: string,
): string[][] {
  const inArguments = stringsIn(args);
  // Nearly every call ends here, before its result is even parsed.
  if (!namesMedia(result) && !inArguments.some(namesMedia)) return [];

  const decoded = decode(result);
  if (caller.remote) {
    const named = (HOST_FIELDS[tool] ?? []).flatMap((key) => stringsIn(fieldOf(decoded, key)));
    return named.filter((file) => namesMedia(file) && path.isAbsolute(file)).map((file) => [file]);
  }
  const typed = args.command ?? fieldOf(decoded, 'command');
  const command = typeof typed === 'string' ? withVariables(typed) : '';
  const folders = foldersOf(caller.cwd, earlierCwd, args.workdir, command);
  const texts = [...new Set([command, ...inArguments, ...stringsIn(decoded)])].filter(namesMedia);
  return spellingsIn(texts.join('\n')).map((spellings) => [
    ...new Set(spellings.flatMap((spelling) => resolve(spelling, folders))),
  ]);
}

/** Where a relative path may start: after each `cd`, in the `workdir`, or where the agent is or was. */
function foldersOf(
  cwd: string,
  earlierCwd: string | undefined,
  workdir: unknown,
  command: string,
): string[] {
  const changes = changesIn(command).slice(0, MAX_DIRECTORIES).map(expand);
  const steps = typeof workdir === 'string' ? [expand(workdir), ...changes] : changes;
  const visitedFrom = (start: string) =>
    steps.reduce((folders, step) => [path.resolve(folders[0]!, step), ...folders], [start]);
  return [...new Set([earlierCwd ?? startOf(cwd, changes), cwd].flatMap(visitedFrom))];
}

/** Where a command began, as far as that shows in where its changes of directory ended. */
function startOf(cwd: string, changes: string[]): string {
  const descent = path.sep + path.join(...changes, '.');
  return cwd.endsWith(descent) ? path.resolve(cwd.slice(0, 1 - descent.length)) : cwd;
}

function resolve(spelling: string, folders: string[]): string[] {
  const local = spelling.replace(/^file:\/\/(?:localhost)?(?:\/(?=[a-z]:))?/i, '');
  // What is left of a URL. Windows would take it for a network share and contact that host.
  if (/^[\\/]{2}/.test(local)) return [];
  const paths = folders.map((folder) => path.resolve(folder, expand(local)));
  return paths.filter((file) => !file.includes('\0'));
}

const expand = (written: string) =>
  expandHome(written.replace(/^\$(?:HOME\b|\{HOME\})/, '~').replace(/^\$(?:PWD\b|\{PWD\})/, '.'));

function decode(result: string): unknown {
  try {
    return JSON.parse(result);
  } catch {
    return result;
  }
}

const fieldOf = (value: unknown, key: string): unknown =>
  typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined;

function stringsIn(value: unknown, depth = 0): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return [];
  return Object.values(value).flatMap((inner) => stringsIn(inner, depth + 1));
}
