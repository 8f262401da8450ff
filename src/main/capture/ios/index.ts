import { messageOf } from '../../../shared/errors.ts';
import type { Log } from '../../system/log.ts';
import { findProgram } from '../../system/programs.ts';
import type { Listing, Phones, Target } from '../target.ts';
import { callTool } from '../tool.ts';
import { parseSimulators, type Simulator } from './simctl.ts';
import { IosTarget } from './target.ts';

/** Listing costs about half a screenshot, and a simulator that just gave one is still booted. */
const STILL_BOOTED_MS = 5000;

export class Ios implements Phones {
  readonly #log: Log;
  readonly #targets = new Map<string, IosTarget>();

  constructor(log: Log) {
    this.#log = log;
  }

  async open(id: string, signal: AbortSignal): Promise<Target | undefined> {
    const udid = id.toUpperCase();
    const known = this.#targets.get(udid);
    if (known && Date.now() - known.answeredAt < STILL_BOOTED_MS) return known;
    const booted = await listBooted(signal);
    const simulator = booted.find(({ info }) => info.device_id.toUpperCase() === udid);
    return simulator && this.#targetOf(simulator);
  }

  async discover(signal: AbortSignal): Promise<Target | undefined> {
    const first = (await listIfInstalled(signal)).find(({ phone }) => phone);
    return first && this.#targetOf(first);
  }

  async list(signal: AbortSignal): Promise<Listing> {
    return { targets: (await listIfInstalled(signal)).map(({ info }) => info), problems: [] };
  }

  #targetOf({ info }: Simulator): Target {
    const udid = info.device_id.toUpperCase();
    const target = this.#targets.get(udid) ?? new IosTarget(info, this.#log);
    this.#targets.set(udid, target);
    return target;
  }
}

const listBooted = async (signal: AbortSignal): Promise<Simulator[]> =>
  parseSimulators(
    String(await callTool('xcrun', ['simctl', 'list', 'devices', 'booted', '-j'], signal)),
  );

/** Every Mac has xcrun, but only Xcode brings simctl. */
async function listIfInstalled(signal: AbortSignal): Promise<Simulator[]> {
  if (!(await findProgram('xcrun'))) return [];
  return listBooted(signal).catch((error: unknown) => {
    if (/unable to find utility|no developer tools/i.test(messageOf(error))) return [];
    throw error;
  });
}
