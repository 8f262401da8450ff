import { expect, test } from 'vitest';
import { Measurement } from '../../../shared/measurement.ts';
import { FAULTY_FILES } from '../testing/faulty-files.ts';
import { SOUND_FILES } from '../testing/sound-files.ts';
import { useHarness } from '../testing/use-harness.ts';

const harness = useHarness();

test.for(FAULTY_FILES)('%s gets exactly its warnings', async ([name, make, codes]) => {
  await make(harness, name);
  const found = await harness.warningsOf(name);
  expect(found.codes, found.note).toEqual(codes);
});

test.for(SOUND_FILES)('%s gets no warning', async ([name, make]) => {
  await make(harness, name);
  const { note, sheet_png } = Measurement.parse(await harness.measure(name));
  expect(note).not.toContain('WARNING');
  expect(sheet_png).not.toBeNull();
});
