import type { ExecaError } from 'execa';
import { GlanceError } from '../../shared/errors.ts';
import { plain } from '../../shared/text.ts';
import { findProgram } from '../system/programs.ts';
import { run } from '../system/run.ts';
import { OutOfTime, Overdue } from '../system/wait.ts';

/** A screenshot takes under a second, and the first `adb` call starts a server in about three. */
const TOOL_LIMIT_MS = 8000;
/** A probe runs beside the capture and must not outlast it by much. */
export const PROBE_LIMIT_MS = 4000;
/** Holds a raw frame of a 4K screen twice over. */
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
const MAX_STDERR_LENGTH = 16_384;
/** Apple's tools give the cause first, and adb gives it last. */
const QUOTED_OF_EACH_END = 200;

const MISSING = {
  adb: "adb was not found; install Android's platform tools, or set GLANCE_ADB to its path.",
  xcrun: 'xcrun was not found; iOS simulators need a Mac with Xcode.',
  axe: 'AXe was not found.',
  idb: 'idb was not found.',
  dart: 'dart was not found.',
};

export type Tool = keyof typeof MISSING;

/** A tool that ran and failed. The message quotes only the ends of a long complaint. */
export class ToolFailure extends GlanceError {
  readonly stderr: string;

  constructor(tool: string, stderr: string, ending: string) {
    const said = plain(stderr);
    const ends = [said.slice(0, QUOTED_OF_EACH_END), said.slice(-QUOTED_OF_EACH_END)];
    const quoted = said.length > 2 * QUOTED_OF_EACH_END ? ends.join(' … ') : said;
    super(`${tool} failed (${quoted || ending}).`);
    this.stderr = stderr;
  }
}

/** Runs a phone's command-line tool and returns its output. Any failure names its cause. */
export async function callTool(
  tool: Tool,
  args: string[],
  signal: AbortSignal,
  timeout = TOOL_LIMIT_MS,
  input?: string,
): Promise<Buffer> {
  const file = await findProgram(tool);
  if (!file) throw new GlanceError(MISSING[tool]);
  if (signal.aborted) throw new OutOfTime();
  const child = run(file, args, { timeout, cancelSignal: signal, buffer: false, input });
  const output: Buffer[] = [];
  let size = 0;
  let complaint = '';
  child.stdout?.on('data', (chunk: Buffer) => {
    size += chunk.length;
    if (size > MAX_OUTPUT_BYTES) child.kill();
    else output.push(chunk);
  });
  child.stderr?.on('data', (chunk: Buffer) => {
    complaint = `${complaint}${chunk.toString()}`.slice(-MAX_STDERR_LENGTH);
  });

  const failure = await child.then(
    () => undefined,
    (error: ExecaError) => error,
  );
  if (size > MAX_OUTPUT_BYTES)
    throw new GlanceError(`${tool} gave far more output than a screen holds.`);
  if (!failure) return Buffer.concat(output);
  if (failure.isCanceled) throw new OutOfTime();
  if (failure.timedOut) throw new Overdue(tool, timeout);
  const ending = failure.signal ?? failure.code ?? `exit code ${failure.exitCode}`;
  throw new ToolFailure(tool, complaint, ending);
}

/** Both tools fail now and then for no lasting reason. */
export const withOneRetry = <T>(attempt: () => Promise<T>, signal: AbortSignal): Promise<T> =>
  attempt().catch((error: unknown) => {
    if (signal.aborted) throw error;
    return attempt();
  });
