import { expect, test } from 'vitest';
import { judge } from '../../index.ts';
import { Canvas } from '../../testing/canvas.ts';

/** A phone's screen with a title bar, whose OCR gives what was written. */
function titled(colours: string, draw = (canvas: Canvas) => canvas) {
  const [ink, paper] = colours.split(' on ');
  const canvas = new Canvas().fill({ x: 0, y: 80, w: 480, h: 80 }, paper);
  draw(canvas.write('Your basket', 40, 110, ink).write('Apples', 40, 300));
  const read = async (box) =>
    canvas.lines.filter((line) => !box || Math.abs(line.box.y - box.y) < 10);
  return { ...canvas.screen(), read };
}
const judged = (before, after, defects?) =>
  judge(before, after, { platform: 'android', ignore: [], files: [], defects });

test.each([
  ['#ffffff on #1d4ed8', '#111111 on #1d4ed8'],
  ['#333333 on #ffffff', '#333333 on #121212'],
  ['#111111 on #f5f5f5', '#ffffff on #f5f5f5'],
])('a title that goes from %s to %s is invisible', async (was, now) => {
  expect(await judged(titled(was), titled(now))).toMatchObject({
    verdict: 'BROKEN',
    reason: expect.stringMatching(`^"Your basket" can hardly be told .* ${now}`),
    defects: [{ kind: 'invisible', new: true, region: { w: expect.closeTo(0.18, 1) } }],
  });
});

test.each([
  ['a disabled control', '#ffffff on #1d4ed8', '#9ca3af on #d1d5db'],
  ['a disabled fill', '#ffffff on #1d4ed8', '#ffffff on #d1d5db'],
  ['idle text in the dark', '#ffffff on #000000', '#47474a on #000000'],
  ["white on a brand's orange", '#111111 on #ff9800', '#ffffff on #ff9800'],
  ['red on green', '#ffffff on #008a00', '#ee0000 on #008a00'],
  ['what was faint before', '#eeeeee on #ffffff', '#f5f5f5 on #ffffff'],
])('%s is no defect', async (_, was, now) => {
  expect(await judged(titled(was), titled(now))).toMatchObject({ verdict: 'PASS', defects: [] });
});

test('text that fades under the veil of a spinner is no defect', async () => {
  const rows = (colour) => (canvas) =>
    ['Cherry jam', 'Dates in a box', 'Elderflower'].reduce(
      (on, text, row) => on.write(text, 40, 400 + 40 * row, colour),
      canvas,
    );
  const spinning = (canvas) =>
    rows('#eeeeee')(canvas).fill({ x: 300, y: 220, w: 20, h: 20 }, '#1d4ed8');
  const [before, bar] = [titled('#111111 on #ffffff', rows('#111111')), '#111111 on #ffffff'];
  expect((await judged(before, titled(bar, spinning))).verdict).toBe('PASS');
  expect((await judged(before, titled(bar, rows('#eeeeee')))).verdict).toBe('BROKEN');
});

test('the setting makes it a warning, or nothing', async () => {
  const frames = [titled('#111111 on #f5f5f5'), titled('#ffffff on #f5f5f5')];
  expect(await judged(...frames, 'warn')).toMatchObject({
    verdict: 'PASS',
    defects: [{ kind: 'invisible' }],
    warnings: [{ text: expect.stringContaining('"Your basket"') }],
  });
  expect(await judged(...frames, 'off')).toMatchObject({
    verdict: 'PASS',
    defects: [],
    warnings: [],
  });
});
