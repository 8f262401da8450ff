// Boxes that may hide some of what they hold, since they scroll or abridge it, and now hide nearly all.
import { area, union } from '../../boxes.ts';
import { type Edited, outermostPairs, whoIs } from '../edited.ts';
import type { Finding } from '../finding.ts';
import { scrolls } from '../harmless.ts';
import { type Axis, type Layout, SIZE_STYLES } from '../layout.ts';

/** In ems: two rows of a menu, or a short word. */
const PEEPHOLE = { x: 2.5, y: 4.5 };
/** It was so many times larger, and what it holds still is. */
const TIMES = 3;
/** In ems, the width of an average letter. */
const LETTER = 0.5;

export function findPeepholes(edited: Edited): Finding[] {
  const { before, after, matching } = edited;
  return (['y', 'x'] as const).flatMap((axis) => {
    const hasShrunk = (was: number, now: number) => {
      const [size, em] = [sizeOf(after, now, axis), emOf(after, now)];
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
        box: after.shown(now),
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

const emOf = (layout: Layout, at: number): number =>
  parseFloat(layout.style(at)['font-size']) * layout.tree.scale;

function sizeOf(layout: Layout, at: number, axis: Axis): number {
  const { box, folded = box } = layout.node(at);
  return axis === 'x' ? folded.w : folded.h;
}

/** The room that the content of a scrolling panel, a field or an abridged line would take. */
function needOf(layout: Layout, at: number, axis: Axis): number {
  const [{ tag, role, text, value, placeholder }, style] = [layout.node(at), layout.style(at)];
  if (axis === 'y') {
    const held = layout.children(at).map((child) => layout.node(child).box);
    return scrolls(style['overflow-y']) && held.length > 0 ? union(held).h : 0;
  }
  const isField = tag === 'input' && /^(?:text|search)box$/.test(role ?? '');
  const isAbridged = style['text-overflow'] !== 'clip' && style['overflow-x'] !== 'visible';
  const words = isField ? value || placeholder : isAbridged ? text : undefined;
  return (words?.length ?? 0) * LETTER * emOf(layout, at);
}
