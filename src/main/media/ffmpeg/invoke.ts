import { codeOf } from '../../../shared/errors.ts';
import { plain } from '../../../shared/text.ts';
import { MAX_PIXELS } from '../../imaging/media.ts';
import { findProgram } from '../../system/programs.ts';
import { run } from '../../system/run.ts';
import { Refusal } from '../refusal.ts';

/** A file that ffmpeg is to read. */
export interface Source {
  path: string;
  bytes: number;
  /** The demuxers that may open it. */
  format: string;
  signal: AbortSignal;
}

interface Listeners {
  onData: (chunk: Buffer) => void;
  onLog?: (line: string) => void;
  /** More output than this cannot be about the file. */
  maxBytes: number;
  /** What the log may hold beyond the usual. */
  moreLogBytes?: number;
}

/** No sample takes this long to decode, so a program with no output for this long is hung. */
const STALL_MS = 60_000;
const TIMEOUT_MS = 60 * 60_000;
const LOG_BYTES = 16_000_000;
const LONGEST_LINE = 1000;
/** What ffmpeg says when the fault is the file's and not its own. */
const BAD_DATA =
  /invalid data|moov atom|end of file|codec parameters|invalid argument|error while decoding|input\/output error|could not find|failed to read/i;
const BAD_BUILD = /no such filter|unrecognized option|unknown decoder|decoder .*not found/i;

/** The arguments that open this one local file and nothing that it may refer to. */
export const inputOf = ({ path, format }: Source): string[] => [
  ...['-protocol_whitelist', 'file', '-max_pixels', String(MAX_PIXELS)],
  ...(format.includes(',') ? ['-format_whitelist', format] : ['-f', format]),
  ...['-i', `file:${path}`],
];

/**
 * Runs ffmpeg or ffprobe on a source and streams what it says. Resolves to false when the file
 * would not decode, and throws when the program is missing, hangs, crashes or floods.
 */
export async function invoke(
  program: 'ffmpeg' | 'ffprobe',
  source: Source,
  args: string[],
  { onData, onLog, maxBytes, moreLogBytes = 0 }: Listeners,
): Promise<boolean> {
  const refuse = (why: string) => new Refusal(source.path, `was not measured: ${program} ${why}`);
  const executable = await findProgram(program);
  if (!executable) throw refuse('is not installed (see "glance doctor")');
  source.signal.throwIfAborted();

  const stop = new AbortController();
  const child = run(executable, ['-hide_banner', '-loglevel', 'repeat+level+info', ...args], {
    timeout: TIMEOUT_MS,
    buffer: false,
    cancelSignal: AbortSignal.any([source.signal, stop.signal]),
    env: { AV_LOG_FORCE_NOCOLOR: '1', FFREPORT: undefined },
  });
  const stall = setTimeout(() => stop.abort('hung'), STALL_MS);
  const upTo = (allowance: number, listener: (chunk: Buffer) => void) => (chunk: Buffer) => {
    if ((allowance -= chunk.length) < 0) stop.abort('flooded its output');
    else listener(chunk);
  };
  const errors: string[] = [];
  const onLine = (line: string) => {
    if (/\[(?:error|fatal)\]/.test(line) && errors.push(line) > 20) errors.shift();
    onLog?.(line);
  };
  child.stdout.on('data', () => stall.refresh());
  child.stdout.on('data', upTo(maxBytes, onData));
  child.stderr.on('data', upTo(LOG_BYTES + moreLogBytes + source.bytes * 4, byLine(onLine)));

  const failure = await child.then(
    () => undefined,
    (error: Error & { signal?: string; exitCode?: number }) => error,
  );
  clearTimeout(stall);
  source.signal.throwIfAborted();
  if (stop.signal.aborted) throw refuse(String(stop.signal.reason));
  if (!failure) return true;
  if (failure.exitCode === undefined)
    throw refuse(`crashed (${failure.signal ?? codeOf(failure)})`);
  const ownFault = errors.find((line) => BAD_BUILD.test(line));
  if (!ownFault && errors.some((line) => BAD_DATA.test(line))) return false;
  throw refuse(
    `failed (${plain(ownFault ?? errors.at(-1) ?? `exit code ${failure.exitCode}`, 160)})`,
  );
}

/** Turns a listener for lines into one for chunks, in bounded memory. */
export function byLine(listener: (line: string) => void): (chunk: Buffer) => void {
  let rest = '';
  return (chunk) => {
    const lines = (rest + chunk.toString('latin1')).split(/\r?\n/);
    rest = lines.pop()!.slice(0, LONGEST_LINE);
    for (const line of lines) listener(line.slice(0, LONGEST_LINE));
  };
}

/** Turns a listener for records of one size into one for chunks. The buffer is reused. */
export function byRecord(size: number, listener: (record: Buffer) => void) {
  const record = Buffer.alloc(size);
  let filled = 0;
  return {
    write: (chunk: Buffer) => {
      for (let offset = 0; offset < chunk.length;) {
        const copied = chunk.copy(record, filled, offset);
        offset += copied;
        filled = (filled + copied) % size;
        if (filled === 0) listener(record);
      }
    },
    rest: () => record.subarray(0, filled),
  };
}
