import type { Tree } from '../../../shared/tree.ts';
import { area } from '../boxes.ts';
import type { Screen } from '../types.ts';
import type { Finding } from './finding.ts';
import { Grid } from './grid.ts';
import { clippedText } from './kinds/clipped.ts';
import { coveredControls, coveredText } from './kinds/covered.ts';
import { invisibleText } from './kinds/invisible.ts';
import { junkText } from './kinds/junk.ts';
import { brokenImages, failedRequests } from './kinds/missing.ts';
import { overlappingText } from './kinds/overlap.ts';
import { offScreenText, sidewaysScroll } from './kinds/sideways.ts';
import { spilledContent } from './kinds/spill.ts';
import { lostStyles } from './kinds/unstyled.ts';
import { Layout } from './layout.ts';
import { surfacesOver } from './paint-order.ts';
import { textsOf } from './texts.ts';

/** What every rule finds on a page, causes before their effects. */
export function findingsOn({ tree, pixels, signals: { page } }: Screen, before?: Tree): Finding[] {
  if (!tree || !page) return [];
  const layout = new Layout(tree, pixels);
  const over = surfacesOver(layout);
  const texts = textsOf(layout, over);
  const grid = new Grid(texts.filter(({ box }) => area(box) > 0));

  const images = brokenImages(layout, over, page);
  const unstyled = lostStyles(layout, page, before);
  const content = [
    ...unstyled,
    ...failedRequests(page, images),
    ...images,
    ...junkText(layout, texts),
  ];
  // Without its styles a page is all defects, and none of them is the one to mend.
  if (unstyled.length > 0) return content;

  const sideways = sidewaysScroll(layout, texts);
  const wide = sideways.filter(({ severity }) => severity >= 1).map(({ node }) => node!);
  const covered = [...coveredText(layout, texts, grid), ...coveredControls(layout, over)];
  const underCover = new Set(covered.map(({ node }) => node));
  const tooWide = new Set(wide);
  return [
    ...content,
    ...sideways,
    ...covered,
    ...invisibleText(layout, texts).filter(({ node }) => !underCover.has(node)),
    ...overlappingText(layout, texts, grid),
    ...clippedText(layout, texts),
    ...offScreenText(layout, texts),
    ...spilledContent(layout, texts).filter(({ node }) =>
      layout.pathFrom(node!).every((at) => !tooWide.has(at)),
    ),
  ];
}
