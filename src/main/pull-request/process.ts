import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { printable } from '../../shared/text.ts';
import { reapOnDeath } from '../system/reaper.ts';
import { endsWithin } from '../system/wait.ts';

const KEPT_CHARACTERS = 16_000;
const QUOTED_LINES = 20;
/** A server may have containers or workers of its own to stop. */
const STOP_MS = 5000;
const LAST_WORDS_MS = 1000;

/** A shell command that runs until it is stopped. All that it starts ends with it. */
export class ShellProcess {
  /** Settles with words such as "exit code 1". */
  readonly ended: Promise<string>;
  /** As a sentence names it: "the base's server". */
  readonly name: string;
  readonly #kill: (signal: NodeJS.Signals) => void;
  #output = '';

  constructor(name: string, command: string, cwd: string) {
    this.name = name;
    const child = execa(command, {
      cwd,
      shell: true,
      preferLocal: true,
      // Its input stays open, since some servers stop when that ends.
      all: true,
      buffer: false,
      reject: false,
      killDescendants: true,
      env: { BROWSER: 'none', PYTHONUNBUFFERED: '1' },
    });
    child.all.setEncoding('utf8').on('data', (text: string) => {
      this.#output = (this.#output + text).slice(-KEPT_CHARACTERS);
    });
    const release = child.pid === undefined ? undefined : reapOnDeath(child.pid);
    this.#kill = (signal) => void child.kill(signal);
    // This also waits for its output to close, and so for a server that it put in the background.
    this.ended = child.then(({ exitCode, signal, shortMessage }) => {
      child.kill('SIGKILL');
      release?.();
      return signal ?? (exitCode === undefined ? String(shortMessage) : `exit code ${exitCode}`);
    });
    child.nodeChildProcess.once('exit', (code) => {
      if (code) setTimeout(this.#kill, LAST_WORDS_MS, 'SIGKILL').unref();
    });
  }

  /** The last that it printed, fit for a terminal. */
  get lastLines(): string[] {
    const lines = stripVTControlCharacters(this.#output).split(/[\r\n]+/);
    return lines
      .filter((line) => line.trim())
      .slice(-QUOTED_LINES)
      .map(printable);
  }

  async stop(): Promise<void> {
    if (await endsWithin(this.ended, 0)) return;
    this.#kill('SIGTERM');
    if (await endsWithin(this.ended, STOP_MS)) return;
    this.#kill('SIGKILL');
    await endsWithin(this.ended, LAST_WORDS_MS);
  }
}
