// Says what an edit did to a screen, from its trees. It lists causes, and sums up their effects.
import type { Change, Size } from '../../../../shared/check.ts';
import type { Box } from '../../../../shared/signals.ts';
import { count, plain } from '../../../../shared/text.ts';
import { hasStyles, type Tree } from '../../../../shared/tree.ts';
import { area, spanOf, toRegion } from '../../boxes.ts';
import type { Difference } from '../../diff/index.ts';
import { interleave } from '../../groups.ts';
import { Outline } from '../../page/outline.ts';
import type { Screen } from '../../types.ts';
import {
  describeGrowth,
  type Description,
  fewestBoxes,
  grownPart,
  MOST_CHANGES,
} from '../description.ts';
import type { Finding, IsVisible, Part } from './finding.ts';
import { matchTrees } from './match.ts';
import type { Matching } from './matching.ts';
import { describeRemeasured, describeRepainted } from './measured.ts';
import { describePush, describeReordered, describeSlides } from './moves.ts';
import { describeAddedAndRemoved } from './presence.ts';
import { describeRemainder } from './remainder.ts';
import { describeFonts, describeResized } from './resized.ts';
import { findRestyled } from './restyled.ts';
import { describeStates } from './states.ts';
import { describeStyles } from './styles.ts';
import { became, describeTexts, findRewordings } from './texts.ts';
import { visibilityIn } from './visibility.ts';
import { describeWrappers } from './wrappers.ts';

const MOST_SENTENCES = 5;
const MOST_PARTS = 12;
const LONGEST_TEXT = 160;

export type PageScreen = Screen & { tree: Tree };

export const hasTree = (screen: Screen): screen is PageScreen => screen.tree !== undefined;

/** Kept, because both the changes and the defects of a page need its matching. */
const matchings = new WeakMap<Tree, Matching>();

export function matchScreens(before: PageScreen, after: PageScreen): Matching {
  const known = matchings.get(after.tree);
  if (known?.before.tree === before.tree) return known;
  const matching = matchTrees(
    new Outline(before.tree, before.pixels),
    new Outline(after.tree, after.pixels),
  );
  matchings.set(after.tree, matching);
  return matching;
}

/** Says what changed between two pages that differ in their pixels, their size or their title. */
export function describeTrees(
  before: PageScreen,
  after: PageScreen,
  difference: Difference,
): Description {
  const { findings, push } = findChanges(matchScreens(before, after), difference);
  const title = describeTitle(before.tree, after.tree);
  const growth = describeGrowth(before.pixels, after.pixels);
  if (findings.length === 0 && (growth || title.length === 0)) {
    const isSeen = difference.changed.list.length > 0;
    const box = isSeen ? difference.changed.bounds() : grownPart(before.pixels, after.pixels);
    findings.push({
      kind: 'changed',
      parts: [{ after: box }],
      text: growth || `The ${hasStyles(after.tree) ? 'page' : 'screen'} looks different.`,
    });
  }

  // One change of each kind is told before a second of any kind.
  const byKind = [...Map.groupBy(findings, ({ kind }) => kind).values()];
  const told = new Set(interleave(byKind).slice(0, MOST_SENTENCES));
  const [said, unsaid] = [
    findings.filter((one) => told.has(one)),
    findings.filter((one) => !told.has(one)),
  ];
  const effects = findings.length < MOST_SENTENCES ? push : [];
  const sentences = [...said, ...title, ...effects].map(({ text }) => text);
  if (unsaid.length > 0) sentences.push(`And ${count(unsaid.length, 'more change')}.`);

  const all = [...said, ...title, ...unsaid, ...push];
  const boxes = all.flatMap(({ parts }) => parts.map(placeOf)).filter((box) => area(box) > 0);
  return {
    reason: sentences.join(' '),
    regions: fewestBoxes(boxes).map((box) => toRegion(box, after.pixels)),
    changes: all.slice(0, MOST_CHANGES).map((one) => toChange(one, before.pixels, after.pixels)),
  };
}

/** What differs between the trees and passes `isVisible`: what went, then what came, then the rest. */
export function findCauses(matching: Matching, isVisible: IsVisible): Finding[] {
  const rewordings = findRewordings(matching);
  const causes = [
    ...describeFonts(matching, isVisible),
    ...describeAddedAndRemoved(matching, rewordings, isVisible),
    ...describeTexts(matching, rewordings.all, isVisible),
    ...describeStates(matching, isVisible),
    ...describeStyles(matching, findRestyled(matching, rewordings.inline.after, isVisible)),
    ...(hasStyles(matching.after.tree) ? describeWrappers(matching, isVisible) : []),
    ...describeReordered(matching, isVisible),
  ];
  return [...causes, ...describeResized(matching, causes, isVisible)];
}

function findChanges(matching: Matching, difference: Difference) {
  const isVisible = visibilityIn(difference);
  const causes = findCauses(matching, isVisible);
  if (!hasStyles(matching.after.tree)) {
    const resized = causes.length === 0 ? describeRemeasured(matching, isVisible) : [];
    causes.push(...resized, ...describeRepainted(matching, causes, difference, isVisible));
  }
  const told = causes.length > 0 ? causes : describeSlides(matching, isVisible);
  const findings = [...told, ...describeRemainder(matching, told, difference)];
  return { findings, push: causes.length > 0 ? describePush(matching, causes) : [] };
}

function describeTitle({ title: from }: Tree, { title: to }: Tree): Finding[] {
  const text = `The tab's title ${became(from, to)}.`;
  return from === to ? [] : [{ kind: 'text', parts: [], text, text_before: from, text_after: to }];
}

function toChange(
  { parts, text_before, text_after, ...rest }: Finding,
  before: Size,
  after: Size,
): Change {
  const regionsOf = (ones: Part[]) => {
    const was = spanOf(ones.flatMap((one) => one.before ?? []));
    if (rest.kind === 'removed') return { region: toRegion(was, before) };
    const region = toRegion(spanOf(ones.map(placeOf)), after);
    return area(was) > 0 ? { region, region_before: toRegion(was, before) } : { region };
  };
  return {
    ...rest,
    ...regionsOf(parts),
    ...(text_before && { text_before: plain(text_before, LONGEST_TEXT) }),
    ...(text_after && { text_after: plain(text_after, LONGEST_TEXT) }),
    ...(parts.length > 1 && {
      count: parts.length,
      parts: parts.slice(0, MOST_PARTS).map((part) => regionsOf([part])),
    }),
  };
}

/** Where it is, or where it was if nothing of it shows now. */
const placeOf = ({ before, after }: Part): Box =>
  after && area(after) > 0 ? after : (before ?? after!);
