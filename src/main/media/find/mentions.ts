// Pure: from a tool call to the absolute paths that it may be naming.
import path from 'node:path';
import type { ToolResult } from '../../../shared/contract/agent.ts';
import { expandHome } from '../../system/homes.ts';
import { namesMedia, spellingsIn } from './spellings.ts';

/** Where a tool that runs on this machine, wherever the terminal is, says what it wrote. */
const HOST_FIELDS: Record<string, string[]> = {
  image_generate: ['host_image', 'image'],
  text_to_speech: ['file_path', 'file_paths'],
};
const CHANGE_DIRECTORY =
  /(?:^|&&|[;\n(])\s*(?:cd|pushd)\s+(?:--\s+)?((?:"[^"]*"|'[^']*'|\\.|[^\s;&|)"'\\])+)/g;
const MAX_DIRECTORIES = 4;
const MAX_DEPTH = 6;

/** For each mention of a media file, the paths it may mean, likeliest first. */
export function mentionsIn({ caller, tool, args, result }: ToolResult): string[][] {
  const inArguments = stringsIn(args);
  // Nearly every call ends here, before its result is even parsed.
  if (!namesMedia(result) && !inArguments.some(namesMedia)) return [];

  const decoded = decode(result);
  if (caller.remote) {
    const named = (HOST_FIELDS[tool] ?? []).flatMap((key) => stringsIn(fieldOf(decoded, key)));
    return named.filter((file) => namesMedia(file) && path.isAbsolute(file)).map((file) => [file]);
  }
  const folders = foldersOf(caller.cwd, args.workdir, args.command ?? fieldOf(decoded, 'command'));
  const texts = [...inArguments, ...stringsIn(decoded)].filter(namesMedia);
  return spellingsIn(texts.join('\n')).map((spellings) => [
    ...new Set(spellings.flatMap((spelling) => resolve(spelling, folders))),
  ]);
}

/** Where a relative path may start: after the command's `cd`, in its `workdir`, or in `cwd`. */
function foldersOf(cwd: string, workdir: unknown, command: unknown): string[] {
  const folders = [cwd];
  const enter = (folder: string) => folders.unshift(path.resolve(folders[0]!, expand(folder)));
  if (typeof workdir === 'string') enter(workdir);
  const changes = typeof command === 'string' ? [...command.matchAll(CHANGE_DIRECTORY)] : [];
  for (const [, word] of changes.slice(0, MAX_DIRECTORIES)) {
    enter(word!.replace(/"([^"]*)"|'([^']*)'|\\(\W)/g, '$1$2$3'));
  }
  return folders;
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
