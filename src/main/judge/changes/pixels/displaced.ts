// Text that is still there, though not where its shapes were.
import { gapX, gapY, right } from '../../boxes.ts';
import { groupLinked } from '../../groups.ts';
import { wordsOf } from '../../words.ts';
import type { Comparison } from './comparison.ts';
import type { NamedFinding } from './names.ts';

const sortedWords = (texts: string[]) => texts.flatMap(wordsOf).sort().join(' ');

/** Words that left a line and stand alone elsewhere, or the other way about, have moved. */
export function withMovedWords(changes: NamedFinding[]): NamedFinding[] {
  for (const line of changes.filter(({ kind }) => kind === 'text')) {
    const part = changes.find(
      ({ kind, textBefore, textAfter }) =>
        (kind === 'added' || kind === 'removed') &&
        sortedWords([...textBefore, ...textAfter]) !== '' &&
        sortedWords([...line.textBefore, ...textBefore]) ===
          sortedWords([...line.textAfter, ...textAfter]),
    );
    if (!part) continue;
    const move: NamedFinding = {
      ...part,
      kind: 'moved',
      before: part.before ?? line.before,
      after: part.after ?? line.after,
      textBefore: [],
      textAfter: [...part.textBefore, ...part.textAfter],
    };
    const rest = changes.filter((other) => other !== line && other !== part);
    return [...withMovedWords(rest), move];
  }
  return changes;
}

/** When a paragraph stops wrapping, its other lines are not removed, but beyond the right edge. */
export function withUnwrapped(
  changes: NamedFinding[],
  { after: frame, lineHeight }: Comparison,
): NamedFinding[] {
  const reachesEdge = ({ after: box }: NamedFinding) =>
    changes.some(
      ({ after: next }) =>
        next &&
        gapY(box!, next) < 0 &&
        gapX(box!, next) <= lineHeight &&
        right(next) >= frame.width - 2,
    );
  for (const cut of changes.filter((one) => one.kind === 'text' && reachesEdge(one))) {
    const was = cut.textBefore.join(' ').split(' ');
    // The edge may go through the last word.
    const kept = cut.textAfter.join(' ').split(' ').slice(0, -1);
    const isStart = kept.length > 1 && kept.every((word, at) => word === was[at]);
    if (!isStart || cut.textBefore.length <= cut.textAfter.length) continue;
    const textHidden = [was.slice(kept.length + 1).join(' ')];
    const long: NamedFinding = { ...cut, kind: 'changed', textBefore: [], textHidden };
    return changes.map((one) => (one === cut ? long : one));
  }
  const long = changes.find(
    (one) => one.kind === 'changed' && one.textAfter.length > 0 && one.after && reachesEdge(one),
  );
  if (!long) return changes;
  const isLines = ({ kind, was, textBefore }: NamedFinding) =>
    kind === 'removed' && textBefore.length > 0 && was.every(({ type }) => type === 'mark');
  const adjoin = (a: NamedFinding, b: NamedFinding) => {
    const [p, q] = [a.before ?? a.after!, b.before ?? b.after!];
    return gapY(p, q) <= lineHeight && gapX(p, q) < 0;
  };
  const paragraphs = groupLinked([long, ...changes.filter(isLines)], adjoin);
  const lost = paragraphs.find((group) => group.includes(long))!.filter((one) => one !== long);
  if (lost.length === 0) return changes;
  const textHidden = lost
    .toSorted((a, b) => a.before!.y - b.before!.y)
    .flatMap(({ textBefore }) => textBefore);
  return changes
    .filter((one) => !lost.includes(one))
    .map((one) => (one === long ? { ...long, textHidden } : one));
}
