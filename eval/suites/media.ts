// Scores the warnings on files made here: each faulty one must get exactly its own, a good one none.
import { FAULTY_FILES } from '../../e2e/support/media/faulty-files.ts';
import { GOOD_FILES } from '../../e2e/support/media/good-files.ts';
import { openHarness } from '../../e2e/support/media/harness.ts';
import { STILLS } from '../../e2e/support/media/stills.ts';

export default async function evaluateMedia(): Promise<boolean> {
  const harness = openHarness();
  const good = GOOD_FILES.map(([name, make]) => [name, make, [] as string[]] as const);
  const cases = [...FAULTY_FILES, ...STILLS, ...good];
  let wrong = 0;
  try {
    for (const [name, make] of cases) await make(harness, name);
    for (const [name, , expected] of cases) {
      const { codes, note } = await harness.warningsOf(name);
      const shown = expected.length > 0 || note.includes('to look at');
      if (shown && codes.join() === expected.join()) continue;
      wrong++;
      console.log(`  wanted [${expected}], got ${note}`);
    }
  } finally {
    await harness.close();
  }
  const faulty = cases.filter(([, , codes]) => codes.length > 0).length;
  console.log(`Media: ${faulty} faulty and ${cases.length - faulty} good files, ${wrong} wrong`);
  return wrong === 0;
}
