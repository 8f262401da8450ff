import type { Change, Defect, Finding, Region, Size } from '../../shared/check.ts';
import type { Anchor, IgnoredDefect } from '../../shared/history.ts';
import type { Box, Signals, TextLine } from '../../shared/signals.ts';
import type { Tree } from '../../shared/tree.ts';
import type { Platform, Verdict } from '../../shared/verdicts.ts';

/** Opaque 8-bit sRGB, as rows of RGBA with no padding. */
export interface Pixels extends Size {
  data: Uint8Array;
}

/** One frame, with all that is known about it. */
export interface Screen {
  pixels: Pixels;
  signals: Signals;
  /** A web page has one, and so may a phone. */
  tree?: Tree;
  /** The file was lossy (JPEG, lossy WebP). */
  lossy: boolean;
  /** OCR of a part of the frame, or of all of it. Slow, so ask only when the pixels give cause. */
  read(box?: Box): Promise<TextLine[]>;
}

/** A region with an anchor follows its element. */
export type Ignored = Region & {
  anchor?: Anchor;
  /** Glance saw it change by itself, and the user never chose it. */
  isNoise?: boolean;
};

/** The text of the lines that an edit's diff removed and added, over all its files. */
export interface EditedLines {
  removed: string;
  added: string;
}

export interface JudgeOptions {
  /** Says which system bars to expect. Unknown for two files, unless the user tells. */
  platform?: Platform;
  /** Regions in which no change counts: the user's, and what flickered before the edit. */
  ignore: Ignored[];
  /** What the user has said is no defect. */
  ignoredDefects?: IgnoredDefect[];
  /** The edited files, which decide what NO_CHANGE advises. */
  files: string[];
  /** What the edit deletes is meant to go, and what it types is meant to show. */
  edit?: EditedLines;
  /** It is a component in its dark theme, shown without the app that would give it a dark ground. */
  isDarkPart?: boolean;
  /** No route of the app was declared for it, but the one for any address. */
  isWrongAddress?: boolean;
  /** The project's folder, by which a stack trace is known to be its own. */
  root?: string;
  /** Whether a new defect makes the screen BROKEN (the default), is a warning, or is not sought. */
  defects?: 'fail' | 'warn' | 'off';
}

export interface Judgement {
  verdict: Exclude<Verdict, 'NO_TARGET'>;
  reason: string;
  /** What the agent should try after a NO_CHANGE. */
  advice?: string;
  changed_ratio: number;
  regions: Region[];
  changes: Change[];
  /** All that the after screen has, the new ones first. */
  defects: Array<Omit<Defect, 'view'>>;
  warnings: Finding[];
  error_text?: string;
  error_quoted?: true;
  /** The reason of this NO_CHANGE names its cause, such as a closed dialog. */
  explained?: boolean;
  /** The edit of this NO_CHANGE is on the page, in a part that is closed or out of view. */
  isHidden?: boolean;
  /** A phone's tree shows another screen than before, or a dialog in its place. */
  isElsewhere?: boolean;
  /** A loading banner is up, so a live check should wait and look again. */
  loading: boolean;
  /** Whatever text was read anyway, for search. */
  screen_text: string;
}

export type SizedJudgement = Judgement & { before_size: Size | null; after_size: Size };
