import type { Tree } from '../../../shared/tree.ts';
import { area } from '../boxes.ts';
import type { Screen } from '../types.ts';
import { type Finding, isDefect } from './finding.ts';
import { Grid } from './grid.ts';
import { clippedText } from './kinds/clipped.ts';
import { coveredControls, coveredText } from './kinds/covered.ts';
import { invisibleText } from './kinds/invisible.ts';
import { junkText } from './kinds/junk.ts';
import { brokenImages, failedRequests } from './kinds/missing.ts';
import { offScreenText } from './kinds/off-screen.ts';
import { overlappingText } from './kinds/overlap.ts';
import { sidewaysScroll } from './kinds/sideways.ts';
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

  // Without its styles a page is all defects, and none of them is the one to mend.
  const unstyled = lostStyles(layout, page, before);
  if (unstyled.length > 0) return [...unstyled, ...failedRequests(page, [])];

  const images = brokenImages(layout, over, page);
  const sideways = sidewaysScroll(layout, texts);
  const covered = [...coveredText(layout, texts, grid), ...coveredControls(layout, over)];
  const clipped = clippedText(layout, texts);
  /** Leaves out what lies in an element that is told of already. */
  const besides = (told: Finding[], findings: Finding[]) => {
    const nodes = new Set(told.filter(isDefect).map(({ node }) => node));
    return findings.filter(({ node }) => !layout.pathFrom(node!).some((at) => nodes.has(at)));
  };
  return [
    ...failedRequests(page, images),
    ...images,
    ...junkText(layout, texts),
    ...sideways,
    ...covered,
    ...besides(covered, invisibleText(layout, texts)),
    ...overlappingText(layout, texts, grid),
    ...clipped,
    ...offScreenText(layout, texts),
    ...besides([...sideways, ...clipped], spilledContent(layout, texts)),
  ];
}
