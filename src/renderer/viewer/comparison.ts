import type { Region, Size } from '../../shared/check.ts';
import type { ChangeKind } from '../../shared/verdicts.ts';
import type { Frame } from './geometry.ts';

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
  scrolls?: boolean;
}

/** Pictures of different sizes share their top left corner, and neither is stretched. */
export const frameOf = ({ before, after, scrolls }: Comparison): Frame => ({
  scrolls,
  width: Math.max(before?.width ?? 0, after.width),
  height: Math.max(before?.height ?? 0, after.height),
});

export const pictureOf = (comparison: Comparison, side: Outline['side']): Picture =>
  comparison[side] ?? comparison.after;

/** Whether Glance found it, as against the user having drawn it. */
export const isFinding = ({ kind }: Outline): boolean =>
  !['drawn', 'sent', 'ignored'].includes(kind);
