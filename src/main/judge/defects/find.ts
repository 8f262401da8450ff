import type { Tree } from '../../../shared/tree.ts';
import { area } from '../boxes.ts';
import type { Screen } from '../types.ts';
import { type Finding, isDefect } from './finding.ts';
import { Grid } from './grid.ts';
import { findClippedText } from './kinds/clipped.ts';
import { findCoveredControls, findCoveredText } from './kinds/covered.ts';
import { findInvisibleText } from './kinds/invisible.ts';
import { findJunkText } from './kinds/junk.ts';
import { findBrokenImages, findFailedRequests } from './kinds/missing.ts';
import { findOffScreenText } from './kinds/off-screen.ts';
import { findOverlappingText } from './kinds/overlap.ts';
import { findSidewaysScroll } from './kinds/sideways.ts';
import { findSpilledContent } from './kinds/spill.ts';
import { findLostStyles } from './kinds/unstyled.ts';
import { Layout } from './layout.ts';
import { surfacesOver } from './paint-order.ts';
import { textRowsOf } from './texts.ts';

/** What every rule finds on a page, causes before their effects. */
export function findingsOn({ tree, pixels, signals: { page } }: Screen, before?: Tree): Finding[] {
  if (!tree || !page) return [];
  const layout = new Layout(tree, pixels);
  const over = surfacesOver(layout);
  const texts = textRowsOf(layout, over);
  const grid = new Grid(texts.filter(({ box }) => area(box) > 0));

  // Without its styles a page is all defects, and none of them is the one to mend.
  const unstyled = findLostStyles(layout, page, before);
  if (unstyled.length > 0) return [...unstyled, ...findFailedRequests(page, [])];

  const images = findBrokenImages(layout, over, page);
  const sideways = findSidewaysScroll(layout, texts);
  const covered = [...findCoveredText(layout, texts, grid), ...findCoveredControls(layout, over)];
  const clipped = findClippedText(layout, texts);
  /** Leaves out what lies in an element that is told of already. */
  const besides = (told: Finding[], findings: Finding[]) => {
    const nodes = new Set(told.filter(isDefect).map(({ node }) => node));
    return findings.filter(({ node }) => !layout.pathFrom(node!).some((at) => nodes.has(at)));
  };
  return [
    ...findFailedRequests(page, images),
    ...images,
    ...findJunkText(layout, texts),
    ...sideways,
    ...covered,
    ...besides(covered, findInvisibleText(layout, texts)),
    ...findOverlappingText(layout, texts, grid),
    ...clipped,
    ...findOffScreenText(layout, texts),
    ...besides([...sideways, ...clipped], findSpilledContent(layout, texts)),
  ];
}
