// Errors that are known by their text alone.
import { type ErrorKind, onlyIf } from './kind.ts';
import { EXCEPTION, FRAME, LOCATION, PROGRAMMING_ERROR } from './patterns.ts';
import { APOLOGY, SERVER, UNLOADED } from './phrases.ts';
import type { ScreenText } from './screen-text.ts';
import { stackTrace } from './traces.ts';

/** In characters. A page that only reports an error says little; one about errors goes on. */
const TERSE = 420;

const ASP_NET_TITLE = /^Server Error in '/;
/** All that stands above a server's own page: its status, or a browser's address bar. */
const STATUS_OR_ADDRESS = /^(50\d|Error)\W*$|localhost|\w\.\w+(:\d+)?(\/\S*)?$/i;
const CHROME_CODE = /\b(ERR|DNS)[_ ]+[A-Z]{3}/;
const DJANGO_REQUEST = /Request Method\b.*Request URL/i;
/** All of Express's page, and of Go's. */
const NO_ROUTE = /^Cannot (GET|POST) \/|^404 page not found$/;
/** Django and Rails name any class and where it was raised, and not all are called Error. */
const RAISED = /^[A-Z]\w+ at \/|^[\w:]+ in [A-Z][\w:]+#\w/;
const PHP_FATAL = /\b(Fatal|Parse) error ?: /;

export const PAGES: ErrorKind[] = [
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
  { says: 'The screen is mainly a stack trace', confirm: stackTrace },
  {
    says: "The screen is a server's own page for an address that it does not have",
    picturesOnly: true,
    confirm: (text) =>
      onlyIf(text.length < TERSE && text.has(SERVER.notFound), 0) ??
      onlyIf(text.lines.length <= 2, text.find(NO_ROUTE)),
  },
];

/** What a server, a framework or a browser shows in place of the app. */
function stockPage(text: ScreenText): number | undefined {
  const unloaded = onlyIf(
    text.countSigns(UNLOADED.detail, CHROME_CODE) > 0,
    text.findHeading(UNLOADED.title),
  );
  const framework = text.findHeading(SERVER.frameworkTitle) ?? text.findHeading(ASP_NET_TITLE);
  const title = framework ?? unloaded ?? statusTitle(text);
  return onlyIf(text.length < TERSE || (text.has(LOCATION) && !text.isArticle), title);
}

/** Under a site's own navigation, a status with more to say is a page that someone wrote. */
function statusTitle(text: ScreenText): number | undefined {
  const title = text.findHeading(SERVER.statusTitle);
  const bare = title === 0 || text.is(0, STATUS_OR_ADDRESS) || text.lines.length === 2;
  return onlyIf(bare || text.has(LOCATION), title);
}

/** Django, Rails, Werkzeug and create-react-app. */
function debugPage(text: ScreenText): number | undefined {
  if (text.countSigns(SERVER.debugPage, DJANGO_REQUEST) === 0 || !text.has(FRAME)) return undefined;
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
