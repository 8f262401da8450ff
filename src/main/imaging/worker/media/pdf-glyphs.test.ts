import path from 'node:path';
import { expect, test } from 'vitest';
import { readPdf } from './read-pdf.ts';

// Printed by Chromium and by fpdf2 2.7.4, with DejaVu and Liberation fonts only.
test.each([
  ['chromium-boxes.pdf', [expect.stringContaining('"Total ■■■■"')]],
  ['fpdf2-boxes.pdf', [expect.stringContaining('"Name: ■■■■"')]],
  ['chromium-ligatures.pdf', []],
])("a font's own box is told from its letters in %s", async (name, texts) => {
  const reading = await readPdf({ path: path.join(import.meta.dirname, 'testing', name) });
  expect(reading).toMatchObject({
    faults: texts.map((text) => ({ code: 'missing_glyphs', text })),
  });
});
