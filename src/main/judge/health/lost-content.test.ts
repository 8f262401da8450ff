import { expect, test } from 'vitest';
import type { PageSignals } from '../../../shared/signals.ts';
import { judge } from '../index.ts';
import { Canvas } from '../testing/canvas.ts';
import type { Screen } from '../types.ts';

const NAV = ['Night trains', 'Routes and fares', 'Help for travellers'];
const TRIPS = ['Paris to Nice at nine', 'Vienna to Rome at eight', 'Oslo to Bergen at ten'];
const THROWN = "TypeError: Cannot read properties of undefined (reading 'seats')";

function page(lines: string[], signals: Partial<PageSignals> = {}): Screen {
  const canvas = new Canvas();
  lines.forEach((line, row) => canvas.write(line, 20, 20 + 40 * row));
  const shown = { status: 200, exceptions: [], text: canvas.lines, ...signals };
  return { pixels: canvas, signals: { page: shown }, lossy: false, read: async () => [] };
}

const check = (before: Screen | undefined, after: Screen) =>
  judge(before, after, { platform: 'web', ignore: [], files: [] });
const fine = page([...NAV, ...TRIPS]);

test.each([
  ['the whole page is replaced', ['500', 'Come back later']],
  ['a part gives way to an apology', [...NAV, ...TRIPS.slice(1), 'Sorry, no luck']],
  ['a part is silently missing', NAV],
])('a new console error is a crash when %s', async (_, lines) => {
  const { verdict, reason } = await check(fine, page(lines, { consoleErrors: [THROWN] }));
  expect(verdict).toBe('ERROR_SCREEN');
  expect(reason).toContain("(reading 'seats')");
});

test.each([
  ['content is added', [...NAV, ...TRIPS, 'Lyon to Turin'], THROWN],
  ['a line is reworded', [...NAV, ...TRIPS.slice(1), 'Lyon to Turin at six'], THROWN],
  ['it is only advice', NAV, 'Each child in a list should have a unique "key" prop.'],
])('a new console error is a warning when %s', async (_, lines, error) => {
  const { verdict, warnings } = await check(fine, page(lines, { consoleErrors: [error] }));
  expect(verdict).toBe('PASS');
  expect(warnings).toEqual([
    { code: 'console', text: expect.stringMatching(/^The console has a new error: "(Type|Each)/) },
  ]);
});

test('an old console error says nothing of content that was removed', async () => {
  const logging = (time: string) => ({ consoleErrors: [`${time} ${THROWN}`] });
  const result = await check(
    page([...NAV, ...TRIPS], logging('10:41')),
    page(NAV, logging('10:42')),
  );
  expect(result).toMatchObject({ verdict: 'PASS', warnings: [] });
});

test.each([
  ['its status', page(['Cannot GET /trips'], { status: 404 }), /is now a 404/],
  ['its words', page([...NAV.slice(0, 1), 'Page not found']), /now says: "Page not found"/],
])('a page that is not found, by %s, was lost or is new', async (_, missing, says) => {
  expect(await check(fine, missing)).toMatchObject({
    verdict: 'ERROR_SCREEN',
    reason: expect.stringMatching(says),
  });
  expect(await check(missing, fine)).toMatchObject({
    verdict: 'PASS',
    reason: expect.stringContaining('This is a new page'),
  });
});

test('a 404 page can be edited', async () => {
  const missing = (line: string) => page(['404', line], { status: 404 });
  expect((await check(missing('No such trip'), missing('Try the timetable'))).verdict).toBe('PASS');
});

test('a page that hangs is an error, though it is blank', async () => {
  expect(await check(fine, page([], { hung: true }))).toMatchObject({
    verdict: 'ERROR_SCREEN',
    reason: expect.stringContaining('hangs'),
  });
});

test('a 401 is not blank, and the warning says how to log in', async () => {
  expect(await check(undefined, page([], { status: 401 }))).toMatchObject({
    verdict: 'NO_BASELINE',
    warnings: [{ code: 'login', text: expect.stringMatching(/401.*glance login/) }],
  });
});
