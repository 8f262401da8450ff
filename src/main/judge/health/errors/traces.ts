// A stack trace is known by its form, whichever library drew it.
import { CRASH_NOTICE, LOG_TITLE } from './phrases.ts';
import type { ScreenText } from './screen-text.ts';
import {
  ADDRESS,
  CALL,
  CODE_FRAME,
  EXCEPTION,
  FRAME,
  LOCATION,
  LOG_ENTRY,
  SYMBOL,
} from './patterns.ts';

/** Its share of the text. Under a notice of the crash, the apology and buttons take up the rest. */
const FILLS = { alone: 0.6, underNotice: 0.35 };
/** A crash page has a title and a few buttons above its trace, not an app's navigation. */
const LINES_ABOVE = 8;
/** With less, a list of names is a list. Hermes and minified builds give no places. */
const BARE_NAMES = 6;
/** On a phone a message or a frame wraps into this many lines that look like neither. */
const LONGEST_WRAP = 4;

const PARTS = [FRAME, CODE_FRAME, EXCEPTION, ADDRESS, SYMBOL];

/** The line of the message, on a screen that is mainly one stack trace. */
export function stackTrace(text: ScreenText): number | undefined {
  if (text.isArticle || text.count(LOG_ENTRY) >= 2) return undefined;
  const { start, end } = longestTrace(text);
  const trace = text.slice(start, end);
  const share = trace.length / Math.max(1, text.length);
  const calls = trace.count(CALL) + trace.count(ADDRESS);
  // A list of reported errors has a headline for every place.
  const isOne = calls >= 2 || trace.count(FRAME) > Math.max(1, trace.count(EXCEPTION));

  const notice = text.find(CRASH_NOTICE, Math.min(LINES_ABOVE, start + 1));
  const isAnnounced =
    notice !== undefined &&
    share > FILLS.underNotice &&
    (isOne || trace.count(SYMBOL) >= BARE_NAMES);

  const headline = text.find(EXCEPTION, 4);
  // Dart prints most errors without their class, so the frames must speak for themselves.
  const isPlaced = trace.count(LOCATION) + trace.count(ADDRESS) >= 3;
  const isTrace =
    (headline !== undefined && isOne) || (calls >= 3 && (isPlaced || trace.has(EXCEPTION)));
  const isAlone =
    isTrace &&
    share > FILLS.alone &&
    start < LINES_ABOVE &&
    text.find(LOG_TITLE, start) === undefined;

  const quotesSource =
    text.find(EXCEPTION, 2) !== undefined && text.has(LOCATION) && text.count(CODE_FRAME) >= 3;
  return isAnnounced || isAlone || quotesSource ? (messageOf(text) ?? notice ?? 0) : undefined;
}

function longestTrace({ lines }: ScreenText): { start: number; end: number } {
  let longest = { start: 0, end: 0 };
  let run = { start: 0, end: -Infinity };
  for (const [at, { text }] of lines.entries()) {
    if (!PARTS.some((part) => part.test(text))) continue;
    run = { start: at - run.end > LONGEST_WRAP ? at : run.start, end: at + 1 };
    if (run.end - run.start > longest.end - longest.start) longest = run;
  }
  return longest;
}

function messageOf(text: ScreenText): number | undefined {
  const named = text.lines.flatMap((line, at) => (EXCEPTION.test(line.text) ? [at] : []));
  // Python names the exception last.
  if (text.is(named[0], /^Traceback/)) return named.at(-1);
  return named.find((at) => text.is(at, /:/)) ?? named[0];
}
