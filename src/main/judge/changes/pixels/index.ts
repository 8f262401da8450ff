import type { Change, Size } from '../../../../shared/check.ts';
import { plain } from '../../../../shared/text.ts';
import { CHANGE_KINDS } from '../../../../shared/verdicts.ts';
import { area, toRegion } from '../../boxes.ts';
import { hex } from '../../colour.ts';
import type { Difference } from '../../diff/index.ts';
import type { Screen } from '../../types.ts';
import {
  asOneChange,
  type Description,
  fewestBoxes,
  grownPart,
  MOST_CHANGES,
  wordGrowth,
} from '../description.ts';
import { classify } from './classify.ts';
import { type Finding, placeOf } from './finding.ts';
import { isLabelled } from './merge.ts';
import { type Named, nameFindings } from './names.ts';
import { withoutReappeared } from './reappeared.ts';
import { compareElements } from './comparison.ts';
import { wordChanges } from './wording.ts';

const LONGEST_TEXT = 300;

/** Says what changed between two screens that differ. */
export async function describeChanges(
  before: Screen,
  after: Screen,
  difference: Difference,
): Promise<Description> {
  const frame = after.pixels;
  const growth = wordGrowth(before.pixels, frame);
  if (difference.changed.list.length === 0) {
    return asOneChange(grownPart(before.pixels, frame), frame, growth);
  }

  const findings = classify(compareElements(difference));
  if (!findings) {
    const reason = 'Nearly everything differs, so this may be another screen than before.';
    return asOneChange(difference.changed.bounds(), frame, reason);
  }
  findings.sort(
    (a, b) => byKind(a, b) || buttonsFirst(a, b) || area(placeOf(b)) - area(placeOf(a)),
  );
  const listed = findings
    .slice(0, MOST_CHANGES)
    .sort((a, b) => byKind(a, b) || buttonsFirst(a, b) || byPlace(a, b));
  const named = withoutReappeared(await nameFindings(listed, before, after)).sort(byKind);
  const words = wordChanges(named, named.length + findings.length - listed.length, frame);
  return {
    reason: `${words} ${growth}`.trim(),
    regions: fewestBoxes(findings.map(placeOf)).map((box) => toRegion(box, frame)),
    changes: named.map((one) => toChange(one, before.pixels, frame)),
  };
}

const byKind = (a: Finding, b: Finding) =>
  CHANGE_KINDS.indexOf(a.kind) - CHANGE_KINDS.indexOf(b.kind);

/** However much else is gone, a button that is gone gets named. */
const buttonsFirst = (a: Finding, b: Finding) =>
  a.kind === 'removed' ? Number(isLabelled(b)) - Number(isLabelled(a)) : 0;

const byPlace = (a: Finding, b: Finding) =>
  placeOf(a).y - placeOf(b).y || placeOf(a).x - placeOf(b).x;

function toChange(named: Named, before: Size, after: Size): Change {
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
