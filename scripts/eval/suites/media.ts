// Scores the warnings on files made here: each faulty one must get exactly its own, a sound one none.
import { FAULTY_FILES } from '../../../src/main/media/testing/faulty-files.ts';
import { openHarness } from '../../../src/main/media/testing/harness.ts';
import { SOUND_FILES } from '../../../src/main/media/testing/sound-files.ts';

export default async function evaluateMedia(): Promise<boolean> {
  const harness = openHarness();
  const cases = [...FAULTY_FILES, ...SOUND_FILES.map(([name, make]) => [name, make, []] as const)];
  let [missed, falselyWarned] = [0, 0];
  try {
    for (const [name, make] of cases) await make(harness, name);
    for (const [name, , expected] of cases) {
      const { codes: found, note } = await harness.warningsOf(name);
      const codes = new Set(found);
      const wanted = new Set<string>(expected);
      const [lacking, extra] = [wanted.difference(codes), codes.difference(wanted)];
      if (lacking.size > 0) missed++;
      if (extra.size > 0) falselyWarned++;
      if (lacking.size + extra.size > 0) console.log(`  wanted [${expected}], got ${note}`);
    }
  } finally {
    harness.close();
  }
  const files = `${FAULTY_FILES.length} faulty and ${SOUND_FILES.length} sound files`;
  console.log(`Media: ${files}, ${missed} missed, ${falselyWarned} with a false warning`);
  return missed + falselyWarned === 0;
}
