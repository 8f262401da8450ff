// Columns that share out a row in per cent, and no longer fit in it.
import type { Box } from '../../../../shared/signals.ts';
import type { StyleName } from '../../../../shared/tree.ts';
import { bottom } from '../../boxes.ts';
import { type Edited, whoIs } from '../edited.ts';
import type { Finding } from '../finding.ts';
import { isOutOfFlow } from '../harmless.ts';
import type { Layout } from '../layout.ts';

/** A column takes at least this share of its row. */
const NARROWEST = 0.15;
/** In CSS pixels. Lower things are buttons or tags, which are meant to wrap. */
const LOWEST = 60;
const SPACING: StyleName[] = ['margin', 'padding', 'border-width'];
/** An edit that changes these, or widens a column by more than a padding would, means to stack them. */
const STACKING: StyleName[] = ['display', 'flex-direction', 'flex-wrap', 'float', 'min-width'];
const MOST_GROWTH = 1.3;
/** Shares that come to more than this are meant to take two lines. */
const MOST_OVERFULL = 1.26;

const isBelow = (a: Box, b: Box): boolean => b.y >= bottom(a) - 1;

/** Those that a gap or a margin has made too wide. */
export function findDroppedColumns({ before, after, matching }: Edited): Finding[] {
  const changedOf = (at: number, names: StyleName[]) =>
    names.filter((name) => after.style(at)[name] !== before.style(matching.was(at))[name]);
  return [...matching.pairs()].flatMap(([oldRow, row]): Finding[] => {
    const columns = after
      .children(row)
      .filter((at) => !after.is(at, isOutOfFlow) || after.style(at).float !== 'none');
    const olds = columns.map((at) => matching.was(at));
    const isKept = (at: number, index: number) => {
      const old = olds[index]!;
      const share = shareOf(after, at);
      return (
        old >= 0 &&
        before.parent(old) === oldRow &&
        share >= NARROWEST &&
        share === shareOf(before, old)
      );
    };
    if (columns.length < 2 || /grid/.test(after.style(row).display) || !columns.every(isKept))
      return [];

    const dropped = columns.find(
      (at, index) =>
        index > 0 &&
        olds[index]! > olds[index - 1]! &&
        after.node(at).box.h >= LOWEST * after.tree.scale &&
        !isBelow(before.node(olds[index - 1]!).box, before.node(olds[index]!).box) &&
        isBelow(after.node(columns[index - 1]!).box, after.node(at).box),
    );
    if (dropped === undefined) return [];
    const spaced = [row, ...columns].find(
      (at) => changedOf(at, at === row ? ['gap'] : SPACING).length > 0,
    );
    const isStacked = [row, ...columns].some((at) => changedOf(at, STACKING).length > 0);
    const [from, to] = [before.node(matching.was(dropped)).box, after.node(dropped).box];
    if (spaced === undefined || isStacked || to.w > MOST_GROWTH * from.w) return [];
    const styles = after.declarations(spaced, ...changedOf(spaced, ['gap', ...SPACING]));
    return [
      {
        kind: 'distorted',
        node: dropped,
        box: after.shown(dropped),
        subject: `${dropped}`,
        group: `${row}`,
        severity: 1,
        who: whoIs(matching.after, dropped),
        what: 'has dropped below its row',
        why: `the columns' widths in per cent leave no room${styles && ` for ${styles}`}`,
      },
    ];
  });
}

/** Those whose shares now come to a little more than the whole, as 13 twelfths do. */
export function findOverfullRows({ before, after, matching }: Edited): Finding[] {
  return [...matching.pairs()].flatMap(([oldRow, row]): Finding[] => {
    const [olds, columns] = [before.children(oldRow), after.children(row)];
    if (columns.length < 2 || columns.length !== olds.length) return [];
    const [had, shares] = [
      olds.map((at) => shareOf(before, at)),
      columns.map((at) => shareOf(after, at)),
    ];
    // Like cards may be meant to go fewer to a line.
    if ([...had, ...shares].includes(0) || new Set(shares).size === 1) return [];
    const [from, to] = [had, shares].map((all) => all.reduce((sum, each) => sum + each));
    const isWrapped = (layout: Layout, all: number[]) =>
      isBelow(layout.node(all.at(-2)!).box, layout.node(all.at(-1)!).box);
    if (from! > 1.01 || to! <= 1.01 || to! > MOST_OVERFULL) return [];
    if (isWrapped(before, olds) || !isWrapped(after, columns)) return [];
    const node = columns.at(-1)!;
    return [
      {
        kind: 'distorted',
        node,
        box: after.shown(node),
        subject: `${node}`,
        group: `overfull ${after.label(node)}`,
        severity: 1,
        who: whoIs(matching.after, node),
        what: 'has dropped below its row',
        why: `the columns' widths come to ${Math.round(100 * to!)}%`,
      },
    ];
  });
}

/** The share of its row that an element is told to take, or 0. */
function shareOf(layout: Layout, at: number): number {
  const { width, 'max-width': most } = layout.style(at);
  const shares = [width, most].flatMap((size) =>
    /^[\d.]+%$/.test(size) ? parseFloat(size) / 100 : [],
  );
  const share = Math.min(...shares);
  return share < 1 ? share : 0;
}
