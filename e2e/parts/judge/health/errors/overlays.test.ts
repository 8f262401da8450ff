import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { inspect } from '../../../../../src/main/judge/health/index.ts';
import { OVERLAYS, pictureOf } from '../../../../support/screens/overlays.ts';
import { screenOf } from '../../../../support/screens/studio.ts';

test.each(OVERLAYS)('a screenshot of $name is found by its cue', async ({ name, says }) => {
  const screen = await screenOf(await readFile(pictureOf(name)));
  expect((await inspect(screen, { thorough: false })).problem?.reason).toMatch(says);
});
