// The places in a view that are worth a look, numbered as in the image that the agent saw.
import type { Change, Check, CheckedView, Defect, Region } from '../../shared/check.ts';
import { numberFindings } from '../../shared/findings.ts';
import type { Outline } from '../viewer/comparison.ts';

export type Stop = Outline & { tag: string; alike?: Region[] } & (
    { change: Change } | { defect: Defect }
  );

/** Boxes whose tops are this many pixels apart or less are on one line. */
const SAME_LINE_PX = 8;
const NOWHERE = { x: 0, y: 0, w: 0, h: 0 };

/** The defects, then the changes. */
export function stopsOf(check: Check, view: CheckedView, decided: boolean): Stop[] {
  // A pass that names no change still has its regions to show.
  const unnamed = decided && view.changes.length === 0 && view.verdict === 'PASS';
  const all = unnamed
    ? check.regions.map((region): Change => ({ kind: 'changed', region }))
    : view.changes;
  const { defects, changes } = numberFindings(
    { ...view, changes: all },
    defectsOf(check, view),
    !!view.before_png,
  );
  return [
    ...defects.map(({ number, defect }): Stop => {
      const region = defect.region ?? NOWHERE;
      return { kind: 'defect', tag: `${number}`, region, side: 'after', defect };
    }),
    ...changes.map(({ number, change }): Stop => {
      const side = change.kind === 'removed' ? 'before' : 'after';
      // Of several elements that changed alike, the first has the number.
      const [region = change.region, ...alike] = change.parts?.map((part) => part.region) ?? [];
      return { kind: change.kind, tag: `${number}`, region, alike, side, change };
    }),
  ];
}

/** As a reader comes to them: line by line, and from the left. */
export function inReadingOrder(stops: Stop[], view: CheckedView): Stop[] {
  const topOf = ({ region, side }: Stop) =>
    region.y * (view[`${side}_size`] ?? view.after_size).height;
  const lines: Stop[][] = [];
  for (const stop of stops.toSorted((a, b) => topOf(a) - topOf(b))) {
    const line = lines.at(-1);
    if (line && topOf(stop) - topOf(line[0]!) <= SAME_LINE_PX) line.push(stop);
    else lines.push([stop]);
  }
  return lines.flatMap((line) => line.sort((a, b) => a.region.x - b.region.x));
}

export const defectsOf = ({ defects = [] }: Check, view: CheckedView): Defect[] =>
  defects.filter((defect) => defect.view === view.key);

/** A new tab title or a failed request is nowhere on the picture. */
export const isPlaced = ({ region }: Stop): boolean => region.w > 0 && region.h > 0;

export function outlinesOf(stop: Stop, picked: boolean): Outline[] {
  const { kind, side, region, tag, alike = [] } = stop;
  if (!isPlaced(stop)) return [];
  return [
    { kind, side, region, tag, picked },
    ...alike.map((other) => ({ kind, side, region: other, picked })),
  ];
}
