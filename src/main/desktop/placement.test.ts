import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../../testing/folder.ts';
import { loadPlacement, savePlacement } from './placement.ts';

const laptop = { x: 0, y: 0, width: 1440, height: 900 };
const monitor = { x: -2560, y: 0, width: 2560, height: 1440 };
const onMonitor = { x: -900, y: 40, width: 400, height: 1200, maximized: false };

test('the window returns to its display, or keeps only its size once that is unplugged', () => {
  const file = path.join(tempFolder(), 'placement.json');
  savePlacement(file, onMonitor);
  expect(loadPlacement(file, [laptop, monitor])).toEqual(onMonitor);
  expect(loadPlacement(file, [laptop])).toEqual({ width: 400, height: 1200, maximized: false });
});

test('a damaged file counts as none', () => {
  const file = path.join(tempFolder(), 'placement.json');
  const first = loadPlacement(file, [laptop]);
  writeFileSync(file, '{"width": -4');
  expect(loadPlacement(file, [laptop])).toEqual(first);
});
