import type { Region, Size } from '../../shared/check.ts';
import type { ChangeKind } from '../../shared/verdicts.ts';

export interface Picture extends Size {
  image: HTMLImageElement;
  label: string;
}

/** A box over one of the pictures. */
export interface Outline {
  region: Region;
  side: 'before' | 'after';
  kind: ChangeKind | 'defect' | 'drawn' | 'sent' | 'ignored';
  tag?: string;
  picked?: boolean;
}

/** What the viewer shows. */
export interface Comparison {
  before?: Picture;
  after: Picture;
  outlines: Outline[];
}

/** Pictures of different sizes share their top left corner, and neither is stretched. */
export const frameOf = ({ before, after }: Comparison): Size => ({
  width: Math.max(before?.width ?? 0, after.width),
  height: Math.max(before?.height ?? 0, after.height),
});

export const pictureOf = (comparison: Comparison, side: Outline['side']): Picture =>
  comparison[side] ?? comparison.after;

/** Whether Glance found it, as against the user having drawn it. */
export const isFinding = ({ kind }: Outline): boolean =>
  !['drawn', 'sent', 'ignored'].includes(kind);
