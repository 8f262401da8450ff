import { expect, test } from 'vitest';
import { findFlicker } from './flicker.ts';
import { Canvas, judgePages } from './testing/canvas.ts';

const form = (name = 'Name') => new Canvas().write(name, 40, 100).button('Save', 40, 500);
const flickerOf = (...frames: Canvas[]) => findFlicker(frames.map((frame) => frame.page()));

/** A ring of eight dots, of which one is dark. */
function spinner(step: number): Canvas {
  const canvas = form();
  for (let dot = 0; dot < 8; dot++) {
    const [x, y] = [Math.cos, Math.sin].map((f) => Math.round(240 + 14 * f((dot * Math.PI) / 4)));
    canvas.fill({ x, y, w: 5, h: 5 }, dot === step ? '#333333' : '#cccccc');
  }
  return canvas;
}

test('a caret that blinked is no change, and the text beside it still is', async () => {
  const caret = () => form().fill({ x: 74, y: 97, w: 2, h: 20 }, '#2563eb');
  const ignore = flickerOf(form(), caret());
  expect((await judgePages(form(), caret(), { ignore })).verdict).toBe('NO_CHANGE');
  expect((await judgePages(form(), form('Namo'), { ignore })).verdict).toBe('PASS');
});

test('two frames of a spinner cover its whole orbit', async () => {
  const ignore = flickerOf(spinner(0), spinner(1));
  for (let step = 2; step < 8; step++) {
    expect((await judgePages(spinner(0), spinner(step), { ignore })).verdict).toBe('NO_CHANGE');
  }
});

test('a transition, a still screen and a rotation teach nothing', () => {
  expect(flickerOf(form(), form().fill({ x: 0, y: 200, w: 480, h: 200 }, '#dddddd'))).toEqual([]);
  expect(flickerOf(form(), form())).toEqual([]);
  expect(flickerOf(form(), new Canvas(640, 480))).toEqual([]);
});
