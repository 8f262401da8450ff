// Boxes that show only a part of their text on purpose.
import type { Box } from '../../../../shared/signals.ts';
import { bottom, right } from '../../boxes.ts';
import { isPainted } from '../../page/looks.ts';
import { isControl, isOutOfFlow } from '../harmless.ts';
import type { Layout } from '../layout.ts';
import { isFade } from '../paint-order.ts';

/** In CSS pixels: a scroll bar is no wider. */
const WIDEST_RAIL = 20;
/** As a share of the window's height, unless its own is capped. */
const TALLEST_TEASER = 0.75;

/** It is masked, is a gauge whose fill cuts its label, or is scrolled by a script. */
export function cutsOnPurpose(layout: Layout, clipper: number): boolean {
  const { scrolled, role, parent, box } = layout.node(clipper);
  const isGauge = [role, layout.nodes[parent]?.role].some(
    (is) => is === 'progressbar' || is === 'meter',
  );
  if (scrolled || isGauge || layout.style(clipper)['mask-image'] !== 'none') return true;
  const widest = WIDEST_RAIL * layout.tree.scale;
  const isRail = (rail: Box) =>
    rail.w > 0 &&
    rail.w <= widest &&
    rail.h > 3 * rail.w &&
    Math.abs(right(rail) - right(box)) <= widest;
  const near = [...layout.children(clipper), ...layout.children(parent)];
  return (
    near.some((at) => layout.is(at, isOutOfFlow) && isRail(layout.node(at).box)) ||
    (layout.tree.ghosts ?? []).some(
      (ghost) => [clipper, parent].includes(ghost.parent) && isRail(ghost.box),
    )
  );
}

/** Whether a box is a teaser, whose rest a button shows. `maybe` if the button could be any other. */
export function foldOf(layout: Layout, clipper: number): 'sure' | 'maybe' | undefined {
  const { box, parent } = layout.node(clipper);
  const siblings = layout.children(parent);
  const next = siblings.slice(siblings.indexOf(clipper) + 1).slice(0, 2);
  const laidOver = layout.children(clipper).filter((at) => layout.is(at, isOutOfFlow));
  const isAtFoot = (at: number) => Math.abs(bottom(layout.node(at).box) - bottom(box)) < box.h / 4;
  if ([...laidOver, ...next].some((at) => isFade(layout.style(at)) && isAtFoot(at))) return 'sure';
  const controls = [...laidOver, ...next.slice(0, 1)].flatMap((near) =>
    [...layout.subtree(near)].filter((at) => isControl(layout.node(at))),
  );
  if (controls.length !== 1) return undefined;
  const { expanded, role } = layout.node(controls[0]!);
  if (expanded === false) return 'sure';
  const style = layout.style(clipper);
  const isCapped = style['max-height'] !== 'none';
  // The body of a drawer fills it, and may well be followed by the button that closes it.
  const isLow = box.h < TALLEST_TEASER * layout.tree.viewport.h;
  return !isPainted(style) && ((role === 'button' && isLow) || isCapped) ? 'maybe' : undefined;
}
