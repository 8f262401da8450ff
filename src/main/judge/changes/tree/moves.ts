// Elements that are somewhere else: put there by the edit, or pushed by something that was.
import type { Change } from '../../../../shared/check.ts';
import { quote } from '../../../../shared/text.ts';
import { area, spanOf } from '../../boxes.ts';
import { lowest } from '../../groups.ts';
import { coreOf, drawsItself } from '../../page/looks.ts';
import { labelOf, nameOf, nameOfAll } from '../../page/names.ts';
import { sentence } from '../../words.ts';
import { describeOffset } from '../description.ts';
import { type Finding, type IsVisible, type Part, partOf } from './finding.ts';
import { inOrder, type Matching } from './matching.ts';

type Offset = NonNullable<Change['distance']>;

const LONGEST_QUOTE = 30;
/** A push is told only if this share of what moved went the same way, and by this many pixels. */
const PUSH = { share: 0.6, pixels: 4 };
const MOST_SLIDES = 3;

/** Elements that changed places with their siblings, or went into another parent. */
export function describeReordered(matching: Matching, isVisible: IsVisible): Finding[] {
  const { before, after } = matching;
  const pairedAbove = (page: typeof before, at: number, partner: (at: number) => number) =>
    page.ancestry(page.parent(at)).find((outer) => partner(outer) >= 0) ?? -1;
  const families = Map.groupBy(matching.pairs(), ([, now]) =>
    pairedAbove(after, now, (at) => matching.was(at)),
  );
  families.delete(-1);
  return [...families].flatMap(([parent, pairs]) => {
    const stayed = pairs.filter(
      ([was]) => pairedAbove(before, was, (at) => matching.now(at)) === matching.was(parent),
    );
    const kept = new Set(inOrder(stayed, ([was]) => was));
    const parts = pairs
      .filter(
        (pair) =>
          !kept.has(pair) && matching.new.letters[pair[1]]! > 0 && offsetOf(matching, ...pair),
      )
      .map((pair) => partOf(matching, ...pair))
      .filter((part) => isVisible({ before: part.before }) || isVisible({ after: part.after }));
    const [first] = parts;
    if (!first) return [];
    const distance = offsetOf(matching, first.was, first.now)!;
    const subject = nameOfAll(
      after,
      parts.map(({ now }) => coreOf(after, now)),
    );
    let told = `${subject} moved ${describeOffset(distance)}`;
    if (stayed.some(([, now]) => now === first.now)) {
      const all = stayed.map(([, now]) => coreOf(after, now));
      told =
        parts.length > 1
          ? `${nameOfAll(after, all)} are in another order, ${nameOf(after, all[0]!)} first`
          : `${subject} ${placeAmong(matching, first, stayed)}`;
    }
    const text_after = labelOf(after, first.now);
    return [{ kind: 'moved' as const, parts, text: sentence(told), distance, text_after }];
  });
}

/** All that the causes pushed one way, as one change. Many ways are too many to be worth telling. */
export function describePush(matching: Matching, causes: Finding[]): Finding[] {
  const named = causes.flatMap(({ parts }) => parts.flatMap(({ now }) => now ?? []));
  const isNamed = new Uint8Array(matching.after.nodes.length);
  for (const now of named) isNamed.fill(1, now, matching.after.ends[now]);
  const slides = slidesOf(matching, (now) => !isNamed[now]);
  const largest = lowest(slides, ({ parts }) => -parts.length);
  const all = slides.reduce((sum, { parts }) => sum + parts.length, 0);
  if (!largest || largest.parts.length < PUSH.share * all) return [];
  const { dx, dy } = largest.distance;
  return Math.hypot(dx, dy) < PUSH.pixels ? [] : [describeSlide(matching, largest)];
}

/** What moved, where the tree holds no cause for it. */
export const describeSlides = (matching: Matching, isVisible: IsVisible): Finding[] =>
  slidesOf(matching, () => true)
    .filter(({ parts }) => parts.some(({ after }) => isVisible({ after })))
    .sort((a, b) => b.parts.length - a.parts.length)
    .slice(0, MOST_SLIDES)
    .map((slide) => describeSlide(matching, slide));

/** How far an element went, in whole pixels, if it did. */
export function offsetOf(
  { before, after }: Matching,
  was: number,
  now: number,
): Offset | undefined {
  const [from, to] = [before.onPage(was), after.onPage(now)];
  const [dx, dy] = [Math.round(to.x - from.x) || 0, Math.round(to.y - from.y) || 0];
  return dx === 0 && dy === 0 ? undefined : { dx, dy };
}

export function isResized({ before, after }: Matching, was: number, now: number): boolean {
  const [from, to] = [before.node(was).box, after.node(now).box];
  return Math.abs(from.w - to.w) >= 0.5 || Math.abs(from.h - to.h) >= 0.5;
}

/** Where a reordered element is now. `siblings` are pairs of `was` and `now`, in their new order. */
function placeAmong(
  { after }: Matching,
  { was, now }: Required<Part>,
  siblings: Array<[number, number]>,
) {
  const place = siblings.findIndex(([, sibling]) => sibling === now);
  const previous = siblings[place - 1];
  // The first has nothing to come after, so it is placed before the nearest that it overtook.
  const following = siblings.slice(place + 1, previous ? place + 2 : undefined);
  const overtaken = following.find(([sibling]) => sibling < was);
  const [word, [, neighbour]] = overtaken ? ['before', overtaken] : ['after', previous!];
  const label = labelOf(after, neighbour);
  return `now comes ${word} ${label ? quote(label, LONGEST_QUOTE) : nameOf(after, neighbour)}`;
}

interface Slide {
  distance: Offset;
  parts: Array<Required<Part>>;
}

/** The things that a person sees, grouped by how far they went. */
function slidesOf(matching: Matching, counts: (now: number) => boolean): Slide[] {
  const slides = new Map<string, Slide>();
  for (const [was, now] of matching.pairs()) {
    const distance = offsetOf(matching, was, now);
    if (!distance || !counts(now) || !drawsItself(matching.after, now)) continue;
    const part = partOf(matching, was, now);
    if (area(part.after) === 0) continue;
    const key = `${distance.dx} ${distance.dy}`;
    if (!slides.has(key)) slides.set(key, { distance, parts: [] });
    slides.get(key)!.parts.push(part);
  }
  return [...slides.values()];
}

function describeSlide({ after }: Matching, { distance, parts }: Slide): Finding {
  const first = parts[0]!.now;
  const label = parts
    .values()
    .map(({ now }) => labelOf(after, now))
    .find(Boolean);
  const isOne = after.holds(first, parts.at(-1)!.now);
  const block = label ? `the content from ${quote(label, LONGEST_QUOTE)} on` : 'the content';
  const text = sentence(
    `${isOne ? nameOf(after, first) : block} moved ${describeOffset(distance)}`,
  );
  const span = spanOf(parts.map((part) => part.after));
  return { kind: 'moved', parts: [{ after: span }], text, distance, text_after: label };
}
