// Pairs the children of two elements that are known to be the same one.
import { isRow } from '../../page/looks.ts';
import type { Outline } from '../../page/outline.ts';
import { type Fingerprints, inOrder, type Matching } from './matching.ts';

/** Elements of one tree, and what to know each by. One without a key is left alone. */
type Keyed = [elements: number[], key: (at: number) => unknown];

/** Beyond this many possible pairs in one gap, order alone decides, so that time stays linear. */
const MOST_PAIRS = 900;
/** The start of a text tells enough of it. */
const MOST_WORDS = 24;
/** How deep an element is sought in a new wrapper, or out of an old one. */
const WRAPPER_DEPTH = 2;

/** The evidence that two elements are the same one. The tag and any one of the rest are enough. */
const EVIDENCE = {
  tag: 1,
  shape: 2,
  classes: 2,
  child: 2,
  onlyOfItsTag: 2,
  allWords: 4,
  enough: 2.8,
};

export function matchChildren(matching: Matching, was: number, now: number): void {
  const { before, after, old } = matching;
  const [olds, news] = [before.children(was), after.children(now)];
  if (olds.every((at) => matching.now(at) >= 0) || news.every((at) => matching.was(at) >= 0))
    return;

  // A cell is known by its column, whatever the one beside it used to say.
  if (isRow(before.node(was)) && olds.length === news.length) {
    olds.forEach((child, column) => matching.pair(child, news[column]!));
  }
  const oldContent = (at: number) => old.content[at];
  const newContent = (at: number) => matching.new.content[at];
  const byContent = (a: number[], b: number[]) =>
    pairInTurn(matching, [a, oldContent], [b, newContent]);
  pairUnique(matching, [olds, oldContent], [news, newContent]);
  for (const [a, b] of unpairedRunsOf(matching, was, now)) {
    pairEnds(matching, a, b);
    byContent(a, b);
    byContent(a, within(after, matching.new, b));
    byContent(within(before, old, a), b);
  }
  for (const [a, b] of unpairedRunsOf(matching, was, now)) {
    pairAlike(matching, unclaimed(before, old, a), unclaimed(after, matching.new, b));
  }
}

/** Pairs the elements whose key occurs once on each side. */
export function pairUnique(matching: Matching, olds: Keyed, news: Keyed): void {
  const candidates = Map.groupBy(...news);
  for (const [key, [was, twin]] of Map.groupBy(...olds)) {
    const [now, rival] = candidates.get(key) ?? [];
    const isUnique = twin === undefined && rival === undefined;
    if (key !== undefined && now !== undefined && isUnique) matching.pair(was!, now);
  }
}

/** Pairs the first free element that has a key with the first on the other side, and so on. */
function pairInTurn(matching: Matching, [olds, oldKey]: Keyed, [news, newKey]: Keyed): void {
  const waiting = Map.groupBy(news.filter((now) => matching.was(now) < 0).reverse(), newKey);
  for (const was of olds) {
    const now = matching.now(was) < 0 ? waiting.get(oldKey(was))?.pop() : undefined;
    if (now !== undefined) matching.pair(was, now);
  }
}

/** Pairs what is the same at the start and at the end, which leaves an insertion in one piece. */
function pairEnds(matching: Matching, olds: number[], news: number[]): void {
  const length = Math.min(olds.length, news.length);
  const pairAt = (index: number) => {
    const [was, now] = [olds.at(index)!, news.at(index)!];
    const isSame = matching.haveSameContent(was, now);
    if (isSame) matching.pair(was, now);
    return isSame;
  };
  let start = 0;
  while (start < length && pairAt(start)) start++;
  for (let end = 1; end <= length - start && pairAt(-end);) end++;
}

/** The free children between each two that are paired and in order, where both sides have some. */
function unpairedRunsOf(matching: Matching, was: number, now: number): Array<[number[], number[]]> {
  const { before, after } = matching;
  const stayed = after.children(now).filter((child) => {
    return matching.was(child) >= 0 && before.parent(matching.was(child)) === was;
  });
  const anchors = inOrder(stayed, (child) => matching.was(child));
  const split = (children: number[], marks: number[], { partner }: Fingerprints) => {
    let passed = 0;
    return Map.groupBy(
      children.filter((child) => partner[child]! < 0),
      (child) => {
        while (marks[passed]! < child) passed++;
        return passed;
      },
    );
  };
  const news = split(after.children(now), anchors, matching.new);
  const olds = split(
    before.children(was),
    anchors.map((post) => matching.was(post)),
    matching.old,
  );
  return [...olds].flatMap(([gap, a]) => (news.has(gap) ? [[a, news.get(gap)!]] : []));
}

/** What free wrappers hold, if it has any words or pictures to be known by. */
function within(
  page: Outline,
  prints: Fingerprints,
  wrappers: number[],
  depth = WRAPPER_DEPTH,
): number[] {
  if (depth === 0) return [];
  const inner = wrappers
    .flatMap((wrapper) => (prints.partner[wrapper]! < 0 ? page.children(wrapper) : []))
    .filter((at) => prints.letters[at]! > 0);
  return [...inner, ...within(page, prints, inner, depth - 1)];
}

/** Leaves out the elements that are paired, and the wrappers of paired ones. */
const unclaimed = (
  page: Outline,
  { partner, letters }: Fingerprints,
  elements: number[],
): number[] =>
  elements.filter((at) => {
    const children = page.children(at);
    const isWrapper = children.length === 1 && partner[children[0]!]! >= 0 && letters[at]! > 0;
    return partner[at]! < 0 && (!isWrapper || page.node(at).text !== undefined);
  });

function pairAlike(matching: Matching, olds: number[], news: number[]): void {
  const { before, after, old } = matching;
  if (olds.length * news.length > MOST_PAIRS) {
    return pairInTurn(
      matching,
      [olds, (at) => old.shape[at]],
      [news, (at) => matching.new.shape[at]],
    );
  }
  const [as, bs] = [traitsOf(before, old, olds), traitsOf(after, matching.new, news)];
  const pairs = as.flatMap((a, first) => {
    const heirs = new Set(
      before
        .children(a.at)
        .filter((child) => matching.now(child) >= 0)
        .map((child) => after.parent(matching.now(child))),
    );
    return bs.map((b, second) => {
      const shared = [...a.words].filter((word) => b.words.has(word)).length;
      const inTag =
        EVIDENCE.tag +
        (a.shape === b.shape ? EVIDENCE.shape : 0) +
        (a.classes !== undefined && a.classes === b.classes ? EVIDENCE.classes : 0) +
        (heirs.has(b.at) ? EVIDENCE.child : 0) +
        (a.isOnly && b.isOnly ? EVIDENCE.onlyOfItsTag : 0);
      const inWords = (EVIDENCE.allWords * 2 * shared) / (a.words.size + b.words.size || 1);
      const score = (a.tag === b.tag ? inTag : 0) + inWords;
      return { was: a.at, now: b.at, score, apart: Math.abs(first - second) };
    });
  });
  const likely = pairs.filter(({ score }) => score >= EVIDENCE.enough);
  likely.sort((a, b) => b.score - a.score || a.apart - b.apart);
  for (const { was, now } of likely) matching.pair(was, now);
}

function traitsOf(page: Outline, prints: Fingerprints, elements: number[]) {
  const byTag = Map.groupBy(elements, (at) => page.node(at).tag);
  return elements.map((at) => {
    const { tag, classes } = page.node(at);
    const words = page.texts(at).flatMap((text) => text.toLowerCase().split(' ', MOST_WORDS));
    const isOnly = byTag.get(tag)!.length === 1 && tag !== 'div' && tag !== 'span';
    return {
      at,
      tag,
      classes,
      isOnly,
      shape: prints.shape[at],
      words: new Set(words.take(MOST_WORDS)),
    };
  });
}
