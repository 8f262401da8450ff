import type { TargetInfo } from '../../../shared/check.ts';
import { GlanceError } from '../../../shared/errors.ts';
import type { DeviceSignals } from '../../../shared/signals.ts';
import type { Log } from '../../system/log.ts';
import { awaitReload } from '../reload.ts';
import { extractPng } from '../png.ts';
import { Phone } from '../phone/phone.ts';
import type { Capture, ProbeOptions, RefreshOptions, Target } from '../target.ts';
import { callTool, PROBE_LIMIT_MS, withOneRetry } from '../tool.ts';
import { androidControls } from './controls.ts';
import { probeAndroid } from './probe.ts';
import { activeDisplay, parseRawFrame, warnsOfDisplays } from './screencap.ts';

export class AndroidTarget implements Target {
  readonly info: TargetInfo;
  readonly phone: Phone;
  readonly #log: Log;
  #needsPng = false;
  #hasSeveralDisplays = false;

  constructor(info: TargetInfo, log: Log) {
    this.info = info;
    this.phone = new Phone(androidControls(info.device_id));
    this.#log = log;
  }

  refresh({ editedAt, waitMs }: RefreshOptions, signal: AbortSignal): Promise<void> {
    return awaitReload(editedAt, signal, waitMs);
  }

  capture(signal: AbortSignal): Promise<Capture> {
    return withOneRetry(() => this.#shoot(signal), signal);
  }

  probe(options: ProbeOptions, signal: AbortSignal): Promise<DeviceSignals> {
    const probing = probeAndroid((command) => this.#ask(command, signal), options, signal);
    return probing.catch(() => ({ apps: [] }));
  }

  async #shoot(signal: AbortSignal): Promise<Capture> {
    if (!this.#needsPng) {
      const frame = parseRawFrame(await this.#screencap('', signal));
      if (typeof frame === 'object') return frame;
      this.#needsPng = frame === 'unsupported';
    }
    const output = await this.#screencap(' -p', signal);
    const bytes = extractPng(output);
    if (bytes) return { bytes };
    throw new GlanceError(
      output.length === 0
        ? `${this.info.name} gave no picture, as Android does for a protected screen.`
        : `${this.info.name} gave a screenshot that is cut short or damaged.`,
    );
  }

  /** A foldable's default display may be the one that is off, and folding it swaps them. */
  async #screencap(flags: string, signal: AbortSignal): Promise<Buffer> {
    if (!this.#hasSeveralDisplays) {
      const output = await this.#exec(`screencap${flags}`, signal);
      if (!warnsOfDisplays(output)) return output;
      this.#hasSeveralDisplays = true;
    }
    const display = activeDisplay((await this.#ask('dumpsys display', signal)) ?? '');
    return this.#exec(`screencap${flags}${display ? ` -d ${display}` : ''}`, signal);
  }

  #ask(command: string, signal: AbortSignal): Promise<string | undefined> {
    return this.#exec(command, signal, PROBE_LIMIT_MS).then(String, (error: unknown) => {
      if (!signal.aborted) this.#log(`Asking ${this.info.name} for "${command}" failed`, error);
      return undefined;
    });
  }

  /** Unlike `shell`, `exec-out` never rewrites line ends. */
  #exec(command: string, signal: AbortSignal, timeout?: number): Promise<Buffer> {
    return callTool('adb', ['-s', this.info.device_id, 'exec-out', command], signal, timeout);
  }
}
