// Errors that are known by their text alone.
import { type ErrorScreen, onlyIf } from './kind.ts';
import type { ScreenText } from './screen-text.ts';
import { CALL, CODE_FRAME, EXCEPTION, FRAME, LOCATION, PROGRAMMING_ERROR } from './wording.ts';

/** In characters. A page that only reports an error says little; one about errors goes on. */
const TERSE = 420;

const FRAMEWORK_TITLE =
  /^(Application error: an? (client|server)-side|Unexpected Application Error|Whitelabel Error Page|Server Error (in '|\(500\))|An unhandled (exception|error) (has )?occurred)/i;
const STATUS_TITLE = /^(50\d\W*)?(Internal (Server )?Error|Bad Gateway)\W*$/i;
/** All that stands above a server's own page: its status, or a browser's address bar. */
const STATUS_OR_ADDRESS = /^(50\d|Error)\W*$|localhost|\w\.\w+(:\d+)?(\/\S*)?$/i;
/** Chrome's and Next.js's. An app's offline state can have the title, but not the detail. */
const UNLOADED = {
  title: /^This (site|page) (can.t be reached|isn.t working|couldn.t load)/i,
  detail:
    /\b(ERR|DNS)[_ ]+[A-Z]{3}|HTTP ERROR|refused to connect|too long to respond|unable to handle|Reload to try again|server error occurred/,
};

const DEBUG_PAGE =
  /Request Method\b.*Request URL|Exception Location|Extracted source \(around line|Werkzeug|stack frames? were collapsed|screen is visible only in development/i;
/** Django and Rails name any class and where it was raised, and not all are called Error. */
const RAISED = /^[A-Z]\w+ at \/|^[\w:]+ in [A-Z][\w:]+#\w/;
const PHP_FATAL = /\b(Fatal|Parse) error ?: /;
/** OCR often slips in a heading this large. */
const APOLOGY = /^(Oops\W+)?Some\w+ went wrong\W*$/i;

export const PAGES: ErrorScreen[] = [
  {
    says: 'The screen is an unhandled-error page',
    confirm: (text) =>
      stockPage(text) ??
      debugPage(text) ??
      phpFatal(text) ??
      routerBoundary(text) ??
      boundary(text),
    until: /^(Request Method|Traceback|Extracted source|Retry$|Try again$)/i,
  },
  {
    says: 'The screen is mainly a stack trace',
    confirm: (text) => namedTrace(text) ?? unnamedTrace(text),
  },
];

/** What a server, a framework or a browser shows in place of the app. */
function stockPage(text: ScreenText): number | undefined {
  const unloaded = onlyIf(text.has(UNLOADED.detail), text.findHeading(UNLOADED.title));
  const title = text.findHeading(FRAMEWORK_TITLE) ?? unloaded ?? statusTitle(text);
  return onlyIf(text.length < TERSE || (text.has(LOCATION) && !text.isArticle), title);
}

/** Under a site's own navigation, a status with more to say is a page that someone wrote. */
function statusTitle(text: ScreenText): number | undefined {
  const title = text.findHeading(STATUS_TITLE);
  const bare = title === 0 || text.is(0, STATUS_OR_ADDRESS) || text.lines.length === 2;
  return onlyIf(bare || text.has(LOCATION), title);
}

/** Django, Rails, Werkzeug and create-react-app. */
function debugPage(text: ScreenText): number | undefined {
  if (!text.has(DEBUG_PAGE) || !text.has(FRAME)) return undefined;
  return onlyIf(!text.isArticle, text.find(RAISED, 3)) ?? text.find(EXCEPTION, 3);
}

/** PHP writes its error after whatever the page had printed, and stops there. */
function phpFatal(text: ScreenText): number | undefined {
  const start = text.find(PHP_FATAL);
  if (start === undefined || text.isArticle) return undefined;
  return onlyIf(/php\s+on\s+line\s+\d+$/.test(text.from(start)), start);
}

/** Expo Router's boundary: an apology, a message of any length, and its button. */
function routerBoundary(text: ScreenText): number | undefined {
  const framed = text.findHeading(APOLOGY) !== undefined && text.has(/^Retry$/);
  const brief = text.length < TERSE && text.lines.length <= 7;
  return onlyIf(framed && (brief || text.hasAtFoot(/^Retry$/)), text.find(/^Error: /, 4));
}

/** An error boundary: the raw message nearly alone, or right under an apology anywhere in the app. */
function boundary(text: ScreenText): number | undefined {
  if (text.isArticle || text.count(PROGRAMMING_ERROR) > 2) return undefined;
  const apology = text.findWrapped(APOLOGY);
  const message = apology === undefined ? undefined : text.below(apology);
  if (text.is(message, PROGRAMMING_ERROR)) return message;
  const alone = text.length < TERSE && text.lines.length <= 7;
  const opensWithApology = text.findHeading(APOLOGY) !== undefined;
  return onlyIf(alone, text.find(PROGRAMMING_ERROR, opensWithApology ? 4 : 1));
}

function namedTrace(text: ScreenText): number | undefined {
  const headline = text.find(EXCEPTION, 4);
  if (headline === undefined || text.isArticle) return undefined;
  const quoted = headline < 2 && text.has(LOCATION) && text.count(CODE_FRAME) >= 3;
  // A list of reported errors has a headline for every place.
  const single = text.count(CALL) >= 2 || text.count(FRAME) > text.count(EXCEPTION);
  const traced = single && text.traceShare(headline) > 0.6;
  // Python names the exception last.
  const python = /^Traceback/.test(text.from(headline));
  const last = text.lines.findLastIndex((line) => EXCEPTION.test(line.text));
  return onlyIf(quoted || traced, python ? last : headline);
}

/** Dart prints most errors without their class, so the frames must speak for themselves. */
function unnamedTrace(text: ScreenText): number | undefined {
  if (text.find(EXCEPTION, 4) !== undefined) return undefined;
  if (text.count(CALL) >= 5 && text.share(CALL) > 0.7) return 0;
  const first = text.find(FRAME, 6);
  const placed = text.count((line) => CALL.test(line) && LOCATION.test(line));
  if (first === undefined || placed < 3 || text.isArticle) return undefined;
  return onlyIf(text.traceShare(first) > 0.6, 0);
}
