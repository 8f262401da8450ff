import { expect, test } from 'vitest';
import { fixtureCases, judgeFiles } from '../../../support/screens/fixtures.ts';
import { sweep } from '../../../support/screens/sweep.ts';

const cases = fixtureCases();
const oneOfEach = [...Map.groupBy(cases, ({ verdict }) => verdict).values()].flatMap((alike) =>
  sweep(alike),
);

test.each(oneOfEach)('$name is $verdict', async ({ before, after, verdict }) => {
  for (const platform of ['ios', undefined] as const) {
    expect(await judgeFiles({ before, after, platform })).toMatchObject({
      verdict,
      warnings: [],
      after_size: { width: 1206, height: 2622 },
    });
  }
});
