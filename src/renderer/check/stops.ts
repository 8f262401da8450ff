// The places in a view that are worth a look, numbered as a reader comes to them.
import type { Change, Check, CheckedView, Defect, Region } from '../../shared/check.ts';
import type { Outline } from '../viewer/comparison.ts';

export type Stop = Outline & { tag: string; alike?: Region[] } & (
    { change: Change } | { defect: Defect }
  );

/** Boxes whose tops are this many pixels apart or less are on one line. */
const SAME_LINE_PX = 8;

export function stopsOf(check: Check, view: CheckedView, decided: boolean): Stop[] {
  const defects = defectsOf(check, view).flatMap((defect) =>
    defect.region && counts(defect, view)
      ? ({ kind: 'defect', region: defect.region, side: 'after', defect } as const)
      : [],
  );
  // A pass that names no change still has its regions to show.
  const unnamed = decided && view.changes.length === 0 && view.verdict === 'PASS';
  const changes = (
    unnamed ? check.regions.map((region): Change => ({ kind: 'changed', region })) : view.changes
  ).map((change) => {
    const side = change.kind === 'removed' ? ('before' as const) : ('after' as const);
    // Of several elements that changed alike, the first has the number.
    const [region = change.region, ...alike] = change.parts?.map((part) => part.region) ?? [];
    return { kind: change.kind, region, alike, side, change };
  });

  const topOf = ({ region, side }: { region: Region; side: Outline['side'] }) =>
    region.y * (view[`${side}_size`] ?? view.after_size).height;
  const stops = [...defects, ...changes];
  const lines: (typeof stops)[] = [];
  for (const stop of stops.toSorted((a, b) => topOf(a) - topOf(b))) {
    const line = lines.at(-1);
    if (line && topOf(stop) - topOf(line[0]!) <= SAME_LINE_PX) line.push(stop);
    else lines.push([stop]);
  }
  const order = lines.flatMap((line) => line.sort((a, b) => a.region.x - b.region.x));
  return stops.map((stop) => ({ ...stop, tag: `${order.indexOf(stop) + 1}` }));
}

export const defectsOf = ({ defects = [] }: Check, view: CheckedView): Defect[] =>
  defects.filter((defect) => defect.view === view.key);

/** A defect that the before had too is not the edit's doing. With no before, nobody can tell. */
export const counts = (defect: Defect, view: CheckedView): boolean =>
  defect.new || !view.before_png;

/** A change such as a new tab title is nowhere on the picture. */
export const isPlaced = ({ region }: Stop): boolean => region.w > 0 && region.h > 0;

export function outlinesOf(stop: Stop, picked: boolean): Outline[] {
  const { kind, side, region, tag, alike = [] } = stop;
  if (!isPlaced(stop)) return [];
  return [
    { kind, side, region, tag, picked },
    ...alike.map((other) => ({ kind, side, region: other, picked })),
  ];
}
