import type { Box } from '../../../../shared/signals.ts';
import { contains, grow, overlaps, union } from '../../boxes.ts';
import { commonest } from '../../colour.ts';
import { CELL } from '../../diff/tally.ts';
import type { Comparison } from './comparison.ts';
import { type Finding, isDivider, placesOf } from './finding.ts';

/** Where one colour became one other in this share of the pixels, the area was recoloured. */
const ONE_PAIR = 0.5;
const MOST_SAMPLES = 200;
const MOST_CLUSTERS = 400;

/** What differs outside every finding: backgrounds, shadows, corners. So no change goes unlisted. */
export function findRemainder(
  comparison: Comparison,
  findings: Finding[],
  alsoExplained: Box[],
): Finding[] {
  const places = (list: Finding[]) => list.flatMap(placesOf);
  const layout = [
    ...places(findings.filter((one) => one.kind !== 'recoloured' || isDivider(one))),
    ...alsoExplained,
  ];
  // Lines are not cut out, or they would slice a new background into strips.
  const explained = [
    ...places(findings.filter((one) => one.kind === 'moved' || !isDivider(one))),
    ...alsoExplained,
  ];
  const rest = comparison.changed.without(explained.map((box) => grow(box, 2)));
  const clusters = rest.clusters(Math.min(4, Math.ceil(comparison.lineHeight / CELL / 2)));
  return (clusters.length > MOST_CLUSTERS ? [rest.list] : clusters).flatMap((cells): Finding[] => {
    const box = rest.bounds(cells);
    const colours = colourPair(comparison, rest.samples(cells, MOST_SAMPLES), box);
    // The shadow of a thing, or the ground that it left.
    const beside = layout.filter((other) => overlaps(grow(other, 2 * CELL), box));
    const owners = colours || beside.length === 0 ? beside : [union(beside)];
    if (owners.some((owner) => contains(grow(owner, 1.5 * comparison.lineHeight), box))) return [];
    const place = { before: box, after: box, was: [], now: [] };
    return [colours ? { kind: 'recoloured', ...place, colours } : { kind: 'changed', ...place }];
  });
}

function colourPair(
  { before, after, lineHeight }: Comparison,
  points: { x: number; y: number }[],
  box: Box,
) {
  // A sliver is an edge that shifted or a border that thickened, not a surface.
  if (Math.min(box.w, box.h) < lineHeight / 4) return undefined;
  const pairs = points
    .map(({ x, y }) => [before.colours[y * before.width + x]!, after.colours[y * after.width + x]!])
    .filter(([was, now]) => was !== now);
  const keys = pairs.map(([was, now]) => (was! & 0xffffff) * 2 ** 24 + (now! & 0xffffff));
  const { value, share } = commonest(keys);
  const isSurface = pairs.length >= Math.max(6, points.length / 2);
  return isSurface && share >= ONE_PAIR ? pairs[keys.indexOf(value)] : undefined;
}
