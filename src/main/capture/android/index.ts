import { GlanceError } from '../../../shared/errors.ts';
import type { Log } from '../../system/log.ts';
import { findProgram } from '../../system/programs.ts';
import { refuses } from '../loopback.ts';
import type { Listing, Phones, Target } from '../target.ts';
import { callTool } from '../tool.ts';
import { type AdbDevice, parseDevices, problemOf } from './devices.ts';
import { AndroidTarget } from './target.ts';

const DEFAULT_SERVER_PORT = 5037;
/** An emulator, a device paired over Wi-Fi, one at adb's own TCP port, or a USB serial number. */
const SERIAL = /^(?:emulator-\d+|adb-.+\._tcp\.?|[\d.]+:5555|(?=.*\d)[a-zA-Z\d]{6,})$/;

export class Android implements Phones {
  readonly #log: Log;
  readonly #targets = new Map<string, Target>();

  constructor(log: Log) {
    this.#log = log;
  }

  /** Whether `id` is a device's, even while that device is away. */
  claims(id: string): boolean {
    return SERIAL.test(id) || this.#targets.has(id);
  }

  /** Whether adb can be asked without starting its server, which a web project has no use for. */
  async isAwake(): Promise<boolean> {
    if (!(await findProgram('adb'))) return false;
    const { ADB_SERVER_SOCKET, ANDROID_ADB_SERVER_PORT } = process.env;
    const port = Number(ANDROID_ADB_SERVER_PORT) || DEFAULT_SERVER_PORT;
    return ADB_SERVER_SOCKET !== undefined || !(await refuses('127.0.0.1', port));
  }

  async open(serial: string, signal: AbortSignal): Promise<Target | undefined> {
    const device = (await listDevices(signal)).find((listed) => listed.serial === serial);
    if (!device) return undefined;
    const problem = problemOf(device);
    if (problem) throw new GlanceError(`${problem.detail} ${problem.fix}`);
    return this.#targetOf(device);
  }

  async discover(signal: AbortSignal): Promise<Target | undefined> {
    if (!(await findProgram('adb'))) return undefined;
    const devices = await listDevices(signal);
    const first = devices.find((device) => device.emulator && !problemOf(device));
    return first && this.#targetOf(first);
  }

  async list(signal: AbortSignal): Promise<Listing> {
    const devices = (await findProgram('adb')) ? await listDevices(signal) : [];
    return {
      targets: devices.flatMap((device) => (problemOf(device) ? [] : this.#targetOf(device).info)),
      problems: devices.flatMap((device) => problemOf(device) ?? []),
    };
  }

  #targetOf({ serial, name }: AdbDevice): Target {
    const known = this.#targets.get(serial);
    // Another emulator may have taken over the serial.
    if (known?.info.name === name) return known;
    const target = new AndroidTarget({ platform: 'android', device_id: serial, name }, this.#log);
    this.#targets.set(serial, target);
    return target;
  }
}

const listDevices = async (signal: AbortSignal): Promise<AdbDevice[]> =>
  parseDevices(String(await callTool('adb', ['devices', '-l'], signal)));
