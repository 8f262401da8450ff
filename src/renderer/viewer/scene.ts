import type { Region, Size } from '../../shared/check.ts';
import type { ChangeKind } from '../../shared/verdicts.ts';

export interface Picture extends Size {
  image: HTMLImageElement;
  label: string;
}

/** A box over one of the pictures. */
export interface Mark {
  region: Region;
  side: 'before' | 'after';
  kind: ChangeKind | 'drawn' | 'ignored';
  tag?: string;
  picked?: boolean;
}

/** What the viewer shows. */
export interface Scene {
  before?: Picture;
  after: Picture;
  marks: Mark[];
}

/** Pictures of different sizes share their top left corner, and neither is stretched. */
export const frameOf = ({ before, after }: Scene): Size => ({
  width: Math.max(before?.width ?? 0, after.width),
  height: Math.max(before?.height ?? 0, after.height),
});

export const pictureOf = (scene: Scene, side: Mark['side']): Picture => scene[side] ?? scene.after;
