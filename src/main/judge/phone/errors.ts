// Errors that a phone's tree spells out, or that its app tells of.
import type { Finding } from '../../../shared/check.ts';
import type { AppError, DeviceSignals } from '../../../shared/signals.ts';
import { plain, quote } from '../../../shared/text.ts';
import { errorKey } from '../health/console.ts';
import { CALL, EXCEPTION, LOG_ENTRY } from '../health/errors/patterns.ts';
import { errorScreen, type Problem } from '../health/problem.ts';
import type { Screen } from '../types.ts';
import { exactLines, hasPhoneTree } from './exact-text.ts';

const FEWEST_FRAMES = 2;
const LONGEST_LINE = 300;
const MOST_WARNINGS = 3;

/** A stack trace that the before lacked, however little of the screen it takes and whoever drew it. */
export function findNewTrace(after: Screen, before?: Screen): Problem | undefined {
  if (!hasPhoneTree(after) || !hasPhoneTree(before)) return undefined;
  const [old, lines] = [before, after].map(({ tree }) =>
    exactLines(tree).map(({ text }) => text.slice(0, LONGEST_LINE)),
  ) as [string[], string[]];
  const isFrame = (line: string) => CALL.test(line) && /\d/.test(line);
  // An app that showed traces or a log before is one whose job that is.
  if (old.some(isFrame) || lines.filter((line) => LOG_ENTRY.test(line)).length >= 2) return;
  const first = lines.findIndex(isFrame);
  const start = lines.findLastIndex((line, at) => at < first && EXCEPTION.test(line));
  if (start < 0 || lines.filter(isFrame).length < FEWEST_FRAMES) return undefined;
  return errorScreen('The screen shows a stack trace', lines[start], lines.slice(start).join('\n'));
}

/** What the app has reported since its code last changed, and had not before the edit. */
export function newAppErrors(after?: DeviceSignals, before?: DeviceSignals): AppError[] {
  // An edit moves the lines of its file.
  const keyOf = ({ text, place = '' }: AppError) => errorKey(text) + place.replace(/:\d+$/, '');
  const known = new Set(before?.errors?.map(keyOf));
  return after?.errors?.filter((error) => !known.has(keyOf(error))) ?? [];
}

/** The errors that leave an app on its feet. */
export const warnOfAppErrors = (errors: AppError[]): Finding[] =>
  errors.slice(0, MOST_WARNINGS).map(({ kind, text, place }) => ({
    code: kind === 'overflow' ? 'framework' : 'console',
    text: `The app reported ${quote(text, 200)}${place ? ` at ${plain(place, 200)}` : ''}.`,
  }));

export const appFailure = ({ text, place }: AppError, what: string): Problem =>
  errorScreen(place ? `${what} at ${plain(place, 200)}` : what, text);
