// The one setting of a device that Glance changes, and the means to put it back whatever happens.
import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import type { TargetInfo } from '../../../shared/check.ts';
import { GlanceError, messageOf } from '../../../shared/errors.ts';
import { namesIn } from '../../system/files.ts';
import type { Log } from '../../system/log.ts';
import { findProgram } from '../../system/programs.ts';
import { callTool, type Tool } from '../tool.ts';

const Loan = z.object({
  isIos: z.boolean(),
  id: z.string(),
  was: z.string().regex(/^\w+$/),
  set: z.string(),
});
type Loan = z.infer<typeof Loan>;
type Device = Pick<Loan, 'isIos' | 'id'>;

const ANDROID_MODES = { light: 'no', dark: 'yes' };
const NEVER = new AbortController().signal;
/** It outlives Glance. If its input ends with no line, it runs the command and tears up the note. */
const GUARD = 'read -r _ || { "$@" && rm -f "$0"; }';

export class Schemes {
  readonly #folder: string;
  readonly #log: Log;
  readonly #recovered: Promise<unknown>;
  readonly #loans = new Set<Promise<unknown>>();

  /** It begins by putting back what an earlier run could not. */
  constructor(dataDir: string, log: Log) {
    this.#folder = path.join(dataDir, 'devices');
    this.#log = log;
    const notes = namesIn(this.#folder).map((name) => path.join(this.#folder, name));
    this.#recovered = Promise.all(notes.map((note) => this.#recover(note)));
  }

  /** Does `work` while a device is light or dark. `work` is told whether that took a switch. */
  async during<T>(
    info: TargetInfo,
    scheme: 'light' | 'dark',
    signal: AbortSignal,
    work: (hasSwitched: boolean) => Promise<T>,
  ): Promise<T> {
    const device = { isIos: info.platform === 'ios', id: info.device_id };
    const note = path.join(this.#folder, `${hash('sha1', device.id)}.json`);
    await this.#recovered;
    await this.#recover(note);
    const was = await readScheme(device, signal);
    if (!was) throw new GlanceError(`${info.name} does not say whether it is light or dark.`);
    const set = device.isIos ? scheme : ANDROID_MODES[scheme];
    if (was === set) return work(false);
    const lent = this.#lend({ ...device, was, set }, note, () => work(true));
    this.#loans.add(lent);
    return lent.finally(() => this.#loans.delete(lent));
  }

  /** Settles when every setting is back. */
  async settled(): Promise<void> {
    await Promise.allSettled([this.#recovered, ...this.#loans]);
  }

  async #lend<T>(loan: Loan, note: string, work: () => Promise<T>): Promise<T> {
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    await writeFile(note, JSON.stringify(loan), { flush: true });
    const dismiss = await guard(note, ...commandFor(loan, loan.was));
    try {
      // Were it cut short, it might take effect after it has been undone.
      await callTool(...commandFor(loan, loan.set), NEVER);
      if ((await readScheme(loan, NEVER)) !== loan.set)
        throw new GlanceError('The device refused to switch between light and dark.');
      return await work();
    } finally {
      await this.#recover(note);
      dismiss();
    }
  }

  /** A setting that someone has changed since is theirs. The note stays while the device is away. */
  async #recover(note: string): Promise<void> {
    const loan = await readFile(note, 'utf8')
      .then((text) => Loan.parse(JSON.parse(text)))
      .catch(() => undefined);
    try {
      const now = loan && (await readScheme(loan, NEVER));
      if (loan && !now) return;
      if (loan && now === loan.set) await callTool(...commandFor(loan, loan.was), NEVER);
      await rm(note, { force: true });
    } catch (error) {
      this.#log("A device's light or dark mode is not back yet", messageOf(error));
    }
  }
}

/** With no value, it reads. */
const commandFor = ({ isIos, id }: Device, ...value: string[]): [Tool, string[]] =>
  isIos
    ? ['xcrun', ['simctl', 'ui', id, 'appearance', ...value]]
    : ['adb', ['-s', id, 'exec-out', ['cmd uimode night', ...value].join(' ')]];

async function readScheme(device: Device, signal: AbortSignal): Promise<string | undefined> {
  const output = String(await callTool(...commandFor(device), signal));
  return /^(?:Night mode: )?(light|dark|yes|no|auto|custom\w*)\s*$/m.exec(output)?.[1];
}

/** Has the command run if this process dies. Gives the way to call that off. */
async function guard(note: string, tool: Tool, args: string[]): Promise<() => void> {
  const file = await findProgram(tool);
  if (!file || process.platform === 'win32') return () => {};
  const child = spawn('/bin/sh', ['-c', GUARD, note, file, ...args], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  child.on('error', () => {}).unref();
  child.stdin?.on('error', () => {});
  return () => void child.stdin?.end('\n');
}
