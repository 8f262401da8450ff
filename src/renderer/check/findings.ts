// A view's defects and changes, numbered as in the image that the agent saw.
import type { Change, Check, CheckedView, Defect, Region } from '../../shared/check.ts';
import { numberFindings } from '../../shared/findings.ts';
import type { Outline } from '../viewer/comparison.ts';

/** `tag` is its number. `alike` are the other elements that changed in the same way. */
export type ViewFinding = Outline & { tag: string; alike?: Region[] } & (
    { change: Change } | { defect: Defect }
  );

/** Boxes whose tops are this many pixels apart or less are on one line. */
const SAME_LINE_PX = 8;
const NOWHERE = { x: 0, y: 0, w: 0, h: 0 };

/** The defects, then the changes. */
export function findingsOf(check: Check, view: CheckedView, decided: boolean): ViewFinding[] {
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
    ...defects.map(({ number, defect }): ViewFinding => {
      const region = defect.region ?? NOWHERE;
      return { kind: 'defect', tag: `${number}`, region, side: 'after', defect };
    }),
    ...changes.map(({ number, change }): ViewFinding => {
      const side = change.kind === 'removed' ? 'before' : 'after';
      // Of several elements that changed alike, the first has the number.
      const [region = change.region, ...alike] = change.parts?.map((part) => part.region) ?? [];
      return { kind: change.kind, tag: `${number}`, region, alike, side, change };
    }),
  ];
}

/** As a reader comes to them: line by line, and from the left. */
export function inReadingOrder(findings: ViewFinding[], view: CheckedView): ViewFinding[] {
  const topOf = ({ region, side }: ViewFinding) =>
    region.y * (view[`${side}_size`] ?? view.after_size).height;
  const lines: ViewFinding[][] = [];
  for (const finding of findings.toSorted((a, b) => topOf(a) - topOf(b))) {
    const line = lines.at(-1);
    if (line && topOf(finding) - topOf(line[0]!) <= SAME_LINE_PX) line.push(finding);
    else lines.push([finding]);
  }
  return lines.flatMap((line) => line.sort((a, b) => a.region.x - b.region.x));
}

export const defectsOf = ({ defects = [] }: Check, view: CheckedView): Defect[] =>
  defects.filter((defect) => defect.view === view.key);

/** A new tab title or a failed request is nowhere on the picture. */
export const isPlaced = ({ region }: ViewFinding): boolean => region.w > 0 && region.h > 0;

/** Its own box, with its number, and one without for each that is alike. */
export function outlinesOf(finding: ViewFinding, picked: boolean): Outline[] {
  const { kind, side, region, tag, alike = [] } = finding;
  if (!isPlaced(finding)) return [];
  return [
    { kind, side, region, tag, picked },
    ...alike.map((other) => ({ kind, side, region: other, picked })),
  ];
}
