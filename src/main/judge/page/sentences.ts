// A sentence as it is read, across the links and stressed words in it.
import { gapX, gapY } from '../boxes.ts';
import type { Outline } from './outline.ts';

/** The element, and the inline ones whose words flow on with its own. */
export function sentenceOf(page: Outline, at: number): number[] {
  const flowing = page
    .children(at)
    .filter((child) => page.style(child).display === 'inline' && !page.texts(child).next().done);
  return [at, ...flowing.flatMap((child) => sentenceOf(page, child))];
}

/** The space between two elements is in no run, so their distance tells it. */
export function lineOf(page: Outline, elements: number[]): string {
  const pieces = page.runsOf(elements).map(({ text, box }, at, runs) => {
    const last = runs[at - 1]?.box;
    return last && (gapX(last, box) > box.h / 8 || gapY(last, box) > -box.h / 2)
      ? ` ${text}`
      : text;
  });
  return pieces.join('').replace(/\s+/g, ' ').trim();
}
