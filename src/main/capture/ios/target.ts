import { mkdtemp, readFile, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { TargetInfo } from '../../../shared/check.ts';
import { codeOf, GlanceError } from '../../../shared/errors.ts';
import type { DeviceSignals } from '../../../shared/signals.ts';
import type { Log } from '../../system/log.ts';
import { comesBack } from '../comeback.ts';
import { awaitReload } from '../reload.ts';
import { extractPng } from '../png.ts';
import { Phone } from '../phone/phone.ts';
import type { Capture, ProbeOptions, RefreshOptions, Target } from '../target.ts';
import { callTool, PROBE_LIMIT_MS, withOneRetry } from '../tool.ts';
import { iosControls } from './controls.ts';
import { crashSince } from './crash-reports.ts';
import { Panels } from './panels.ts';
import { parseRunningApps } from './simctl.ts';

/** Apple's own apps, and the runners of UI tests, which come and go. */
const NO_APP = /^com\.apple\.|\.xctrunner$/;

export class IosTarget implements Target {
  readonly info: TargetInfo;
  readonly phone: Phone;
  /** When it last gave a screenshot; 0 after one that failed. */
  answeredAt = 0;
  readonly #log: Log;
  readonly #panels: Panels;

  constructor(info: TargetInfo, log: Log) {
    this.info = info;
    this.phone = new Phone(iosControls(info.device_id));
    this.#log = log;
    this.#panels = new Panels(info.device_id);
  }

  refresh({ editedAt, waitMs }: RefreshOptions, signal: AbortSignal): Promise<void> {
    return awaitReload(editedAt, signal, waitMs);
  }

  async capture(signal: AbortSignal): Promise<Capture> {
    try {
      const bytes = await withOneRetry(() => this.#screenshot(signal), signal);
      this.answeredAt = Date.now();
      return { bytes };
    } catch (error) {
      if (!signal.aborted) this.answeredAt = 0;
      throw error;
    }
  }

  async probe({ appId, baseline }: ProbeOptions, signal: AbortSignal): Promise<DeviceSignals> {
    const marker = String(Date.now());
    const watches = (app: string) => (appId === undefined ? !NO_APP.test(app) : app === appId);
    let apps: string[] = [];
    const missing = () => baseline?.apps.filter((app) => watches(app) && !apps.includes(app)) ?? [];
    const allRun = async () => {
      apps = (await this.#runningApps(signal)).filter(watches);
      return missing().length === 0;
    };
    try {
      if ((await allRun()) || (await comesBack(allRun, signal))) return { apps, marker };
      const since = Number(baseline?.marker ?? marker);
      const gone = await Promise.all(
        missing().map(async (app) => ({ app, log: await crashSince(since, app) })),
      );
      return { apps, marker, gone: gone.find(({ log }) => log) ?? gone[0] };
    } catch (error) {
      if (!signal.aborted) this.#log(`Asking ${this.info.name} for its apps failed`, error);
      return { apps, marker };
    }
  }

  async #runningApps(signal: AbortSignal): Promise<string[]> {
    const args = ['simctl', 'spawn', this.info.device_id, 'launchctl', 'list'];
    return parseRunningApps(String(await callTool('xcrun', args, signal, PROBE_LIMIT_MS)));
  }

  /** simctl cannot write to a pipe, and it puts a temporary file beside the one it is given. */
  async #screenshot(signal: AbortSignal): Promise<Buffer> {
    const folder = await mkdtemp(path.join(os.tmpdir(), 'glance-shot-')).catch((error: unknown) => {
      throw new GlanceError(`A screenshot cannot be written to ${os.tmpdir()} (${codeOf(error)}).`);
    });
    try {
      const png = await this.#shootInto(folder, signal);
      const wasDark = await this.#panels.switchedAfter(png, folder, signal);
      return wasDark ? await this.#shootInto(folder, signal) : png;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  async #shootInto(folder: string, signal: AbortSignal): Promise<Buffer> {
    const file = path.join(folder, 'screen.png');
    const flags = [...this.#panels.flags, '--type=png'];
    await callTool(
      'xcrun',
      ['simctl', 'io', this.info.device_id, 'screenshot', ...flags, file],
      signal,
    );
    const png = await readFile(file).then(extractPng, () => undefined);
    if (png) return png;
    throw new GlanceError(`${this.info.name} gave a screenshot that is cut short or damaged.`);
  }
}
