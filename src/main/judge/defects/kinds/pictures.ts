// Logos, charts and badges that are drawn as they were, and that what is round them now hides.
import type { Box } from '../../../../shared/signals.ts';
import { area, bottom, right } from '../../boxes.ts';
import { colourAt, commonest, distance, hex } from '../../colour.ts';
import { isPainted, LARGEST_ICON } from '../../page/looks.ts';
import { type Edited, whoIs } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';
import { hasText, isAnimated, isInCarousel, isMuted, isOutOfFlow, scrolls } from '../harmless.ts';
import { coloursIn, contrast, READABLE } from '../ink.ts';
import { type Layout, SIZE_STYLES } from '../layout.ts';
import { type SurfacesOver, surfacesOver } from '../paint-order.ts';
import { cutsOnPurpose, foldOf } from './folded.ts';

/** In CSS pixels. A higher picture is an illustration, which can spare its outlines. */
const LARGEST_LOGO = { w: 400, h: 120 };
/** Ink is lost in a ground that is this near to it, in contrast and in every channel. */
const SUNK = { contrast: 1.4, distance: 48 };
/** The shares that must be lost: of a logo's ink, of a chart, whose labels lie at its edges, and of a badge. */
const LOST = { ink: 0.5, chart: 0.15, badge: 0.3 };

/** A logo whose ground has taken on the colour of its ink. */
export function findSunkLogos(edited: Edited): Finding[] {
  const { before, after, matching, over } = edited;
  const { scale, modal } = after.tree;
  let wasOver: SurfacesOver | undefined;
  return [...matching.pairs()].flatMap(([was, now]): Finding[] => {
    const { tag, src, box } = after.node(now);
    if (!/^(?:img|svg)$/.test(tag) || src !== before.node(was).src) return [];
    const [from, to] = [before.shown(was), after.shown(now)];
    // An icon that is lost draws nothing at all, which another rule tells.
    const isLogo =
      to.w > LARGEST_ICON * scale &&
      box.h <= LARGEST_LOGO.h * scale &&
      box.w <= LARGEST_LOGO.w * scale;
    if (!isLogo || Math.abs(from.w - to.w) > 1 || Math.abs(from.h - to.h) > 1) return [];
    const sunk = sunkInk(edited, from, to);
    const isVeiled =
      over(now, to, true).length > 0 || (modal !== undefined && !after.holds(modal, now));
    if (!sunk || isVeiled || after.isIn(now, isAnimated)) return [];
    // What was taken for its ink and its ground may have been a menu that lay over it.
    if ((wasOver ??= surfacesOver(before))(was, from, true).length > 0) return [];
    return [
      {
        kind: 'invisible',
        node: now,
        box: to,
        subject: `${now}`,
        group: `ground ${sunk.ground}`,
        // An ornament is laid behind something else.
        ...sureIf(!after.is(now, isOutOfFlow)),
        who: whoIs(matching.after, now),
        what: 'can no longer be made out',
        why: `${Math.round(sunk.share * 100)}% of it has about the colour of its new background, ${hex(sunk.ground)}`,
      },
    ];
  });
}

function sunkInk({ before, after }: Edited, from: Box, to: Box) {
  const old = commonest(coloursIn(before.pixels, from)).value;
  const ground = commonest(coloursIn(after.pixels, to)).value;
  if (distance(old, ground) < SUNK.distance) return undefined;
  const [dx, dy] = [Math.round(to.x - from.x), Math.round(to.y - from.y)];
  let [ink, lost, left] = [0, 0, 0];
  for (let y = Math.ceil(from.y); y < bottom(from) - 1; y++) {
    for (let x = Math.ceil(from.x); x < right(from) - 1; x++) {
      const colour = colourAt(after.pixels, x + dx, y + dy);
      // A logo's own plate may stand out now, with its letters on it.
      if (contrast(colour, ground) >= READABLE) left++;
      if (contrast(colourAt(before.pixels, x, y), old) < READABLE) continue;
      ink++;
      if (distance(colour, ground) < SUNK.distance && contrast(colour, ground) < SUNK.contrast)
        lost++;
    }
  }
  const isSunk = ink > area(from) / 50 && lost >= LOST.ink * ink && left < lost;
  return isSunk ? { ground, share: lost / ink } : undefined;
}

const showsWhole = (layout: Layout, node: number): boolean =>
  area(layout.shown(node)) >= 0.98 * area(layout.node(node).box);

/** A chart that showed whole, and no longer fits a box that hides its overflow. A photo may be cropped. */
export function findCutCharts({ before, after, matching }: Edited): Finding[] {
  return [...matching.pairs()].flatMap(([was, now]): Finding[] => {
    const { tag, box } = after.node(now);
    if (box.h <= LARGEST_LOGO.h * after.tree.scale) return [];
    if (tag !== 'canvas' && (tag !== 'svg' || after.find(now, hasText) === undefined)) return [];
    if (!showsWhole(before, was)) return [];
    const culprit = after
      .pathFrom(now)
      .slice(1)
      .find((at) => {
        const { 'overflow-x': x, 'overflow-y': y } = after.style(at);
        const edge = after.node(at).box;
        return (
          scrolls(y) ||
          (y !== 'visible' && x !== 'visible' && bottom(box) - bottom(edge) > LOST.chart * box.h)
        );
      });
    if (culprit === undefined || scrolls(after.style(culprit)['overflow-y'])) return [];
    const shown = after.shown(now);
    if (area(shown) === 0 || area(shown) > (1 - LOST.chart) * area(box)) return [];
    if (after.isIn(now, isMuted) || isInCarousel(after, now, culprit)) return [];
    if (cutsOnPurpose(after, culprit) || foldOf(after, culprit)) return [];
    // A canvas may lie behind the content, or be a preview that the edit crops.
    const isOrnament = after.pathFrom(now, culprit).some((at) => after.is(at, isOutOfFlow));
    const old = matching.was(culprit);
    const isCropped = old < 0 || before.style(old)['overflow-y'] === 'visible';
    return [
      {
        kind: 'clipped',
        node: now,
        culprit,
        box: shown,
        subject: `${now}`,
        group: `${culprit}`,
        ...sureIf(tag === 'svg' || !(isOrnament || isCropped)),
        who: whoIs(matching.after, now),
        what: `is cut off by ${after.px(box.h - shown.h)}`,
        why: `${after.label(culprit)} has ${after.declarations(culprit, 'overflow-y', ...SIZE_STYLES.y)}`,
      },
    ];
  });
}

/** A label that hung over the edge of a box, which has begun to hide what does. */
export function findCutBadges({ before, after, matching }: Edited): Finding[] {
  return [...matching.pairs()].flatMap(([was, now]): Finding[] => {
    const { box, clipper } = after.node(now);
    if (clipper === undefined || after.style(now).position !== 'absolute') return [];
    const [old, shown] = [matching.was(clipper), after.shown(now)];
    const isNewEdge =
      old >= 0 &&
      before.style(old)['overflow-x'] === 'visible' &&
      /hidden|clip/.test(after.style(clipper)['overflow-x']);
    // A bar that is too long is trimmed only at its end.
    const left = after.cut(box, clipper);
    const isCut =
      area(shown) > 0 && left.h < box.h - 1 && area(left) < (1 - LOST.badge) * area(box);
    if (!isNewEdge || !isCut || !showsWhole(before, was)) return [];
    // A ribbon is meant to be trimmed, but lies aslant and so is higher.
    const isBadge = box.h <= LARGEST_ICON * after.tree.scale && isPainted(after.style(now));
    if (!isBadge || after.find(now, hasText) === undefined) return [];
    return [
      {
        kind: 'clipped',
        node: now,
        culprit: clipper,
        box: shown,
        subject: `${now}`,
        group: `${clipper}`,
        severity: 1,
        who: whoIs(matching.after, now),
        what: 'is now cut off',
        why: `it hangs over the edge of ${after.label(clipper)}, which has ${after.declarations(clipper, 'overflow-x')}`,
      },
    ];
  });
}
