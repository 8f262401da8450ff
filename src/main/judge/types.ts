import type { Change, Region, Size } from '../../shared/check.ts';
import type { Box, Signals, TextLine } from '../../shared/signals.ts';
import type { Platform, Verdict } from '../../shared/verdicts.ts';

/** Opaque 8-bit sRGB, as rows of RGBA with no padding. */
export interface Pixels extends Size {
  data: Uint8Array;
}

/** One frame, with all that is known about it. */
export interface Screen {
  pixels: Pixels;
  signals: Signals;
  /** The file was lossy (JPEG, lossy WebP). */
  lossy: boolean;
  /** OCR of a part of the frame, or of all of it. Slow, so ask only when the pixels give cause. */
  read(box?: Box): Promise<TextLine[]>;
}

export interface JudgeOptions {
  /** Says which system bars to expect. Unknown for two files, unless the user tells. */
  platform?: Platform;
  /** Regions in which no change counts: the user's, and what flickered before the edit. */
  ignore: Region[];
  /** The edited files, which decide what NO_CHANGE advises. */
  files: string[];
}

export interface Judgement {
  verdict: Exclude<Verdict, 'NO_TARGET'>;
  reason: string;
  changed_ratio: number;
  regions: Region[];
  changes: Change[];
  warnings: string[];
  error_text?: string;
  /** The reason of this NO_CHANGE names its cause, such as a closed dialog. */
  explained?: boolean;
  /** A loading banner is up, so a live check should wait and look again. */
  loading: boolean;
  /** Whatever text was read anyway, for search. */
  screen_text: string;
}
