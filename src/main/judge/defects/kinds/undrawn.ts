// Charts and icons that keep their place and draw nothing in it.
import type { Box } from '../../../../shared/signals.ts';
import { count } from '../../../../shared/text.ts';
import { area, clip, grow, union } from '../../boxes.ts';
import { chroma, colourAt, commonest, distance } from '../../colour.ts';
import { isPainted, LARGEST_ICON } from '../../page/looks.ts';
import type { Pixels } from '../../types.ts';
import { type Edited, roomOf, whoIs } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';
import { isAnimated, isOutOfFlow } from '../harmless.ts';
import { coloursIn, isPlain } from '../ink.ts';

/** A chart has lost its data when no more than this share of its marks is left, as in a legend. */
const LEFT = 0.1;
/** So many points along each side of a canvas meet even a thin line many times. */
const SAMPLES = 150;
const FAINT = 24;
/** A theme's greys are often tinted, as slate is. */
const TINT = 48;

export function findUndrawn(edited: Edited): Finding[] {
  const { before, after, matching, over } = edited;
  return [...matching.pairs()].flatMap(([was, now]): Finding[] => {
    const [old, node] = [before.node(was), after.node(now)];
    const isSmall = Math.max(old.box.w, old.box.h) <= LARGEST_ICON * before.tree.scale;
    const isGlyph =
      isSmall &&
      matching.old.letters[was]! + matching.new.letters[now]! === 0 &&
      isGlyphAt(edited, was, now);
    if (old.tag !== node.tag || (!isGlyph && node.tag !== 'svg' && node.tag !== 'canvas'))
      return [];
    const [from, to] = [before.shown(was), after.shown(now)];
    const isWhole =
      area(from) > 0 && area(from) >= area(old.box) / 2 && area(to) >= area(node.box) / 2;
    if (!isWhole || (area(to) === 0 && !isGlyph) || after.isIn(now, isAnimated)) return [];
    const loss = isSmall ? lossOfIcon(edited, from, to) : lossOfChart(edited, was, now);
    if (!loss || over(now, to, true).length > 0) return [];
    return [
      {
        kind: 'emptied',
        node: now,
        box: roomOf(edited, was, now),
        subject: `${now}`,
        group: isSmall ? 'icons' : `${now}`,
        // An ornament, or a tick that waits for its state, is laid over something else.
        ...sureIf(!isSmall || !after.is(now, isOutOfFlow)),
        who: whoIs(matching.before, was),
        ...loss,
      },
    ];
  });
}

/** An empty element shows only its background picture, or what a font draws in its `::before`. */
const isGlyphAt = ({ before, after }: Edited, was: number, now: number): boolean =>
  before.children(was).length + after.children(now).length === 0 &&
  /^(?:i|span|em)$/.test(before.node(was).tag) &&
  (isPainted(before.style(was))
    ? [before.style(was), after.style(now)].every((style) =>
        style['background-image'].startsWith('url('),
      )
    : before.style(was)['font-family'] !== before.style(before.parent(was))['font-family']);

type Loss = Pick<Finding, 'what' | 'why'> | undefined;

function lossOfIcon({ before, after }: Edited, from: Box, to: Box): Loss {
  const had = coloursIn(before.pixels, grow(from, -1));
  const ground = commonest(had).value;
  const ink = had.filter((colour) => distance(colour, ground) > 2 * FAINT).length;
  const isGone = area(to) === 0 || isPlain(coloursIn(after.pixels, grow(to, -1)));
  return isGone && ink > had.length / 20 ? { what: 'no longer draws anything' } : undefined;
}

function lossOfChart({ before, after }: Edited, was: number, now: number): Loss {
  const [old, node] = [before.node(was), after.node(now)];
  const isSvg = node.tag === 'svg';
  if (isSvg && (!old.marks || node.marks === undefined || node.marks > LEFT * old.marks)) return;
  const [had, has] = [
    inkIn(before.pixels, before.shown(was)),
    inkIn(after.pixels, after.shown(now)),
  ];
  const what = 'no longer draws its data';
  if (isSvg) {
    // A thin, flat line counts as no mark, so the pixels must agree.
    const isLess = has.all < had.all && has.coloured <= had.coloured / 2;
    return isLess ? { what, why: `it had ${count(old.marks!, 'shape')}` } : undefined;
  }
  if (had.all > 0.005 && has.all === 0) return { what: 'is now blank' };
  // Axes and grids are grey. Bars that became a line still reach across the chart.
  const isBare = has.reach < LEFT * had.reach && had.all - has.all > had.coloured / 2;
  return had.reach > 2 * LEFT && isBare ? { what } : undefined;
}

/** The shares of a box that have ink, that have coloured ink, and that the latter reaches over. */
function inkIn(pixels: Pixels, shown: Box) {
  const box = clip(shown, pixels);
  const ground = commonest(coloursIn(pixels, box)).value;
  const [stepX, stepY] = [Math.ceil(box.w / SAMPLES), Math.ceil(box.h / SAMPLES)];
  const coloured: Box[] = [];
  let [all, points] = [0, 0];
  for (let y = box.y; y < box.y + box.h; y += stepY) {
    for (let x = box.x; x < box.x + box.w; x += stepX, points++) {
      const colour = colourAt(pixels, x, y);
      if (distance(colour, ground) < FAINT) continue;
      all++;
      if (chroma(colour) > TINT) coloured.push({ x, y, w: stepX, h: stepY });
    }
  }
  const reach = coloured.length > 0 ? area(union(coloured)) / area(box) : 0;
  return { all: all / points, coloured: coloured.length / points, reach };
}
