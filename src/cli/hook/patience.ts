import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { SILENCE_FILE } from '../../main/agents/hooked/limits.ts';
import { attempt } from '../../main/system/attempt.ts';

/** Hooks take an app for hung once they have waited this long, all together, and heard nothing. */
const SILENCE_MS = 5000;
/** How long each hook then waits, to learn whether the app is back. */
const PROBE_MS = 300;

/** How long a hook waits for an app. Each hook is a new process, so a file remembers the silence. */
export class Patience {
  readonly #file: string;
  readonly #pid: number;
  readonly #hasFile: boolean;
  readonly #silentMs: number;

  /** No `pid` stands for an app that has yet to start. Another app gets a fresh chance. */
  constructor(dataDir: string, pid = 0) {
    this.#file = path.join(dataDir, SILENCE_FILE);
    this.#pid = pid;
    const text = attempt(() => readFileSync(this.#file, 'utf8'));
    const [silentPid, ms] = text?.split(' ').map(Number) ?? [];
    this.#hasFile = text !== undefined;
    this.#silentMs = silentPid === pid && ms ? ms : 0;
  }

  allow(wantedMs: number): number {
    return this.#silentMs < SILENCE_MS ? wantedMs : PROBE_MS;
  }

  noteSilence(waitedMs: number): void {
    const text = `${this.#pid} ${this.#silentMs + waitedMs}`;
    attempt(() => writeFileSync(this.#file, text, { mode: 0o600 }));
  }

  /** The app has answered. */
  restore(): void {
    if (this.#hasFile) attempt(() => rmSync(this.#file));
  }
}
