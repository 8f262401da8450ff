// A view's defects and changes, numbered as in the image that the agent saw.
import type { Change, Check, CheckedView, Defect, Region, Source } from '../../shared/check.ts';
import { numberFindings } from '../../shared/findings.ts';
import type { CheckEntry } from '../../shared/history.ts';
import { viewsOf } from '../../shared/views.ts';
import type { Outline } from '../viewer/comparison.ts';

/** One view of one check. */
export interface Look {
  entry: CheckEntry;
  view: CheckedView;
}

/** `tag` is its number. `alike` are the other elements that changed in the same way. */
export type ViewFinding = Outline & {
  tag: string;
  look: Look;
  alike?: Region[];
  source?: Source;
} & ({ change: Change } | { defect: Defect });

const NOWHERE = { x: 0, y: 0, w: 0, h: 0 };

/** In the order of their numbers. */
export function findingsOf(look: Look): ViewFinding[] {
  const { entry, view } = look;
  // A pass that names no change still has its regions to show.
  const unnamed = isDeciding(look) && view.changes.length === 0 && view.verdict === 'PASS';
  const all = unnamed
    ? entry.check.regions.map((region): Change => ({ kind: 'changed', region }))
    : view.changes;
  const { defects, changes } = numberFindings(
    { ...view, changes: all },
    defectsOf(entry.check, view),
    !!view.before_png,
  );
  return [
    ...defects.map(({ number, defect }): ViewFinding => {
      const own = { tag: `${number}`, look, source: defect.source, defect };
      return { kind: 'defect', region: defect.region ?? NOWHERE, side: 'after', ...own };
    }),
    ...changes.map(({ number, change }): ViewFinding => {
      const side = change.kind === 'removed' ? 'before' : 'after';
      // Of several elements that changed alike, the first has the number.
      const [region = change.region, ...alike] = change.parts?.map((part) => part.region) ?? [];
      const own = { tag: `${number}`, look, source: change.source, change };
      return { kind: change.kind, region, alike, side, ...own };
    }),
  ].sort((a, b) => Number(a.tag) - Number(b.tag));
}

/** Those of several looks at one view, given oldest first. The last keeps its numbers. */
export function findingsAcross(looks: Look[]): ViewFinding[] {
  const all = looks.toReversed().flatMap((look) => {
    const at = looks.indexOf(look);
    const between = { before: looks.slice(0, at), after: looks.slice(at + 1) };
    return findingsOf(look).map((finding) =>
      // Its place is on a picture that is not on show, and the layout has moved since.
      between[finding.side].some(({ view }) => hasMoved(view))
        ? { ...finding, region: NOWHERE, alike: [] }
        : finding,
    );
  });
  return all.map((finding, index) => ({ ...finding, tag: `${index + 1}` }));
}

/** Whether the two pictures no longer lie over each other. */
export const hasMoved = ({ changes, before_size, after_size }: CheckedView): boolean =>
  changes.some(({ kind }) => kind === 'moved') ||
  (before_size ?? after_size).height !== after_size.height;

export const isDeciding = ({ entry, view }: Look): boolean => viewsOf(entry)[0]?.key === view.key;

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
