import { expect, test } from 'vitest';
import { judge } from '../../index.ts';
import { Canvas, judgePages } from '../../testing/canvas.ts';
import { withEndLetters } from './end-letters.ts';

const page = () => new Canvas().write('Your details', 40, 30);
const reasonOf = async (before: Canvas, after: Canvas) => (await judgePages(before, after)).reason;

test('words that leave their line for another place have moved', async () => {
  const before = page().write('5550123 +44 UK', 300, 100);
  const after = page().write('UK +44', 20, 100).write('5550123', 356, 100);
  expect(await reasonOf(before, after)).toBe('"UK +44" moved, and is now at the top left.');
  expect(await reasonOf(after, before)).toMatch(/^"UK \+44" moved/);
  const other = page().write('FR +33', 20, 100).write('5550123', 356, 100);
  expect(await reasonOf(before, other)).toMatch(/^Added "FR \+33"/);
});

test('a paragraph that stops wrapping runs off the edge, and is not removed', async () => {
  const lines = ['The night train leaves from', 'platform nine and calls at', 'every small town'];
  const before = lines.reduce((on, text, row) => on.write(text, 200, 200 + 20 * row), page());
  const long = 'The night train leaves from platform';
  expect(await reasonOf(before, page().write(long, 200, 200))).toMatch(
    /^"The night train .*" no longer wraps: it runs off the right edge, which hides "nine and calls/,
  );
  expect(await reasonOf(before, page().write(lines[0], 200, 200))).not.toContain('wraps');
});

test('labels in a script that cannot be read are told together, though they shifted', async () => {
  const [before, after] = [page(), page()];
  for (const [row, label] of ['Title', 'Body text', 'Save it'].entries()) {
    before.write(label, 40, 100 + 80 * row);
    after.write('zqxjkw', 40, 100 + 85.5 * row - (row % 2) / 2).lines.pop();
  }
  expect(await reasonOf(before, after)).toBe(
    '"Title", "Body text" and "Save it" became other text, which may be in another script.',
  );
});

test('a picture that moves up against a bar of its colour is not removed', async () => {
  const draw = (top: number) => {
    const canvas = new Canvas(480, 640, '#cccccc').fill({ x: 0, y: 20, w: 480, h: 60 }, '#ffffff');
    canvas.fill({ x: 180, y: top, w: 120, h: 60 }, '#ffffff');
    canvas.fill({ x: 190, y: top + 15, w: 100, h: 30 }, '#2563eb');
    return canvas.write('Scan to pay', 190, top + 100).write('Twelve euros', 190, top + 140);
  };
  const options = { platform: 'web' as const, ignore: [], files: [] };
  const { changes } = await judge(draw(200).page(), draw(80).page(), options);
  expect(changes.filter(({ kind }) => kind === 'removed' || kind === 'added')).toEqual([]);
  expect(changes).toContainEqual(expect.objectContaining({ distance: { dx: 0, dy: -120 } }));
});

test('a letter that touches a caret is read with its word, and the caret is not', () => {
  const canvas = new Canvas().write('Type here', 40, 100);
  canvas.fill({ x: 38, y: 96, w: 2, h: 22 }, '#2563eb');
  const mark = { x: 48, y: 100, w: 62, h: 14 };
  expect(withEndLetters(canvas.screen().pixels, mark)).toEqual({ ...mark, x: 40, w: 70 });
});
