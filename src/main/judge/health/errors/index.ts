import type { Box, TextLine } from '../../../../shared/signals.ts';
import { isLineIn, type MeasuredScreen } from '../measured.ts';
import type { Problem } from '../problem.ts';
import { isPlainText } from './cues.ts';
import { ALARM } from './patterns.ts';
import { ScreenText } from './screen-text.ts';
import { confirmError, kindsOn } from './table.ts';

/** The share of the height in which a plain page has its heading. */
const HEAD = 0.16;

/** The error screen that a frame shows. It is read only if that is `justified` or a cue fires. */
export async function findShownError(
  screen: MeasuredScreen,
  justified: boolean,
): Promise<Problem | undefined> {
  const kinds = kindsOn(screen);
  const cues = kinds.map(({ cue }) => cue?.(screen) ?? false);
  // A page's own text costs nothing to read.
  const free = screen.signals.page !== undefined;
  if (!justified && !free && !cues.some(fires) && !(await opensWithAlarm(screen))) return undefined;

  const whole = await textOf(screen, screen.read());
  for (const [index, kind] of kinds.entries()) {
    const cue = cues[index]!;
    for (const box of Array.isArray(cue) ? cue : [undefined]) {
      // What is known only by its place is painted, so no DOM has its text.
      const text = box ? await textOf(screen, screen.readPixels(box)) : whole;
      const problem = confirmError(kind, text, fires(cue));
      if (problem) return problem;
    }
  }
  return undefined;
}

const fires = (cue: boolean | Box[]): boolean => (Array.isArray(cue) ? cue.length > 0 : cue);

/** A stack trace has no colours of its own, so on any page of plain text the heading is read. */
async function opensWithAlarm(screen: MeasuredScreen): Promise<boolean> {
  if (!isPlainText(screen)) return false;
  const { width, height } = screen.pixels;
  const head: Box = { x: 0, y: screen.top, w: width, h: Math.min(height * HEAD, width / 2) };
  return (await screen.read(head)).some(({ text }) => ALARM.test(text));
}

const textOf = async ({ bars, pixels }: MeasuredScreen, reading: Promise<TextLine[]>) =>
  new ScreenText(
    (await reading).filter((line) => !bars.some((bar) => isLineIn(line, bar))),
    pixels.height,
  );
