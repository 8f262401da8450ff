// Reads what `xcrun simctl` prints.
import { z } from 'zod';
import type { TargetInfo } from '../../../shared/check.ts';
import { GlanceError } from '../../../shared/errors.ts';
import { plain } from '../../../shared/text.ts';

export const UDID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

const Runtimes = z.object({ devices: z.record(z.string(), z.array(z.unknown())) });
const Booted = z.object({
  udid: z.string().regex(UDID),
  name: z.string(),
  state: z.literal('Booted'),
  isAvailable: z.literal(true).optional(),
});

export interface Simulator {
  info: TargetInfo;
  /** Watches and TVs share the listing, and are used only when named. */
  phone: boolean;
}

/** Reads `list devices booted -j`. Its runtimes come in any order; here the newest is first. */
export function parseSimulators(output: string): Simulator[] {
  return Object.entries(runtimesOf(output))
    .sort(([a], [b]) => b.localeCompare(a, 'en', { numeric: true }))
    .flatMap(([runtime, devices]) =>
      devices.flatMap((entry): Simulator[] => {
        const device = Booted.safeParse(entry).data;
        if (!device) return [];
        const info = {
          platform: 'ios',
          device_id: device.udid,
          name: plain(device.name, 80),
        } as const;
        return [{ info, phone: runtime.includes('.iOS-') }];
      }),
    );
}

/** The bundle ids of the running apps, from `spawn <udid> launchctl list`. */
export function parseRunningApps(output: string): string[] {
  // Output that lists no job at all must not read as "every app has gone".
  if (!/^(?:\d+|-)\t/m.test(output)) throw new GlanceError('launchctl listed no processes.');
  const rows = output.matchAll(/^\d+\t\S+\tUIKitApplication:([\w.-]+)/gm);
  return [...new Set([...rows].flatMap(([, app]) => app ?? []))];
}

function runtimesOf(output: string): Record<string, unknown[]> {
  try {
    // After an Xcode update, notices come before the JSON.
    return Runtimes.parse(JSON.parse(output.slice(output.indexOf('{')))).devices;
  } catch {
    throw new GlanceError('xcrun simctl gave a list of devices that cannot be read.');
  }
}
