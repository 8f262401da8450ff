import { expect, test } from 'vitest';
import type { PageSignals } from '../../shared/signals.ts';
import { judge } from './index.ts';
import { Canvas } from './testing/canvas.ts';
import { haveSameTrouble } from './trouble.ts';

function page(frameWidth: number, windowWidth: number) {
  const screen = new Canvas(frameWidth).write('Your basket', 40, 100).page();
  screen.signals.page!.viewport = { width: windowWidth, height: 640 };
  return screen;
}
const options = { platform: 'web' as const, ignore: [], files: [] };

test('pages are compared if their windows are of one width, whatever their frames are', async () => {
  expect(await judge(page(600, 480), page(480, 480), options)).toMatchObject({
    verdict: 'PASS',
    reason: 'The page got 120 px narrower.',
  });
  expect(await judge(page(600, 480), page(600, 600), options)).toMatchObject({
    verdict: 'NO_BASELINE',
    reason: expect.stringContaining('(480x640, now 600x640)'),
  });
});

test.each<[Partial<PageSignals>, Partial<PageSignals>, boolean]>([
  [{ status: 200 }, { status: 304 }, true],
  [{ status: 200 }, { status: 500 }, false],
  [{ exceptions: ['a', 'b'] }, { exceptions: ['b', 'a', 'a'] }, true],
  [{ consoleErrors: ['Retry 1'] }, { consoleErrors: ['Retry 1', 'Retry 2'] }, true],
  [{}, { failedRequests: [{ url: '/seats', status: 404, type: 'Fetch' }] }, false],
  [{ title: 'Rail' }, { title: 'Trips' }, false],
])('%j and %j are the same trouble: %s', (a, b, isSame) => {
  const of = (fields: Partial<PageSignals>) => ({
    signals: { page: { exceptions: [], text: [], ...fields } },
  });
  expect(haveSameTrouble(of(a), of(b))).toBe(isSame);
});
