import type { Log } from '../../system/log.ts';
import { findProgram } from '../../system/programs.ts';
import type { Listing, Phones, Problem, Target } from '../target.ts';
import { callTool } from '../tool.ts';
import { parseSimulators, type Simulator } from './simctl.ts';
import { IosTarget } from './target.ts';
import { lacksXcode, xcodeProblems } from './xcode.ts';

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
    const first = (await listIfInstalled(signal)).simulators.find(({ phone }) => phone);
    return first && this.#targetOf(first);
  }

  async list(signal: AbortSignal): Promise<Listing> {
    const { simulators, problems } = await listIfInstalled(signal);
    return { targets: simulators.map(({ info }) => info), problems };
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
async function listIfInstalled(
  signal: AbortSignal,
): Promise<{ simulators: Simulator[]; problems: Problem[] }> {
  if (!(await findProgram('xcrun'))) return { simulators: [], problems: xcodeProblems() };
  try {
    return { simulators: await listBooted(signal), problems: [] };
  } catch (error) {
    if (!lacksXcode(error)) throw error;
    return { simulators: [], problems: xcodeProblems(error) };
  }
}
