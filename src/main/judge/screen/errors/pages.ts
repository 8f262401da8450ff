// Errors that are known by their text alone.
import { type ErrorScreen, onlyIf } from './kind.ts';
import { CALL, CODE_FRAME, EXCEPTION, FRAME, LOCATION, PROGRAMMING_ERROR } from './wording.ts';

/** In characters. A page that only reports an error says little; one about errors goes on. */
const TERSE = 420;

const ERROR_PAGE =
  /^(Application error: an? (client|server)-side|Unexpected Application Error|Whitelabel Error Page|(50\d\W*)?(Internal (Server )?Error|Bad Gateway)\W*$|Server Error (in '|\(500\))|An unhandled (exception|error) (has )?occurred|This (site|page) (can.t be reached|isn.t working|couldn.t load))/i;

export const PAGES: ErrorScreen[] = [
  {
    says: 'The screen is an unhandled-error page',
    confirm(text) {
      const terse = text.length < TERSE;
      const title = text.findHeading(ERROR_PAGE);
      if (title !== undefined && (terse || (text.has(LOCATION) && !text.isArticle))) return title;
      // Django, Rails, Werkzeug and create-react-app.
      const debugPage = text.has(
        /Request Method:.*Request URL:|Exception Location:|Extracted source \(around line|Werkzeug|stack frames? were collapsed|screen is visible only in development/i,
      );
      if (debugPage && text.has(FRAME)) return text.find(EXCEPTION, 3);
      // An error boundary: an apology at most, and the raw message.
      const apology = text.find(/^(Oops\W+)?Something went wrong\W*$/i, 2);
      const raw = text.find(PROGRAMMING_ERROR, apology === undefined ? 1 : 4);
      const routed =
        apology !== undefined && text.has(/^Retry$/) ? text.find(/^Error: /, 3) : undefined;
      const alone = text.lines.length <= 7 && text.count(PROGRAMMING_ERROR) <= 2;
      return onlyIf(terse && alone && !text.isArticle, raw ?? routed);
    },
    until: /^(Request Method|Traceback|Extracted source|Retry$|Try again$)/i,
  },
  {
    says: 'The screen is mainly a stack trace',
    confirm(text) {
      const headline = text.find(EXCEPTION, 4);
      if (headline === undefined) return onlyIf(text.count(CALL) >= 5 && text.share(CALL) > 0.7, 0);
      if (text.isArticle) return undefined;
      const quoted = headline < 2 && text.has(LOCATION) && text.count(CODE_FRAME) >= 3;
      // A list of reported errors has a headline for every place.
      const single = text.count(CALL) >= 2 || text.count(FRAME) > text.count(EXCEPTION);
      const traced = single && text.traceShare(headline) > 0.6;
      // Python names the exception last.
      const python = /^Traceback/.test(text.from(headline));
      const last = text.lines.findLastIndex((line) => EXCEPTION.test(line.text));
      return onlyIf(quoted || traced, python ? last : headline);
    },
  },
];
