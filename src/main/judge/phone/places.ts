// Whether two trees are of one screen. A phone has no address to tell it.
import type { Tree } from '../../../shared/tree.ts';
import { area } from '../boxes.ts';
import { ownText } from '../page/outline.ts';

/** A dialog's or a menu's window has less than this share of the room of the one behind it. */
const DIALOG = 0.8;
/** Another screen keeps less than this share of the words, such as those of its tab bar. */
const KEPT = 1 / 3;
/** With fewer words, one edit can change them all. */
const FEWEST_WORDS = 3;

export type Move = 'opened' | 'closed' | 'left';

/** What a person reads on a screen, in the tree's order. */
export const wordsOn = ({ nodes }: Tree): string[] => [
  ...new Set(nodes.flatMap((node) => ownText(node) ?? [])),
];

/** Whether a dialog has opened or closed, or the screen was left for another. */
export function moveBetween(before: Tree, after: Tree): Move | undefined {
  const [old, fresh] = [new Set(wordsOn(before)), new Set(wordsOn(after))];
  const kept = [...old].filter((text) => fresh.has(text)).length;
  const [was, now] = [area(before.viewport), area(after.viewport)];
  // Android's tree is that of the window in front.
  if (kept < Math.max(old.size, fresh.size) / 2) {
    if (now < DIALOG * was) return 'opened';
    if (was < DIALOG * now) return 'closed';
  }
  const fewer = Math.min(old.size, fresh.size);
  return fewer >= FEWEST_WORDS && kept < KEPT * fewer ? 'left' : undefined;
}
