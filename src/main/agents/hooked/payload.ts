// Reads what an agent hands a hook.
import path from 'node:path';
import { z } from 'zod';
import { Id, Path } from '../../../shared/contract/method.ts';
import { attempt } from '../../system/attempt.ts';
import { expandHome } from '../../system/homes.ts';
import { asString, fieldsOf, isPath, stringsIn } from '../tool-values.ts';

/** A field that is absent, empty or of an unexpected type is read as missing. */
const maybe = <T>(schema: z.ZodType<T>) => schema.optional().catch(undefined);

/** Claude Code hands an MCP hook every value as a string. */
const fromJson = (value: unknown): unknown =>
  typeof value === 'string' ? attempt((): unknown => JSON.parse(value)) : value;

const Absolute = Path.refine((file) => path.isAbsolute(file));

export const Payload = z.object({
  hook_event_name: z.string(),
  session_id: Id,
  cwd: Absolute,
  transcript_path: maybe(Absolute),
  /** Set in a subagent's hooks, which carry the parent's session. */
  agent_id: maybe(Id),
  prompt: maybe(z.string()),
  prompt_id: maybe(Id),
  turn_id: maybe(Id),
  tool_name: z.string().catch(''),
  tool_input: z.preprocess(fromJson, z.record(z.string(), z.unknown())).catch({}),
  tool_use_id: maybe(Id),
  tool_target_is_remote: z.boolean().catch(false),
  tool_response: z.unknown().optional(),
  /** Claude Code's output of a tool that failed. */
  error: maybe(z.string()),
  duration_ms: maybe(z.number().min(0)),
  last_assistant_message: maybe(z.string()),
  prompt_response: maybe(z.string()),
  background_tasks: z.array(z.object({ type: z.string(), status: z.string() })).catch([]),
});
export type Payload = z.infer<typeof Payload>;

const PATCH_HEADER = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

/** The files that an edit tool names, in its arguments or in Codex's patch. */
export function pathsOf({ tool_input, cwd }: Payload): string[] {
  const patch = asString(tool_input.command) ?? '';
  const inPatch = [...patch.matchAll(PATCH_HEADER)].map(([, name]) => name?.trim());
  const paths = [tool_input.file_path, tool_input.notebook_path, ...inPatch]
    .filter(isPath)
    .map((name) => path.resolve(cwd, expandHome(name)));
  return [...new Set(paths)];
}

/** Where a command begins. Only Gemini CLI names a folder beside `cwd`. */
export const folderOf = ({ tool_input: { dir_path }, cwd }: Payload): string =>
  path.resolve(cwd, asString(dir_path) ?? '.');

export const commandOf = ({ tool_input: { command } }: Payload): string | undefined =>
  asString(command);

export const isBackground = ({ tool_input, tool_response }: Payload): boolean =>
  tool_input.is_background === true || 'backgroundTaskId' in fieldsOf(tool_response);

/** What a command printed, in any of the three agents' shapes. */
export function outputOf({ tool_response, error }: Payload): string {
  const { stdout, stderr, llmContent } = fieldsOf(tool_response);
  const parts = [tool_response, stdout, stderr, llmContent, error];
  return parts.filter((part) => typeof part === 'string' && part).join('\n');
}

/** Gemini CLI reports a failure in the result, and then drops whatever a hook adds. */
export const failedInResult = ({ tool_response }: Payload): boolean =>
  'llmContent' in fieldsOf(tool_response) && Boolean(fieldsOf(tool_response).error);

/** Every string of a call's arguments and result, less the bytes of pictures and sounds. */
export const textsOf = ({ tool_input, tool_response }: Payload): string[] =>
  stringsIn([tool_input, tool_response], 'data');
