import type { Change, Size } from '../../../../shared/check.ts';
import { plain } from '../../../../shared/text.ts';
import { CHANGE_KINDS } from '../../../../shared/verdicts.ts';
import { toRegion } from '../../boxes.ts';
import { hex } from '../../colour.ts';
import type { Difference } from '../../diff/index.ts';
import type { Judgement, Screen } from '../../types.ts';
import {
  asOneChange,
  describeGrowth,
  type Description,
  fewestBoxes,
  grownPart,
  MOST_CHANGES,
} from '../description.ts';
import { changesByWords } from './by-words.ts';
import { classify } from './classify.ts';
import { compareElements, type Comparison } from './comparison.ts';
import { withMovedWords, withUnwrapped } from './displaced.ts';
import { type Finding, placeOf } from './finding.ts';
import { haveOneHeading, type Line, linesOf } from './lines.ts';
import { isLabelled } from './merge.ts';
import { type NamedFinding, nameFindings } from './names.ts';
import { withoutReappeared } from './reappeared.ts';
import { findLostMarks, findUnreadableText } from './unreadable.ts';
import { weightOf } from './weight.ts';
import { describeOtherScreen, summariseChanges } from './wording.ts';

const LONGEST_TEXT = 300;

/** When so many marks fade as something is added, that is a spinner or a sheet with its veil. */
const VEILED = 3;

/** Says what changed between two screens that differ, and what text that made unreadable. */
export async function describeChanges(
  before: Screen,
  after: Screen,
  difference: Difference,
): Promise<Description & Partial<Pick<Judgement, 'defects'>>> {
  const frame = after.pixels;
  const growth = describeGrowth(before.pixels, frame);
  if (difference.changed.list.length === 0) {
    return asOneChange(grownPart(before.pixels, frame), frame, growth);
  }

  const comparison = compareElements(difference);
  const { findings, pairs, isUnlike } = classify(comparison);
  const describe = (named: NamedFinding[], total: number, places: Finding[]): Description => {
    const ranked = named.toSorted((a, b) => Number(isAboutWords(b)) - Number(isAboutWords(a)));
    const listed = named.toSorted((a, b) => byKind(a, b) || buttonsFirst(a, b) || byPlace(a, b));
    return {
      reason: `${summariseChanges(ranked, listed, total, frame)} ${growth}`.trim(),
      regions: fewestBoxes(places.map(placeOf)).map((box) => toRegion(box, frame)),
      changes: listed.map((one) => toChange(one, before.pixels, frame)),
    };
  };

  if (isUnlike) {
    const [was, now] = [await linesOf(before, comparison), await linesOf(after, comparison)];
    const byWords = byWeight(changesByWords(was, now, comparison) ?? [], comparison);
    if (byWords.length > 0) {
      return describe(byWords.slice(0, MOST_CHANGES), byWords.length, [...byWords, ...findings]);
    }
    if (!haveOneHeading(was, now)) {
      const textsOf = (lines: Line[]) => lines.flatMap(({ texts }) => texts);
      return asOneChange(
        difference.changed.bounds(),
        frame,
        describeOtherScreen(textsOf(was), textsOf(now)),
      );
    }
  }

  const ranked = byWeight(findings, comparison);
  const first = ranked.slice(0, MOST_CHANGES);
  const read = withoutReappeared(await nameFindings(first, before, after));
  const named = withUnwrapped(withMovedWords(read), comparison);
  const lost = findLostMarks(pairs, after);
  const isVeiled = lost.length >= VEILED && findings.some(({ kind }) => kind === 'added');
  return {
    ...describe(named, named.length + ranked.length - first.length, ranked),
    defects: isVeiled ? [] : await findUnreadableText(lost, before, after),
  };
}

/**
 * The weightiest first. However much else changed, a button that is gone gets named, and so does
 * the weightiest of each kind. Other moves follow from the rest, and come last.
 */
function byWeight<One extends Finding>(findings: One[], comparison: Comparison): One[] {
  const weights = new Map(findings.map((one) => [one, weightOf(comparison, one)]));
  const ranked = findings.toSorted((a, b) => weights.get(b)! - weights.get(a)!);
  const leaders = CHANGE_KINDS.map((kind) => ranked.find((one) => one.kind === kind));
  const tier = (one: One) => {
    if (one.kind === 'removed' && isLabelled(one)) return 0;
    if (leaders.includes(one)) return 1;
    return one.kind === 'moved' ? 3 : 2;
  };
  return ranked.sort((a, b) => tier(a) - tier(b));
}

/** One digit is few pixels, but says more than a new shade does. */
const isAboutWords = ({ kind, textBefore, textAfter }: NamedFinding) =>
  ['removed', 'added', 'text'].includes(kind) && textBefore.length + textAfter.length > 0;

const byKind = (a: Finding, b: Finding) =>
  CHANGE_KINDS.indexOf(a.kind) - CHANGE_KINDS.indexOf(b.kind);

const buttonsFirst = (a: Finding, b: Finding) =>
  a.kind === 'removed' ? Number(isLabelled(b)) - Number(isLabelled(a)) : 0;

const byPlace = (a: Finding, b: Finding) =>
  placeOf(a).y - placeOf(b).y || placeOf(a).x - placeOf(b).x;

function toChange(named: NamedFinding, before: Size, after: Size): Change {
  const { kind, textBefore, textAfter, offset, colours } = named;
  const was = kind !== 'moved' && named.after && named.before;
  const join = (texts: string[]) => plain(texts.join(kind === 'text' ? ' ' : ' · '), LONGEST_TEXT);
  return {
    kind,
    region: toRegion(placeOf(named), kind === 'removed' ? before : after),
    ...(was && { region_before: toRegion(was, before) }),
    ...(textBefore.length > 0 && { text_before: join(textBefore) }),
    ...(textAfter.length > 0 && { text_after: join(textAfter) }),
    ...(offset && { distance: offset }),
    ...(colours && { colour_before: hex(colours[0]!), colour_after: hex(colours[1]!) }),
  };
}
