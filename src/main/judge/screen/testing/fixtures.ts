import fs from 'node:fs';
import path from 'node:path';
import type { Verdict } from '../../../../shared/verdicts.ts';

export const FIXTURES = path.resolve(import.meta.dirname, '../../../../../fixtures');

/** Every folder of fixtures/ that holds a case. */
export const fixtureCases = () =>
  fs
    .globSync('*/case.json', { cwd: FIXTURES })
    .sort()
    .map((file) => {
      const name = path.dirname(file);
      const inCase = (part: string) => path.join(FIXTURES, name, part);
      const expected: { verdict: Verdict; shows: string } = JSON.parse(
        fs.readFileSync(inCase('case.json'), 'utf8'),
      );
      return { name, ...expected, before: inCase('before.png'), after: inCase('after.png') };
    });
