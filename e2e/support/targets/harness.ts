import { afterAll, onTestFinished, vi } from 'vitest';
import { createTargets } from '../../../src/main/capture/index.ts';
import type { Target } from '../../../src/main/capture/target.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../../src/shared/settings.ts';
import { NO_DEVICES } from './no-devices.ts';

export const never = new AbortController().signal;

/** Sets variables for the rest of the test. Devices that they do not name are absent. */
export function useEnv(env: Record<string, string>): void {
  for (const [name, value] of Object.entries({ ...NO_DEVICES, ...env })) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Targets that close with the test. Changes to `settings` take effect at once. */
export function targetsForTest(settings: Partial<Settings> = {}) {
  const targets = create(settings);
  onTestFinished(() => targets.close());
  return targets;
}

/** Targets that the tests of a file share, and with them one browser. */
export function targetsForFile() {
  Object.assign(process.env, NO_DEVICES);
  const targets = create({});
  afterAll(() => targets.close());
  return targets;
}

/** Refreshes and captures a page, as a check does. */
export async function look(target: Target, options: Parameters<Target['refresh']>[0] = {}) {
  await target.refresh(options, never);
  const { bytes, page, tree } = await target.capture(never);
  return { bytes, tree, ...page!, words: page!.text.map(({ text }) => text) };
}

function create(settings: Partial<Settings>) {
  const targets = createTargets({
    settings: () => ({ ...DEFAULT_SETTINGS, ...settings }),
    log() {},
  });
  const get = async (id: string, options: Partial<Parameters<typeof targets.open>[1]> = {}) => {
    const target = await targets.open(id, { trusted: false, ...options }, never);
    if (!target) throw new Error(`${id} is not running`);
    return target;
  };
  return { ...targets, get };
}
