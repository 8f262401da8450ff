// Pure: from the tool calls of Hermes to neutral events.
import path from 'node:path';
import type {
  Caller as HermesCaller,
  ToolFilter,
  ToolResult,
} from '../../../shared/contract/agent.ts';
import { attempt } from '../../system/attempt.ts';
import { directoryChanges } from '../../system/shell.ts';
import type { Caller, EventOf } from '../../turn/agent/event.ts';
import { asString, fieldsOf, stringsIn } from '../tool-values.ts';
import { EDIT_TOOLS, pathsEdited, READ_TOOL, resolvePath } from './edited-paths.ts';

const COMMAND_TOOLS = ['terminal', 'execute_code'];
const PROCESS_TOOLS = ['process', 'process_manage'];
/** Where a tool that runs on this machine, wherever the terminal is, says what it wrote. */
const MADE_FIELDS: Record<string, string[]> = {
  image_generate: ['host_image', 'image'],
  video_generate: ['host_video', 'video'],
  text_to_speech: ['file_path', 'file_paths'],
};

export const toolFilter: ToolFilter = {
  before: [READ_TOOL, ...EDIT_TOOLS, ...COMMAND_TOOLS],
  after: [...EDIT_TOOLS, ...COMMAND_TOOLS, ...PROCESS_TOOLS, ...Object.keys(MADE_FIELDS)],
};

export const callerOf = (
  { session, task, hermes_home, device, ...caller }: HermesCaller,
  signal?: AbortSignal,
): Caller => ({
  ...caller,
  signal,
  agent: 'hermes',
  // A script's calls carry only the task's id.
  session: session || task || 'unknown',
  actor: session ? undefined : 'script',
  device: device ?? undefined,
  imageFolder: path.join(hermes_home, 'cache', 'images', 'glance'),
  // Newer Hermes hides a plugin's tools behind a bridge.
  callCheck: 'call glance_check (through tool_call if it is not among your tools)',
});

export function eventOf(call: ToolResult, now: number): EventOf<'edited' | 'ran'> {
  const { tool, args, caller } = call;
  const ended = { startedAt: now - call.duration_ms, canCarryNote: call.writable };
  // Hermes' gate hears of no edits by a command or a subagent.
  const remind = COMMAND_TOOLS.includes(tool) || tool === 'delegate_task';
  if (!toolFilter.after.includes(tool)) return { type: 'ran', mayWrite: false, remind, ...ended };

  const decoded = attempt(() => JSON.parse(call.result) as unknown) ?? call.result;
  const result = fieldsOf(decoded);
  const texts = [...stringsIn(args), ...stringsIn(decoded)];
  if (EDIT_TOOLS.includes(tool)) {
    return {
      type: 'edited',
      texts,
      paths: call.ok ? pathsEdited(args, result, caller.cwd) : [],
      ...ended,
    };
  }
  const typed = asString(args.command ?? result.command);
  return {
    type: 'ran',
    mayWrite: COMMAND_TOOLS.includes(tool),
    remind,
    ...ended,
    command: args.action === 'kill' ? 'kill' : typed,
    background: args.background === true,
    folder: folderOf(call, args.background || PROCESS_TOOLS.includes(tool) ? typed : undefined),
    output: asString(result.output ?? result.output_preview),
    texts,
    made: (MADE_FIELDS[tool] ?? []).flatMap((key) => stringsIn(result[key])),
  };
}

/** A foreground `cd` has moved the agent's own directory already, and one in the background has not. */
function folderOf({ args, caller }: ToolResult, inBackground = ''): string | undefined {
  const steps = [asString(args.workdir), ...directoryChanges(inBackground).slice(0, 1)];
  const named = steps.filter((step) => step !== undefined);
  return named.length > 0 ? named.reduce(resolvePath, caller.cwd) : undefined;
}
