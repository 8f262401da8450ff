// A phone's tree has its words exactly, in any language, where OCR guesses at English.
import type { Box, TextLine } from '../../../shared/signals.ts';
import { hasStyles, type Tree } from '../../../shared/tree.ts';
import { area, sharedArea } from '../boxes.ts';
import type { Screen } from '../types.ts';

export type PhoneScreen = Screen & { tree: Tree & { styles: [] } };

export const hasPhoneTree = (screen?: Screen): screen is PhoneScreen =>
  screen?.tree !== undefined && !hasStyles(screen.tree);

/** From the top down. */
export const exactLines = ({ runs }: Tree): TextLine[] =>
  runs
    .map(({ text, box }) => ({ text, box, confidence: 1 }))
    .sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);

/** The screen, read from its tree instead of its pixels. */
export function withExactText(screen: PhoneScreen): Screen {
  const lines = exactLines(screen.tree);
  const isIn = (box: Box) => (line: TextLine) =>
    sharedArea(line.box, box) > Math.min(area(line.box), area(box)) / 2;
  return { ...screen, read: (box) => Promise.resolve(box ? lines.filter(isIn(box)) : lines) };
}
