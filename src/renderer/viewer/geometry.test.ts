import { expect, test } from 'vitest';
import { aimAt, homeAim, splitStage } from './geometry.ts';

const phone = { width: 1206, height: 2622 };
const page = { width: 1280, height: 800 };
const longPage = { width: 1280, height: 12_000 };
const sidePanel = { width: 380, height: 600 };
const desktop = { width: 1200, height: 700 };

test('a phone opens whole, and a small picture is not enlarged', () => {
  expect(homeAim(phone, desktop).scale * phone.height).toBeLessThan(desktop.height);
  expect(homeAim({ width: 64, height: 64 }, desktop).scale).toBe(1);
});

test('a long page opens at the width of the pane, at its change or else its top', () => {
  const change = { left: 0, top: 9000, width: 100, height: 40 };
  expect(homeAim(longPage, desktop).scale * longPage.width).toBeGreaterThan(1100);
  expect(homeAim(longPage, desktop).y).toBe(0);
  expect(homeAim(longPage, desktop, change).y).toBe(9020);
});

test('wide pages stack in a side panel, however long, while phones stay side by side', () => {
  const stacked = [page, phone, longPage].map((frame) => splitStage(frame, sidePanel).stacked);
  expect(stacked).toEqual([true, false, true]);
});

test('a one-pixel change keeps its surroundings, and a change of everything shows the whole', () => {
  expect(aimAt({ left: 9, top: 9, width: 1, height: 1 }, page, desktop).scale).toBe(4);
  expect(aimAt({ left: 0, top: 0, ...page }, page, desktop)).toEqual(homeAim(page, desktop));
});
