// Boxes that may hide some of what they hold, since they scroll or abridge it, and now hide nearly all.
import { area, union } from '../../boxes.ts';
import { sidesOf } from '../../changes/tree/values.ts';
import { type Edited, outermostPairs, roomOf, whoIs } from '../edited.ts';
import type { Finding } from '../finding.ts';
import { isField, isMuted, scrolls } from '../harmless.ts';
import { type Axis, type Layout, SIZE_STYLES } from '../layout.ts';

/** In ems: two rows of a menu, or a short word. */
const PEEPHOLE = { x: 2.5, y: 4.5 };
/** It was so many times larger, and what it holds still is. */
const TIMES = 3;
/** In ems, the width of an average letter. */
const LETTER = 0.5;
/** So many letters an empty field should have room for. */
const SHORT_WORD = 6;

export function findPeepholes(edited: Edited): Finding[] {
  const { before, after, matching } = edited;
  return (['y', 'x'] as const).flatMap((axis) => {
    const hasShrunk = (was: number, now: number) => {
      if (axis === 'x' && isCrowdedOut(edited, was, now)) return true;
      const [size, em] = [sizeOf(after, now, axis), emOf(after, now)];
      // A dropdown may be cut down to its arrow, and a search box with choices to its cursor.
      if (axis === 'x' && after.node(now).role === 'combobox') return false;
      // With no size to speak of, it is closed.
      if (size < em / 2 || size > PEEPHOLE[axis] * em || area(after.shown(now)) === 0) return false;
      return Math.min(sizeOf(before, was, axis), needOf(after, now, axis)) >= TIMES * size;
    };
    return outermostPairs(edited, hasShrunk).map(([was, now]): Finding => {
      const styles = after.declarations(now, ...SIZE_STYLES[axis]);
      const [from, to] = [sizeOf(before, was, axis), sizeOf(after, now, axis)];
      return {
        kind: 'distorted',
        node: now,
        box: area(after.shown(now)) > 0 ? after.shown(now) : roomOf(edited, was, now),
        subject: `${now}`,
        group: `peephole ${after.label(now)}`,
        severity: 1,
        who: whoIs(matching.before, was),
        what: `is too ${axis === 'x' ? 'narrow' : 'low'} to show what it holds`,
        why: `it went from ${before.px(from)} to ${after.px(to)}${styles && `, with ${styles}`}`,
      };
    });
  });
}

/** A field or an abridged line with next to no room inside, though no style asks for that. */
function isCrowdedOut({ before, after, matching }: Edited, was: number, now: number): boolean {
  const [{ value, placeholder }, em] = [after.node(now), emOf(after, now)];
  const isEmptyField = after.is(now, isField) && !value && !placeholder;
  // The boxes for the digits of a code have their text in the middle.
  const letters = after.style(now)['text-align'] === 'center' ? 1 : SHORT_WORD;
  const need = isEmptyField ? letters * LETTER * em : needOf(after, now, 'x');
  if (need === 0 || after.isIn(now, isMuted) || area(before.shown(was)) === 0) return false;
  const [had, room] = [roomIn(before, was), roomIn(after, now)];
  if (room > PEEPHOLE.x * em || Math.min(had, need) < TIMES * Math.max(room, 1)) return false;

  const hasNarrowed = (at: number) =>
    after.node(at).box.w < (before.nodes[matching.was(at)] ?? before.node(was)).box.w / 2;
  const narrowed = [now, ...after.pathFrom(after.parent(now)).filter(hasNarrowed)];
  const isAsked = (at: number) =>
    after.declarations(at, 'min-width').endsWith('px') ||
    SIZE_STYLES.x.some((name) => /px$|^0%$/.test(after.style(at)[name]));
  // A sidebar that is folded to a rail keeps its icons, and has no room for their labels.
  if (narrowed.some(isAsked) || (narrowed.length > 1 && !after.is(now, isField))) return false;
  return area(after.shown(now)) > 0 || narrowed.some((at) => hasGreedyRow(after, at));
}

/** Whether fixed widths beside a box take its room. If not, a track or a flex basis may close it. */
function hasGreedyRow(layout: Layout, at: number): boolean {
  const row = layout.parent(at);
  const { display, 'grid-template-columns': tracks } = layout.style(row);
  if (display.endsWith('grid'))
    return tracks !== 'none' && !/(?<!minmax\(|[\d.])0(?:px|fr|%)/.test(tracks);
  const fixed = layout
    .children(row)
    .filter((other) => /\dpx/.test(layout.declarations(other, 'width', 'min-width')));
  const taken = fixed.reduce((sum, other) => sum + layout.node(other).box.w, 0);
  return taken > layout.node(row).box.w / 2;
}

/** The width inside an element's padding and border. */
function roomIn(layout: Layout, at: number): number {
  const { padding, 'border-width': border } = layout.style(at);
  const sides = [padding, border].flatMap((all) => sidesOf(all).filter((_, side) => side % 2));
  const taken = sides.reduce((sum, side) => sum + (side.endsWith('px') ? parseFloat(side) : 0), 0);
  return layout.node(at).box.w - taken * layout.tree.scale;
}

const emOf = (layout: Layout, at: number): number =>
  parseFloat(layout.style(at)['font-size']) * layout.tree.scale;

function sizeOf(layout: Layout, at: number, axis: Axis): number {
  const { box, folded = box } = layout.node(at);
  return axis === 'x' ? folded.w : folded.h;
}

/** The room that the content of a scrolling panel, a field or an abridged line would take. */
function needOf(layout: Layout, at: number, axis: Axis): number {
  const [{ value, placeholder }, style] = [layout.node(at), layout.style(at)];
  if (axis === 'y') {
    const held = layout.children(at).map((child) => layout.node(child).box);
    return scrolls(style['overflow-y']) && held.length > 0 ? union(held).h : 0;
  }
  const isAbridged = style['text-overflow'] !== 'clip' && style['overflow-x'] !== 'visible';
  const textOf = () => Array.from(layout.subtree(at), (inner) => layout.node(inner).text).join('');
  const words = layout.is(at, isField) ? value || placeholder : isAbridged ? textOf() : undefined;
  return (words?.length ?? 0) * LETTER * emOf(layout, at);
}
