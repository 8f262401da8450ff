// What taking Glance's entries out of a file would not give back by itself: a list that was there but
// empty, or the blank lines round a TOML table. An install writes that down.
import { hash } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { diffChars } from 'diff';
import { z } from 'zod';
import { writeWhole } from '../../../store/disk.ts';
import { attempt } from '../../../system/attempt.ts';

/** Two long texts that differ all over can take hours to compare. */
const DIFF_LIMIT_MS = 5000;

/** A number keeps so many characters, or drops them if it is negative. A text is put in. */
const Steps = z.array(z.union([z.int(), z.string()]));
/** By file. The steps hold only the differences, so no secret of the user's is copied. */
const Leftovers = z.record(z.string(), z.object({ digest: z.string(), steps: Steps }));
type Leftovers = z.infer<typeof Leftovers>;

export async function readLeftovers(file: string): Promise<Leftovers> {
  const text = await readFile(file, 'utf8').catch(() => '');
  return attempt(() => Leftovers.parse(JSON.parse(text))) ?? {};
}

export const saveLeftovers = (file: string, leftovers: Leftovers): Promise<void> =>
  Object.keys(leftovers).length > 0
    ? writeWhole(file, `${file}.part`, Buffer.from(JSON.stringify(leftovers)))
    : rm(file, { force: true });

/** How to get from what an uninstall would leave back to the original. */
export function leftoverOf(undone: string, original: string): Leftovers[string] | undefined {
  const steps = diffChars(undone, original, { timeout: DIFF_LIMIT_MS })?.map(
    ({ value, added, removed }) => (added ? value : removed ? -value.length : value.length),
  );
  return steps && { digest: hash('sha256', undone), steps };
}

/** The original, unless the user or the agent has changed the file since. */
export function restore(undone: string, leftover?: Leftovers[string]): string | undefined {
  if (leftover?.digest !== hash('sha256', undone)) return undefined;
  let at = 0;
  const parts = leftover.steps.map((step) => {
    if (typeof step === 'string') return step;
    at += Math.abs(step);
    return step > 0 ? undone.slice(at - step, at) : '';
  });
  return parts.join('');
}
