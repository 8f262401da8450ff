// Pure: from a tool call to the absolute paths that it may be naming.
import path from 'node:path';
import { expandHome } from '../../system/homes.ts';
import { directoryChanges, withVariables } from '../../system/shell.ts';
import type { ToolCall } from '../call.ts';
import { namesMedia, spellingsIn } from './spellings.ts';

const MAX_DIRECTORIES = 4;

/**
 * For each mention of a media file, the paths it may mean, likeliest first. The call's `cwd` is
 * where it left the agent, and `earlierCwd` where the one before did.
 */
export function mentionsIn(call: ToolCall, earlierCwd?: string): string[][] {
  const made = call.made.filter((file) => namesMedia(file) && path.isAbsolute(file));
  const certain = made.map((file) => [file]);
  const said = [call.command ?? '', ...call.texts];
  // Nearly every call ends here.
  if (call.remote || !said.some(namesMedia)) return certain;

  const command = withVariables(call.command ?? '');
  const folders = foldersOf(call.cwd, earlierCwd, call.folder, command);
  const texts = [...new Set([command, ...said])].filter(namesMedia);
  const spelled = spellingsIn(texts.join('\n')).map((spellings) => [
    ...new Set(spellings.flatMap((spelling) => resolve(spelling, folders))),
  ]);
  return [...certain, ...spelled];
}

/** Where a relative path may start: after each `cd`, in the call's `folder`, or where the agent is or was. */
function foldersOf(
  cwd: string,
  earlierCwd: string | undefined,
  folder: string | undefined,
  command: string,
): string[] {
  const changes = directoryChanges(command).slice(0, MAX_DIRECTORIES).map(expand);
  const steps = folder === undefined ? changes : [expand(folder), ...changes];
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
