import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { OVERLAYS, pictureOf } from '../../../../../e2e/support/screens/overlays.ts';
import { screenOf } from '../../../../../e2e/support/screens/studio.ts';
import { inspect } from '../index.ts';

test.each(OVERLAYS)('a screenshot of $name is found by its cue', async ({ name, says }) => {
  const screen = await screenOf(await readFile(pictureOf(name)));
  expect((await inspect(screen, { thorough: false })).problem?.reason).toMatch(says);
});
