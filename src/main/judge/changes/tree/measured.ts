// What a tree without styles cannot say, measured instead: colours from the pixels, sizes from the boxes.
import type { Box } from '../../../../shared/signals.ts';
import { area, bottom, right } from '../../boxes.ts';
import { type Colour, commonest, distance, hex, type PackedPixels } from '../../colour.ts';
import type { Difference } from '../../diff/index.ts';
import { drawsItself } from '../../page/looks.ts';
import { ownText } from '../../page/outline.ts';
import { sentence } from '../../words.ts';
import { type Finding, type IsVisible, type Part, partOf, subjectOfParts } from './finding.ts';
import type { Matching } from './matching.ts';

const MAX_SAMPLES = 4000;
/** With less of its commonest colour, a box holds a picture. */
const PLAIN_GROUND = 0.5;
/** Ink, unlike the soft edges of its letters, is this share of the farthest distance from the ground. */
const SOLID_INK = 0.8;
/** The same letters ink about as much of their box in any colour. Otherwise something lies over them. */
const SAME_INK = 0.25;
/** In any channel. Thin strokes never quite reach their colour. */
const DIFFERS = { background: 6, text: 32 };
/** More new colours than this, beside things that came or went, are the veil of a sheet. */
const MOST_BESIDE_CAUSES = 2;
/** In points. Less is rounding. */
const RESIZED = 2;

type Paint = keyof typeof DIFFERS;

/** Elements whose ground or letters have another colour. */
export function describeRepainted(
  matching: Matching,
  causes: Finding[],
  difference: Difference,
  isVisible: IsVisible,
): Finding[] {
  const { before, after } = matching;
  const found: Array<Required<Part> & { paint: Paint; from: Colour; to: Colour }> = [];
  for (const [was, now] of matching.pairs()) {
    const part = partOf(matching, was, now);
    if (area(part.before) === 0 || area(part.after) === 0 || !isVisible(part)) continue;
    const [old, fresh] = [
      paintIn(difference.before, part.before),
      paintIn(difference.after, part.after),
    ];
    // Other letters have other strokes, and so seem lighter or darker.
    const words = ownText(before.node(was));
    const isAsInked = old && fresh && Math.abs(old.inked - fresh.inked) <= SAME_INK * old.inked;
    const hasWords = isAsInked && words !== undefined && words === ownText(after.node(now));
    for (const paint of hasWords ? (['background', 'text'] as const) : (['background'] as const)) {
      const [from, to] = [old?.[paint], fresh?.[paint]];
      if (from === undefined || to === undefined || distance(from, to) <= DIFFERS[paint]) continue;
      const isInherited = found.some(
        (outer) => outer.paint === paint && outer.to === to && after.holds(outer.now, now),
      );
      if (!isInherited) found.push({ ...part, paint, from, to });
    }
  }
  const groups = [
    ...Map.groupBy(found, ({ paint, from, to }) => `${paint} ${from} ${to}`).values(),
  ];
  const hasOverlay = causes.some(({ kind }) => kind === 'added' || kind === 'removed');
  if (hasOverlay && groups.length > MOST_BESIDE_CAUSES) return [];
  return groups.map((parts) => {
    const [colour_before, colour_after] = [hex(parts[0]!.from), hex(parts[0]!.to)];
    const what = parts[0]!.paint === 'text' ? 'text colour' : 'background';
    const text = `The ${what} of ${subjectOfParts(matching, parts)} went from ${colour_before} to ${colour_after}.`;
    return { kind: 'recoloured', parts, text, colour_before, colour_after };
  });
}

/** Elements that say the same in a box of another size. The outermost stands for what it holds. */
export function describeRemeasured(matching: Matching, isVisible: IsVisible): Finding[] {
  const { after } = matching;
  const least = RESIZED * after.tree.scale;
  const parts: Array<Required<Part>> = [];
  for (const [was, now] of matching.pairs()) {
    const part = partOf(matching, was, now);
    const by = Math.max(
      Math.abs(part.after.w - part.before.w),
      Math.abs(part.after.h - part.before.h),
    );
    const isInner = parts.length > 0 && after.holds(parts.at(-1)!.now, now);
    if (by >= least && !isInner && drawsItself(after, now) && isVisible(part)) parts.push(part);
  }
  const sizeOf = ({ w, h }: Box) => `${Math.round(w)}x${Math.round(h)}`;
  const told = (part: Required<Part>) =>
    `went from ${sizeOf(part.before)} to ${sizeOf(part.after)} px`;
  return [...Map.groupBy(parts, told)].map(([words, alike]) => ({
    kind: 'changed',
    parts: alike,
    text: sentence(`${subjectOfParts(matching, alike)} ${words}`),
  }));
}

function paintIn({ colours, width }: PackedPixels, box: Box) {
  const step = Math.ceil(Math.sqrt(area(box) / MAX_SAMPLES));
  const samples: Colour[] = [];
  for (let y = Math.ceil(box.y); y < bottom(box); y += step) {
    for (let x = Math.ceil(box.x); x < right(box); x += step) samples.push(colours[y * width + x]!);
  }
  const { value: background, share } = commonest(samples);
  if (share < PLAIN_GROUND) return undefined;
  const farthest = Math.max(...samples.map((colour) => distance(colour, background)));
  const ink = samples.filter((colour) => distance(colour, background) >= SOLID_INK * farthest);
  const text = farthest > DIFFERS.text ? commonest(ink).value : undefined;
  return { background, text, inked: ink.length / samples.length };
}
