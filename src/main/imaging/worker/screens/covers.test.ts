import { expect, test } from 'vitest';
import { findCovers, uncovered, withCovers } from './covers.ts';

const [width, height] = [100, 100];
const tree = { nodes: [{ value: '[secret]', box: { x: 10, y: 10, w: 80, h: 20 } }] };

/** A white screen with dots in the field, at these columns. */
function screen(...dots: number[]) {
  const data = Buffer.alloc(width * height * 4, 255);
  for (const x of dots) data.fill(0, (12 * width + x) * 4, (12 * width + x) * 4 + 3);
  return { data, width, height };
}

test('a bar is lifted for a frame that differs under it only where a caret blinks', async () => {
  const caret = { x: 0.78, y: 0.1, w: 0.05, h: 0.2 };
  const covers = await findCovers({ pixels: screen(20), tree }, [caret]);
  const stored = withCovers(screen(20), covers);
  expect(uncovered(stored, covers, screen(20, 80))).toEqual(screen(20, 80));
  expect(uncovered(stored, covers, screen(21))).toBe(stored);
});
