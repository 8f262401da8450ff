// Turns findings about single elements into the changes that a person would name.
import type { Box } from '../../../../shared/signals.ts';
import { area, contains, gapX, gapY, grow, overlaps, sharedArea, union } from '../../boxes.ts';
import { distance } from '../../colour.ts';
import { groupLinked } from '../../groups.ts';
import { holdsAny, type Pair } from './align.ts';
import type { Comparison } from './comparison.ts';
import { isWordy } from './elements.ts';
import { combine, type Finding, isDivider, placeOf } from './finding.ts';

/** Lets each finding take in the smaller ones that lie inside it and that it `explains`. */
export function absorb(findings: Finding[], explains: (outer: Finding, inner: Finding) => boolean) {
  const kept: Finding[] = [];
  for (const inner of findings.toSorted((a, b) => area(placeOf(b)) - area(placeOf(a)))) {
    const side = inner.after ? 'after' : 'before';
    const index = kept.findIndex(
      (outer) =>
        outer[side] && contains(grow(outer[side], 6), inner[side]!) && explains(outer, inner),
    );
    if (index === -1) kept.push(inner);
    else kept[index] = combine([kept[index]!, inner]);
  }
  return kept;
}

/** Joins the parts of one row, one paragraph or one recoloured group. */
export function joinNeighbours(
  comparison: Comparison,
  findings: Finding[],
  kept: Pair[],
): Finding[] {
  const survivors = {
    before: kept.flatMap(({ was }) => (was.type === 'mark' ? was : [])),
    after: kept.flatMap(({ now }) => (now.type === 'mark' ? now : [])),
  };
  const belongTogether = (a: Finding, b: Finding) => {
    if (a.kind === 'text' || b.kind === 'text') return continuesText(a, b);
    if (a.kind !== b.kind || a.kind === 'moved') return false;
    const [p, q] = [placeOf(a), placeOf(b)];
    if (gapY(p, q) > (isDivider(a) || isDivider(b) ? 2 : 1) * comparison.lineHeight) return false;
    if (a.kind === 'changed')
      return gapX(p, q) <= comparison.lineHeight / 2 && gapY(p, q) <= comparison.lineHeight / 2;
    if (a.kind === 'recoloured' && distance(a.colours![1]!, b.colours![1]!) > 24) return false;
    if (a.kind === 'recoloured') return gapX(p, q) <= 2 * comparison.lineHeight;
    // Each button keeps its own name.
    if (isLabelled(a) && isLabelled(b)) return false;
    const both = union([p, q]);
    return !survivors[a.after ? 'after' : 'before'].some((mark) => overlaps(both, mark));
  };
  const joined = groupLinked(findings, belongTogether).map((parts) =>
    combine(parts.toSorted((a, b) => rank(b) - rank(a))),
  );
  // Two small icons need only touch. Larger pictures must have one place.
  const areIcons = (p: Box, q: Box) =>
    !isWordy(p) &&
    !isWordy(q) &&
    sharedArea(p, q) >
      (Math.max(p.h, q.h) <= 2 * comparison.lineHeight ? 0 : Math.max(area(p), area(q)) / 2);
  const isSwap = (a: Finding, b: Finding) =>
    a.kind === 'removed' && b.kind === 'added' && areIcons(a.before!, b.after!);
  return groupLinked(joined, (a, b) => isSwap(a, b) || isSwap(b, a)).map((parts) =>
    parts.length > 1 ? { ...combine(parts), kind: 'changed' } : parts[0]!,
  );
}

/** The part that gives a joined finding its kind: text first, and then the largest. */
const rank = (finding: Finding) => (finding.kind === 'text' ? 1e12 : 0) + area(placeOf(finding));

/** Whether it has a panel with something in it, as a button has. */
export function isLabelled({ was, now }: Finding): boolean {
  const parts = [...was, ...now];
  return parts.some((part) => part.type === 'panel' && holdsAny(part, parts));
}

/** Text that changes may wrap onto another line, or break into phrases at other places. */
function continuesText(a: Finding, b: Finding): boolean {
  const isWords = ({ kind, was, now }: Finding) =>
    ['text', 'added', 'removed'].includes(kind) &&
    [...was, ...now].every(({ type }) => type === 'mark');
  const adjoin = (p?: Box, q?: Box) => {
    if (!p || !q) return false;
    const height = Math.max(p.h, q.h);
    if (gapY(p, q) < 0) return gapX(p, q) <= 1.5 * height;
    const shorter = Math.min(p.h, q.h);
    const isNextLine = gapY(p, q) <= 0.9 * height && height <= 1.5 * shorter;
    const isUnderscoreOrAccent = gapY(p, q) <= height / 4 && shorter <= height / 4;
    return gapX(p, q) < 0 && (isNextLine || isUnderscoreOrAccent);
  };
  return isWords(a) && isWords(b) && (adjoin(a.before, b.before) || adjoin(a.after, b.after));
}
