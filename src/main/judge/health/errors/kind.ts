import type { Box } from '../../../../shared/signals.ts';
import type { MeasuredScreen } from '../measured.ts';
import type { ScreenText } from './screen-text.ts';

/** One kind of error screen, and how to know it. */
export interface ErrorKind {
  /** Opens the reason. */
  says: string;
  /** Only a phone or a tablet can show it. */
  nativeOnly?: true;
  /** A live page is judged by its status and its before instead. */
  picturesOnly?: true;
  /** Cheap evidence, which has the frame read even if little changed. Boxes say where to read. */
  cue?: (screen: MeasuredScreen) => boolean | Box[];
  /** Confirms by the text, and gives the line at which the message starts. */
  confirm: (text: ScreenText, cued: boolean) => number | undefined;
  /** The first line that is no longer part of the message. */
  until?: RegExp;
}

/** Gives the line's index if a condition holds. */
export const onlyIf = (holds: boolean, line: number | undefined) => (holds ? line : undefined);
export const lineAfter = (line: number | undefined) => (line === undefined ? undefined : line + 1);
