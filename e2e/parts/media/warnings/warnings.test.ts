// Real files, for each way in which evidence reaches a rule. `npm run eval -- media` runs them all.
import { expect, test } from 'vitest';
import { FAULTY_FILES } from '../../../support/media/faulty-files.ts';
import { GOOD_FILES } from '../../../support/media/good-files.ts';
import { STILLS } from '../../../support/media/stills.ts';
import { useHarness } from '../../../support/media/use-harness.ts';

const harness = useHarness();

/** The rules for moving pictures and sound are tested without files, beside this. */
const CHOSEN = [
  ...['black.jpg', 'speck.webp', 'invisible.png', 'only-watermark.png', 'product-no-bg.jpg'],
  ...['white-logo.webp', 'small-glyph.png', 'page-background.png', 'oklch-outline.svg'],
  ...['half.mp4', 'half.gif', 'half.wav', 'half.aac', 'half.opus', 'scratched.mp4'],
  ...['full-chroma.mp4', 'opencv-default.mp4', 'short-picture.mp4'],
  ...['all-green.mp4', 'plays-wide.mp4', 'dvd.mp4', 'one-frame.gif'],
  ...['headers-inside.wav', 'end-to-end.wav'],
];

const cases = [
  ...FAULTY_FILES,
  ...GOOD_FILES.map(([name, make]) => [name, make, []] as const),
].filter(([name]) => CHOSEN.includes(name));

test.for([...cases, ...STILLS])('%s gets exactly its warnings', async ([name, make, codes]) => {
  await make(harness, name);
  const found = await harness.warningsOf(name);
  expect(found.codes, found.note).toEqual(codes);
  if (codes.length === 0) expect(found.note).toContain('to look at');
});
