import { area } from '../boxes.ts';
import { hasTree, matchScreens, type PageScreen } from '../changes/tree/index.ts';
import { findingsOnPhone } from '../phone/defects.ts';
import { hasPhoneTree } from '../phone/exact-text.ts';
import type { Screen } from '../types.ts';
import type { EditText } from './edit-text.ts';
import type { Edited } from './edited.ts';
import { type Finding, isDefect } from './finding.ts';
import { Grid } from './grid.ts';
import { findBareSelects, findBlankFields } from './kinds/blank-fields.ts';
import { findBlockedControls } from './kinds/blocked.ts';
import { findBuriedControls } from './kinds/buried.ts';
import { findClippedText } from './kinds/clipped.ts';
import {
  findCollidingBoxes,
  findIconsOnFields,
  findTextInNeighbours,
  findTextOverBars,
} from './kinds/collisions.ts';
import { findCoveredControls, findCoveredText } from './kinds/covered.ts';
import { findLostCurrentLink } from './kinds/current-link.ts';
import { findCutOff, findWideDialogs } from './kinds/cut-off.ts';
import { findDistorted, findStretchedImages } from './kinds/distorted.ts';
import { findDoubledBars, findDoubledLists } from './kinds/doubled.ts';
import { findDroppedColumns, findOverfullRows } from './kinds/dropped.ts';
import { findEmptied } from './kinds/emptied.ts';
import { findLostHiddenFields } from './kinds/forms.ts';
import { findBlankIcons, findIconless } from './kinds/iconless.ts';
import { findInvisibleText } from './kinds/invisible.ts';
import { findJunkText } from './kinds/junk.ts';
import { findLostCharts } from './kinds/lost-charts.ts';
import { findLostValues } from './kinds/lost-values.ts';
import { findMisadded } from './kinds/misadded.ts';
import { findMisnested } from './kinds/misnested.ts';
import {
  findBrokenImages,
  findFailedRequests,
  findRefusedValues,
  findUnresolved,
} from './kinds/missing.ts';
import { findMissorted } from './kinds/missorted.ts';
import { findOffScreenText } from './kinds/off-screen.ts';
import { findOverlappingText } from './kinds/overlap.ts';
import { findPeepholes } from './kinds/peephole.ts';
import { findCutBadges, findCutCharts, findSunkLogos } from './kinds/pictures.ts';
import { findRepeatedItems, findRepeatedValues } from './kinds/repeated.ts';
import { findRulelessClasses } from './kinds/ruleless.ts';
import { findShiftedHeadings, findShiftedTotals } from './kinds/shifted.ts';
import { findShiftedBoxes } from './kinds/shifted-boxes.ts';
import { findSidebarsOverText } from './kinds/side-bars.ts';
import { findSidewaysScroll } from './kinds/sideways.ts';
import { findSpilledContent } from './kinds/spill.ts';
import { findTrappedDialogs } from './kinds/trapped.ts';
import { findUndrawn } from './kinds/undrawn.ts';
import { findBareSigns, findUnfilled } from './kinds/unfilled.ts';
import { findUnreachable } from './kinds/unreachable.ts';
import { findUnstuck } from './kinds/unstuck.ts';
import { findLostStyles } from './kinds/unstyled.ts';
import {
  findBanishedText,
  findCollapsed,
  findCutAway,
  findTransparentText,
} from './kinds/vanished.ts';
import { Layout } from './layout.ts';
import { surfacesOver } from './paint-order.ts';
import { textRowsOf } from './texts.ts';

/** The rules that compare a page with its before. */
const LOSS_RULES = [
  ...[findEmptied, findCollapsed, findUndrawn, findTransparentText, findBanishedText],
  ...[findDistorted, findPeepholes, findRepeatedValues, findShiftedHeadings, findDoubledBars],
  ...[findSunkLogos, findCutCharts, findCutBadges, findIconless, findDroppedColumns],
  ...[findLostCharts, findRepeatedItems, findBlankIcons, findMissorted, findMisadded],
  ...[findBareSigns, findBlankFields, findBareSelects, findLostCurrentLink],
  ...[findRulelessClasses, findShiftedTotals, findShiftedBoxes, findOverfullRows],
  ...[findLostValues, findSidebarsOverText, findDoubledLists, findCutAway, findCutOff],
  ...[findWideDialogs, findMisnested, findUnfilled],
];

/** What every rule finds on a page, causes before their effects. */
export function findingsOn(screen: Screen, before?: Screen, edit?: EditText): Finding[] {
  if (hasPhoneTree(screen)) return findingsOnPhone(screen, before, edit);
  // The rules below need a page's styles.
  const { page } = screen.signals;
  if (!hasTree(screen) || !page) return [];
  const layout = layoutOf(screen);
  const over = surfacesOver(layout);
  const texts = textRowsOf(layout, over);
  const grid = new Grid(texts.filter(({ box }) => area(box) > 0));

  // Without its styles a page is all defects, and none of them is the one to mend.
  const unstyled = findLostStyles(layout, page, before?.tree);
  if (unstyled.length > 0) return [...unstyled, ...findFailedRequests(page, [])];

  const edited =
    before && hasTree(before) ? editedOf(before, screen, { after: layout, over, edit }) : undefined;
  const images = findBrokenImages(layout, over, page);
  const sideways = findSidewaysScroll(layout, texts);
  const covered = [...findCoveredText(layout, texts, grid), ...findCoveredControls(layout, over)];
  const clipped = findClippedText(layout, texts);
  const unreachable = findUnreachable(layout);
  const overlapping = findOverlappingText(layout, texts, grid);
  const spilled = findSpilledContent(layout, texts);
  /** Marks what lies in an element that is told of already. */
  const besides = (told: Finding[], findings: Finding[]) => {
    const nodes = new Set(told.filter(isDefect).map(({ node }) => node));
    return findings.map((one) => ({
      ...one,
      isEffect: layout.pathFrom(one.node!).some((at) => nodes.has(at)),
    }));
  };
  return [
    ...findFailedRequests(page, images),
    ...images,
    ...findUnresolved(layout),
    ...findRefusedValues(layout),
    ...findTrappedDialogs(layout),
    ...findUnstuck(layout, edit),
    ...(edited ? findLosses(edited, [...clipped, ...unreachable]) : []),
    ...(before && isSamePage(before, screen) ? findLostHiddenFields(layout, before.tree) : []),
    ...findJunkText(layout, texts, edit),
    ...findStretchedImages(layout),
    ...sideways,
    ...covered,
    ...besides(covered, findBuriedControls(layout)),
    ...unreachable,
    ...besides(covered, findBlockedControls(layout, over)),
    ...besides(covered, findInvisibleText(layout, texts, edited)),
    ...overlapping,
    ...findIconsOnFields(layout, over),
    ...besides(overlapping, findTextOverBars(layout, grid)),
    ...besides([...overlapping, ...covered, ...spilled], findTextInNeighbours(layout, texts)),
    ...clipped,
    ...findOffScreenText(layout, texts),
    ...besides([...sideways, ...clipped], spilled),
    ...besides([...sideways, ...spilled], findCollidingBoxes(layout)),
  ];
}

const layoutOf = ({ tree, pixels, signals }: PageScreen): Layout =>
  new Layout(tree, pixels, Boolean(signals.page?.steps?.length));

function isSamePage(before: Screen, after: Screen): boolean {
  const [from, to] = [before, after].map(({ signals }) => URL.parse(signals.page?.url ?? ''));
  return from?.pathname === to?.pathname && from?.hash === to?.hash;
}

/** Nothing if the two screens are of different pages, or are the same. */
function editedOf(
  before: PageScreen,
  after: PageScreen,
  known: Pick<Edited, 'after' | 'over' | 'edit'>,
): Edited | undefined {
  if (!isSamePage(before, after) || Buffer.compare(before.pixels.data, after.pixels.data) === 0)
    return undefined;
  return {
    ...known,
    page: after.signals.page,
    before: layoutOf(before),
    matching: matchScreens(before, after),
    openTags: [before.signals.page?.openTags, after.signals.page?.openTags],
  };
}

/** What only a comparison with the before can tell, but for what `told` has already. */
function findLosses(edited: Edited, told: Finding[]): Finding[] {
  const losses = LOSS_RULES.flatMap((rule) => rule(edited));
  const culprits = new Set(told.filter(isDefect).map(({ culprit }) => culprit));
  const sure = losses.filter(isDefect);
  const isEffect = (loss: Finding) =>
    isDefect(loss)
      ? loss.culprit !== undefined && culprits.has(loss.culprit)
      : loss.kind === 'emptied' &&
        sure.some(({ node = -1 }) => edited.after.holds(loss.node!, node));
  return losses.map((loss) => ({ ...loss, isLoss: true, isEffect: isEffect(loss) }));
}
