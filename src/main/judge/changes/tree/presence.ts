// What came and what went.
import { spanOf } from '../../boxes.ts';
import { coreOf, drawsItself, isPainted } from '../../page/looks.ts';
import { labelOf } from '../../page/names.ts';
import { nounOf } from '../../page/nouns.ts';
import { type Outline, ownText } from '../../page/outline.ts';
import type { Finding, IsVisible, Part } from './finding.ts';
import { groupsOf, type Item, listItems, MOST_QUOTES } from './items.ts';
import type { Fingerprints, Matching } from './matching.ts';
import type { Rewordings } from './texts.ts';

/** Only so much of the other side's new text is searched for a piece of a sentence. */
const LONGEST_SEARCH = 20_000;

/** What was removed and then what was added, with things of one kind in one finding. */
export function describeAddedAndRemoved(
  matching: Matching,
  rewordings: Rewordings,
  isVisible: IsVisible,
): Finding[] {
  const { before, after } = matching;
  const sides = [
    { kind: 'removed', page: before, prints: matching.old, side: 'before', key: 'from' },
    { kind: 'added', page: after, prints: matching.new, side: 'after', key: 'to' },
  ] as const;
  return sides.flatMap(({ kind, page, prints, side, key }, index) => {
    const other = sides[1 - index]!;
    const isThere = searchOf([
      ...other.page.nodes.flatMap(
        (node, at) => (other.prints.partner[at]! < 0 && ownText(node)) || [],
      ),
      ...rewordings.all.map((one) => one[other.key]),
    ]);
    const partAt = (at: number, box = drawnBoxOf(page, at)): Part =>
      side === 'before' ? { was: at, before: box } : { now: at, after: box };

    const items = unpairedElements(page, prints, rewordings.inline[side]).flatMap(
      ({ at, isWrapper }): Item[] => {
        const part = partAt(at);
        if (!isVisible(part)) return [];
        if (isWrapper) return [{ at, part, isWrapper, label: labelOf(page, at) }];
        const worded = [...page.subtree(at)].filter((inner) => ownText(page.node(inner)));
        const lost = worded.filter(
          (inner) => prints.partner[inner]! < 0 && !isThere(ownText(page.node(inner))!),
        );
        if (lost.length === worded.length) return [{ at, part, label: labelOf(page, at) }];
        return lost.length > 0 ? [{ at, part, label: ownText(page.node(lost[0]!)) }] : [];
      },
    );
    for (const one of rewordings.all) {
      const at = side === 'before' ? one.was : one.now;
      const isLone = !one[other.key] && !isThere(one[key]) && isVisible(one);
      if (isLone) items.push({ at, part: partAt(at, one[side]), label: one[key] });
    }
    const hidden = new Set(other.page.tree.hidden.flatMap(({ texts }) => texts));
    const hiddenBefore = new Set(page.tree.hidden.flatMap(({ texts }) => texts));
    const isHidden = ({ at }: Item) =>
      page.texts(at).some((text) => hidden.has(text) && !hiddenBefore.has(text));
    return groupsOf(page, items).map((group): Finding => {
      const labels = group.flatMap(({ label }) => label ?? []).slice(0, MOST_QUOTES);
      const words = labels.length > 0 && { [`text_${side}`]: labels.join(' · ') };
      const verb = kind === 'added' ? 'Added' : 'Removed';
      const note = kind === 'removed' && group.every(isHidden) ? ' (now hidden)' : '';
      const text = `${verb} ${listItems(page, group)}${note}.`;
      return { kind, parts: group.map(({ part }) => part), text, ...words };
    });
  });
}

/** The outermost elements that have no counterpart and draw something. */
function unpairedElements(page: Outline, { partner, letters }: Fingerprints, inline: Set<number>) {
  const lone: Array<{ at: number; isWrapper: boolean }> = [];
  /** How many of an element's letters are on the other side too. */
  const kept = new Int32Array(page.nodes.length);
  for (let at = page.nodes.length - 1; at > 0; at--) {
    kept[page.parent(at)]! += partner[at]! >= 0 ? letters[at]! || 1 : kept[at]!;
  }
  for (let at = 0; at < page.nodes.length; at++) {
    if (partner[at]! >= 0 || inline.has(at)) continue;
    if (kept[at]! > letters[at]! / 2) {
      if (page.node(at).text) lone.push({ at, isWrapper: false });
      else if (isPainted(page.style(at))) lone.push({ at, isWrapper: true });
      continue;
    }
    if (isBareList(page, at)) continue;
    if (page.subtree(at).some((inner) => drawsItself(page, inner))) {
      lone.push({ at: coreOf(page, at), isWrapper: false });
    }
    at = page.ends[at]! - 1;
  }
  return lone;
}

/** It only holds things of one kind, which are what a person misses. */
function isBareList(page: Outline, at: number): boolean {
  const children = page.children(at);
  const kinds = new Set(children.map((child) => nounOf(page, coreOf(page, child))));
  const isBare = !drawsItself(page, at) && /^(?:element|list)$/.test(nounOf(page, at));
  return (
    isBare && children.length > 1 && kinds.size === 1 && !kinds.has('element') && !kinds.has('text')
  );
}

/** Of an element that draws no box, only what it holds shows. */
function drawnBoxOf(page: Outline, at: number) {
  if (isPainted(page.style(at)) || page.node(at).src) return page.shown(at);
  const drawn = page.subtree(at).filter((inner) => drawsItself(page, inner));
  const boxOf = (inner: number) =>
    page.node(inner).text && !isPainted(page.style(inner)) ? page.ink([inner]) : page.shown(inner);
  return spanOf(drawn.map(boxOf).toArray());
}

/** Text that is still on the page, in another element or as a piece of one, did not come or go. */
function searchOf(texts: string[]): (text: string) => boolean {
  const whole = new Set(texts);
  const joined = ` ${texts.join(' ').slice(0, LONGEST_SEARCH)} `;
  return (text) => whole.has(text) || joined.includes(` ${text} `);
}
