import { ERROR_SCREENS } from './error-screens.ts';
import { errorScreen, type Problem } from './problem.ts';
import { ScreenText } from './screen-text.ts';
import { isIn, type View } from './view.ts';

/** The error screen that a frame shows. It is read only if that is `justified` or a cue fires. */
export async function shownError(view: View, justified: boolean): Promise<Problem | undefined> {
  const kinds = ERROR_SCREENS.filter(({ nativeOnly }) => view.native || !nativeOnly);
  const cued = kinds.map(({ cue }) => cue(view.pixels));
  // A page's own text costs nothing to read.
  if (!justified && !view.signals.page && !cued.includes(true)) return undefined;
  const lines = await view.read();
  const text = new ScreenText(lines.filter((line) => !view.bars.some((bar) => isIn(line, bar))));
  for (const [index, { says, confirm, until }] of kinds.entries()) {
    const start = confirm(text, cued[index]!);
    if (start !== undefined) return errorScreen(says, text.message(start, until), text.from(start));
  }
  return undefined;
}
