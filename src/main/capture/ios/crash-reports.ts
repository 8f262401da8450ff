import { readdir, readFile, stat } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { z } from 'zod';

const MAX_FRAMES = 5;
const MAX_REPORT_BYTES = 4 * 1024 * 1024;

const Header = z.object({ bundleID: z.string() });
const Frame = z.object({ symbol: z.string().optional() });
const Body = z.object({
  exception: z.object({ type: z.string(), signal: z.string().optional() }),
  /** What the app said as it died, such as Swift's `Fatal error: …`. */
  asi: z.record(z.string(), z.array(z.string())).optional(),
  faultingThread: z.number().default(0),
  threads: z.array(z.object({ frames: z.array(Frame).default([]) })).default([]),
});

/** The gist of the app's latest crash report since a time. Simulators write them on the Mac. */
export async function crashSince(since: number, app: string): Promise<string | undefined> {
  const folder = path.join(os.homedir(), 'Library', 'Logs', 'DiagnosticReports');
  const names = await readdir(folder).catch(() => []);
  // Each name ends in its date, so an app's latest report sorts last.
  for (const name of names
    .filter((file) => file.endsWith('.ips'))
    .sort()
    .reverse()) {
    const file = path.join(folder, name);
    const stats = await stat(file).catch(() => undefined);
    if (!stats?.isFile() || stats.mtimeMs < since || stats.size > MAX_REPORT_BYTES) continue;
    const gist = parseReport(await readFile(file, 'utf8').catch(() => ''), app);
    if (gist) return gist;
  }
  return undefined;
}

/** Reads an `.ips` file: a line of JSON, then a body of JSON. */
export function parseReport(report: string, app: string): string | undefined {
  try {
    const split = report.indexOf('\n');
    if (Header.parse(JSON.parse(report.slice(0, split))).bundleID !== app) return undefined;
    const { exception, asi, threads, faultingThread } = Body.parse(JSON.parse(report.slice(split)));
    const frames = threads[faultingThread]?.frames.flatMap(({ symbol }) => symbol ?? []) ?? [];
    return [
      ...Object.values(asi ?? {}).flat(),
      exception.signal ? `${exception.type} (${exception.signal})` : exception.type,
      ...frames.slice(0, MAX_FRAMES).map((symbol) => `at ${symbol}`),
    ].join('\n');
  } catch {
    return undefined;
  }
}
