// Scores the warnings on a folder of media whose manifest.json says which files must get one.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { openHarness } from '../../e2e/support/media/harness.ts';
import { attempt } from '../../src/main/system/attempt.ts';
import { GlanceError, messageOf } from '../../src/shared/errors.ts';

/** `warns` is null for a fault that is left to the eye. */
const Manifest = z.array(
  z.object({ file: z.string(), warns: z.boolean().nullable(), wrong: z.string().optional() }),
);

const manifestOf = (folder: string): unknown =>
  JSON.parse(new TextDecoder().decode(readFileSync(path.join(folder, 'manifest.json'))));

export function isMediaFolder(folder: string): boolean {
  const items = attempt(() => manifestOf(folder));
  return Array.isArray(items) && items.some((item) => 'warns' in Object(item));
}

/** Prints each fault beside its warnings, since only a reader can tell whether they name it. */
export async function scoreMediaFolder(folder: string): Promise<boolean> {
  const manifest = Manifest.safeParse(manifestOf(folder));
  if (!manifest.success) {
    throw new GlanceError(
      `${folder}/manifest.json cannot be read: ${z.prettifyError(manifest.error)}`,
    );
  }
  const harness = openHarness();
  const scored: { warns: boolean | null; warned: boolean }[] = [];
  let unmeasured = 0;
  try {
    for (const { file, warns, wrong } of manifest.data) {
      const found = await harness.warningsOf(path.resolve(folder, file)).catch((error: unknown) => {
        console.log(`  NOT MEASURED ${messageOf(error)}`);
        unmeasured++;
      });
      const warned = Boolean(found?.texts.length);
      scored.push({ warns, warned });
      if (!found || (warns === false && !warned)) continue;
      const mark = warns === false ? 'FALSE' : warned ? 'warned' : warns ? 'MISSED' : 'silent';
      console.log(`  ${mark.padEnd(6)} ${file}${wrong ? ` (${wrong})` : ''}`);
      if (warned) console.log(`         ${found.texts.join('; ')}`);
    }
  } finally {
    await harness.close();
  }
  const warnedOf = (label: boolean | null) => {
    const files = scored.filter(({ warns }) => warns === label);
    return `${files.filter(({ warned }) => warned).length} of ${files.length}`;
  };
  console.log(
    `Media warned of: ${warnedOf(false)} good files, ${warnedOf(true)} that must be, ${warnedOf(null)} that may be`,
  );
  return unmeasured === 0 && scored.every(({ warns, warned }) => (warns ?? warned) === warned);
}
