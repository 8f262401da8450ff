import type { Region, Size } from '../../shared/check.ts';
import type { Signals } from '../../shared/signals.ts';

/** A picture on disk. The worker keeps recent ones decoded under their `id`. */
export interface Frame {
  /** A hash of the file's bytes. */
  id: string;
  path: string;
  /** Set when the file holds bare sRGB rows. */
  raw?: Size & { channels: 3 | 4 };
}

/** A bar over a secret, with a short hash of the pixels that it replaced. */
export interface Cover {
  region: Region;
  digest: string;
  /** What the hash leaves out since it moves by itself, as a caret does. */
  moving: Region[];
}

/** A frame, with what its target knew at that moment. */
export interface Snapshot {
  frame: Frame;
  signals: Signals;
  /** The path of its tree, as JSON. */
  tree?: string;
  /** The bars that its frame was given, once its secrets have been sought. */
  covers?: Cover[];
}

/** A page covers the secrets that it can read. Nothing if some are still to be sought. */
export const coversOf = ({ covers, signals: { page } }: Snapshot): Cover[] | undefined =>
  covers ?? (page && !page.hung && !page.hasUnreadFrame ? [] : undefined);
