// Pure: from one of Hermes' tool results to what the media notes need of it.
import path from 'node:path';
import type { ToolResult } from '../../../shared/contract/agent.ts';
import type { ToolCall } from '../../media/index.ts';
import { attempt } from '../../system/attempt.ts';

/** The tools whose results and arguments may name a file that was just made. */
export const MEDIA_TOOLS = [
  'terminal',
  'execute_code',
  'process',
  'process_manage',
  'image_generate',
  'text_to_speech',
  'write_file',
  'patch',
];

/** Where a tool that runs on this machine, wherever the terminal is, says what it wrote. */
const HOST_FIELDS: Record<string, string[]> = {
  image_generate: ['host_image', 'image'],
  text_to_speech: ['file_path', 'file_paths'],
};
const MAX_DEPTH = 6;

export function mediaCallOf({ caller, tool, args, result }: ToolResult): ToolCall {
  const decoded = attempt(() => JSON.parse(result) as unknown) ?? result;
  const command = args.command ?? fieldOf(decoded, 'command');
  return {
    cwd: caller.cwd,
    folder: typeof args.workdir === 'string' ? args.workdir : undefined,
    command: typeof command === 'string' ? command : undefined,
    texts: [...stringsIn(args), ...stringsIn(decoded)],
    made: (HOST_FIELDS[tool] ?? []).flatMap((key) => stringsIn(fieldOf(decoded, key))),
    written: [],
    remote: caller.remote,
    deadline: caller.deadline,
    imageFolder: path.join(caller.hermes_home, 'cache', 'images', 'glance'),
  };
}

const fieldOf = (value: unknown, key: string): unknown =>
  typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined;

function stringsIn(value: unknown, depth = 0): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return [];
  return Object.values(value).flatMap((inner) => stringsIn(inner, depth + 1));
}
