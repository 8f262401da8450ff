import { execa, type Options } from 'execa';
import { reapOnDeath } from './reaper.ts';

/**
 * When a program fails, execa escapes all its output for the error's message, which blocks for
 * seconds on a large binary one. Read such output as a stream, with `buffer: false`.
 */
const MAX_OUTPUT_BYTES = 4 * 1024 * 1024;

interface RunOptions extends Pick<
  Options,
  'cwd' | 'env' | 'cancelSignal' | 'maxBuffer' | 'buffer' | 'input'
> {
  timeout: number;
}

/**
 * Starts a program with no shell, bounded output and a deadline that it cannot ignore. Output stays
 * binary. Whatever the program starts ends with it, and all of it ends with this process.
 */
export function run(file: string, args: string[], options: RunOptions) {
  const subprocess = execa(file, args, {
    stdin: options.input === undefined ? 'ignore' : 'pipe',
    encoding: 'buffer',
    stripFinalNewline: false,
    maxBuffer: MAX_OUTPUT_BYTES,
    killSignal: 'SIGKILL',
    killDescendants: true,
    ...options,
  });
  if (subprocess.pid === undefined) return subprocess;

  const release = reapOnDeath(subprocess.pid);
  subprocess.nodeChildProcess.once('exit', () => {
    // A descendant that outlived the program would also hold its output open.
    subprocess.kill();
    release();
  });
  // execa stops reading a flood, which ends only a program that minds a closed pipe.
  for (const output of [subprocess.stdout, subprocess.stderr]) {
    output?.once('close', () => output.readableEnded || subprocess.kill());
  }
  return subprocess;
}

/** What a program prints, as text. Rejects if the program fails. */
export async function runForText(
  file: string,
  args: string[],
  options: RunOptions,
): Promise<string> {
  const { stdout } = await run(file, args, options);
  return new TextDecoder().decode(stdout);
}
