import { expect, test } from 'vitest';
import type { Change } from '../../shared/check.ts';
import type { Verdict } from '../../shared/verdicts.ts';
import { checkEntry } from '../../testing/entries.ts';
import { isPlaced } from './findings.ts';
import { partsOfResult, type Shot } from './parts.ts';

const size = { width: 8, height: 8 };
const region = { x: 0, y: 0, w: 0.5, h: 0.5 };

function look(pictures: string, verdict: Verdict, kind: Change['kind'] = 'text') {
  const [before_png, after_png] = pictures;
  const changes = verdict === 'NO_CHANGE' ? [] : [{ kind, region, text: pictures }];
  const check = { before_png, after_png, verdict, changes, failing: verdict === 'BROKEN' };
  return checkEntry({ before_size: size, after_size: size }, check);
}

const told = (...entries: ReturnType<typeof look>[]) =>
  (partsOfResult(entries) as Shot[]).map(({ findings }) =>
    findings.map((one) => `${one.tag} ${'change' in one && one.change.text} ${isPlaced(one)}`),
  );

test("a turn's result has the changes of every pass, and none of a failure that was mended", () => {
  const mended = { ...look('bx', 'BROKEN'), mended: { by: null } };
  expect(told(look('ab', 'PASS'), mended, look('bc', 'PASS'), look('cc', 'NO_CHANGE'))).toEqual([
    ['1 bc true', '2 ab true'],
  ]);
});

test('an earlier change is not outlined once the layout has moved', () => {
  expect(told(look('ab', 'PASS'), look('bc', 'PASS', 'moved'))).toEqual([
    ['1 bc true', '2 ab false'],
  ]);
});

test('a view that fails is shown though it looks as it did', () => {
  expect(told(look('aa', 'BROKEN'))).toEqual([['1 aa true']]);
});
