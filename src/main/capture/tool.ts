import { ExecaError } from 'execa';
import { GlanceError } from '../../shared/errors.ts';
import { plain } from '../../shared/text.ts';
import { findProgram } from '../system/programs.ts';
import { run } from '../system/run.ts';
import { overdue, stopped } from './deadlines.ts';

/** A screenshot takes under a second, and the first `adb` call starts a server in about three. */
const TOOL_LIMIT_MS = 8000;

const MISSING = {
  adb: "adb was not found; install Android's platform tools, or set GLANCE_ADB to its path.",
  xcrun: 'xcrun was not found; iOS simulators need a Mac with Xcode.',
};

/** Runs a phone's command-line tool and returns its output. Any failure names its cause. */
export async function callTool(
  tool: keyof typeof MISSING,
  args: string[],
  signal: AbortSignal,
  timeout = TOOL_LIMIT_MS,
): Promise<Buffer> {
  const file = await findProgram(tool);
  if (!file) throw new GlanceError(MISSING[tool]);
  if (signal.aborted) throw stopped();
  try {
    const { stdout } = await run(file, args, { timeout, cancelSignal: signal });
    const bytes = stdout as Uint8Array;
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  } catch (error) {
    if (!(error instanceof ExecaError)) throw error;
    if (error.isCanceled) throw stopped();
    if (error.isMaxBuffer)
      throw new GlanceError(`${tool} gave far more output than a screen holds.`);
    if (error.timedOut) throw overdue(tool, timeout);
    const stderr: unknown = error.stderr;
    const said = stderr instanceof Uint8Array ? new TextDecoder().decode(stderr.slice(-1000)) : '';
    const cause = plain(said, 240) || (error.signal ?? error.code ?? `exit code ${error.exitCode}`);
    throw new GlanceError(`${tool} failed (${cause}).`);
  }
}

/** Both tools fail now and then for no lasting reason. */
export const twice = <T>(attempt: () => Promise<T>, signal: AbortSignal): Promise<T> =>
  attempt().catch((error: unknown) => {
    if (signal.aborted) throw error;
    return attempt();
  });
