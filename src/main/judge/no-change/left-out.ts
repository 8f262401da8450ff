// What a page would show earlier, later or further down, which its picture leaves out.
import type { Tree } from '../../../shared/tree.ts';
import { bottom } from '../boxes.ts';
import type { Screen } from '../types.ts';
import { withStep } from './cause.ts';

/** In windows. A page that is designed with empty space has less of it in one piece. */
const LONG_VOID = 1.5;

/** Advice for each such part, in which an edit that changed nothing may be. */
export function adviseOnLeftOut({ signals: { page }, tree }: Screen & { tree: Tree }): string[] {
  const seconds = (ms: number) => `${Math.round(ms / 100) / 10} s`;
  return [
    page?.splashMs &&
      `The page starts with a splash screen of ${seconds(page.splashMs)}, which ${withStep('wait css=body')} show.`,
    page?.heldMs &&
      `The page has set a timer of ${seconds(page.heldMs)}, which only a step "wait NAME" waits for.`,
    longestVoid(tree) > tree.viewport.h * LONG_VOID &&
      'A long stretch of the page is empty, as in a list that draws only the rows in sight; its later rows were not seen.',
  ].filter((advice) => typeof advice === 'string');
}

/** The tallest stretch with neither text nor a picture. */
function longestVoid({ runs, nodes, extent }: Tree): number {
  const pictures = nodes.filter(({ src, tag }) => src ?? tag === 'canvas');
  let [longest, reached] = [0, 0];
  for (const box of [...runs, ...pictures].map(({ box }) => box).sort((a, b) => a.y - b.y)) {
    longest = Math.max(longest, box.y - reached);
    reached = Math.max(reached, bottom(box));
  }
  return Math.max(longest, bottom(extent) - reached);
}
