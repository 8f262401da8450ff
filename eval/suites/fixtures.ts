import { fixtureCases, judgeFiles } from '../../e2e/support/screens/fixtures.ts';

/** The phone-sized pairs in fixtures/, each against the verdict in its case.json. */
export default async function scoreFixtures(): Promise<boolean> {
  const cases = fixtureCases();
  let right = 0;
  for (const { name, verdict: expected, before, after } of cases) {
    const { verdict } = await judgeFiles({ before, after, platform: 'ios' });
    if (verdict === expected) right++;
    const miss = verdict === expected ? '' : `  MISS: expected ${expected}`;
    console.log(`  ${name.padEnd(26)}${verdict}${miss}`);
  }
  console.log(`fixtures: ${right}/${cases.length}`);
  return right === cases.length;
}
