import { expect, test } from 'vitest';
import { fixtureCases, judgeFiles } from '../../../../e2e/support/screens/fixtures.ts';

test.each(fixtureCases())('$name is $verdict', async ({ before, after, verdict }) => {
  for (const platform of ['ios', undefined] as const) {
    expect(await judgeFiles({ before, after, platform })).toMatchObject({
      verdict,
      warnings: [],
      after_size: { width: 1206, height: 2622 },
    });
  }
});
