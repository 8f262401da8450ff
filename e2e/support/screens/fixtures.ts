import fs from 'node:fs';
import path from 'node:path';
import type { Platform, Verdict } from '../../../src/shared/verdicts.ts';
import { judgeFrames } from '../../../src/main/imaging/worker/screens/operations.ts';

const FIXTURES = path.resolve(import.meta.dirname, '../../../fixtures');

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

/** The worker's verdict on image files that do not change while the process runs. */
export function judgeFiles(files: { before?: string; after: string; platform?: Platform }) {
  const look = (file: string) => ({ frame: { id: file, path: file }, signals: {} });
  return judgeFrames({
    before: files.before ? look(files.before) : undefined,
    after: look(files.after),
    options: { platform: files.platform, ignore: [], files: [] },
  });
}
