import type { Box } from '../../../../shared/signals.ts';
import type { View } from '../view.ts';
import * as cues from './cues.ts';
import type { ScreenText } from './screen-text.ts';
import { CALL, CODE_FRAME, EXCEPTION, FRAME, LOCATION, PROGRAMMING_ERROR } from './wording.ts';

export interface ErrorScreen {
  /** Opens the reason. */
  says: string;
  /** Only a phone or a tablet can show it. */
  nativeOnly?: true;
  /** Cheap evidence, which has the frame read even if little changed. A box says where to read. */
  cue?: (view: View) => boolean | Box | undefined;
  /** Confirms by the text, and gives the line at which the message starts. */
  confirm: (text: ScreenText, cued: boolean) => number | undefined;
  /** The first line that is no longer part of the message. */
  until?: RegExp;
}

/** In characters. A page that only reports an error says little; one about errors goes on. */
const TERSE = 420;

const LOGBOX_HEADER = /^\W*Log \S{1,3} ?of ?\S{1,3}\W*$/;
const LOGBOX_TITLE = /^((Render|Uncaught|Syntax|Console) Error|Console Warning)$/;
const CALL_STACK = /^(Call|Component) Stack\b/;
const NEXT_TITLE =
  /^(Unhandled Runtime|Build|Runtime|Server|Console|Recoverable) ?\w*Error\b.{0,12}$/;
const WEBPACK_TITLE = /^(Failed to compile|Compiled with problems|Uncaught runtime errors?)\W*$/i;
const WEBPACK_ERROR = /^ERROR(\[\w+\])?( in \S|$)/;
const ANDROID_TITLE =
  /(is ?n.?t responding|is not responding|keeps stopping|has stopped|stopped unexpectedly)\W*$|^Unfortunately,/;
const ANDROID_BUTTON =
  /^(\S{1,2} )?(Close app|Open app again|Force close|App info)$|want to close it\?/i;
const ERROR_PAGE =
  /^(Application error: an? (client|server)-side|Unexpected Application Error|Whitelabel Error Page|(50\d\W*)?(Internal (Server )?Error|Bad Gateway)\W*$|Server Error (in '|\(500\))|An unhandled (exception|error) (has )?occurred|This (site|page) (can.t be reached|isn.t working|couldn.t load))/i;

/** In order: the first that is confirmed names the screen. */
export const ERROR_SCREENS: ErrorScreen[] = [
  {
    says: "Metro's compile error is showing",
    cue: cues.hasLogBoxColours,
    confirm: (text, cued) =>
      onlyIf(
        cued && text.has(/^\W*Failed to compile|This error cannot be dismissed/),
        text.find(LOGBOX_TITLE) ?? after(text.find(/Failed to compile/)) ?? 0,
      ),
    until: /^(Source|This error)/,
  },
  {
    says: "React Native's LogBox is open",
    cue: cues.hasLogBoxColours,
    confirm(text, cued) {
      const buttons = /\bDismiss\b.{0,12}\bMinimize\b/;
      const marks = text.marks(LOGBOX_HEADER, LOGBOX_TITLE, CALL_STACK, buttons);
      const start = text.find(LOGBOX_TITLE) ?? after(text.find(LOGBOX_HEADER)) ?? 0;
      return onlyIf(cued ? marks > 0 : marks > 2 && start < 5 && !text.isArticle, start);
    },
    until: /^(Source|Call Stack|Component Stack|Dismiss)/,
  },
  {
    says: "React Native's RedBox is open",
    nativeOnly: true,
    cue: cues.hasRedBoxColours,
    confirm: (text, cued) =>
      onlyIf(
        cued && (text.has(/\bDismiss\b.{0,30}\bReload\b/i) || text.count(FRAME) >= 3),
        text.find(/\p{L}{4}/u),
      ),
    until: /^(Stack|Dismiss)\b/i,
  },
  {
    says: 'Expo could not run the project',
    nativeOnly: true,
    cue: cues.isExpoBlue,
    confirm(text) {
      const title = text.find(
        /^(There was a problem|Something went wrong|Error loading app|Project is incompatible)/i,
        4,
      );
      const marks = text.marks(
        /There was a problem (loading|running) the (project|requested)/i,
        /This development build encountered/i,
        /\bExpo (Go|home|SDK)\b|\bexp:\/\//i,
        /Sorry about that. You can go back/i,
        /View error log|Failed to connect to \S+:\d+/i,
        /\b(Reload|Try Again)\b.{0,12}\bGo (to )?home\b/i,
      );
      const unique =
        /^(There was a problem running the requested|Project is incompatible with|Error loading app$)/;
      if (title === undefined || marks + text.marks(unique) < 2) return undefined;
      return after(text.find(/following error|^error\.$/, title + 5)) ?? title;
    },
    until: /^(Try the following|Reload|Try Again|View error log|Go (to )?home|[a-z]+[A-Z$]\S*$)/,
  },
  {
    says: "Flutter's error widget is showing",
    cue: cues.flutterErrorBox,
    confirm(text, cued) {
      const words =
        /flutter\W?dev|See also|assert|exception|error|\bnull\b|subtype|was called|not find|incorrect use|widget|bad state|package:/i;
      return onlyIf(cued && text.has(words), 0);
    },
    until: /^See also/i,
  },
  {
    says: 'Android shows a crash or not-responding dialog',
    nativeOnly: true,
    cue: cues.hasDialog,
    confirm(text, cued) {
      const old = cued && text.has(/Unfortunately, .{1,60} has stopped/);
      const buttons = text.count(ANDROID_BUTTON) > 0 && (cued || !text.isArticle);
      return onlyIf(old || buttons, text.find(ANDROID_TITLE));
    },
    until: /\b(Close app|Open app again|Force close|App info|Wait|OK|Report)\b/i,
  },
  {
    says: 'Vite shows its error overlay',
    cue: cues.hasViteCard,
    confirm(text, cued) {
      const marks = text.marks(/\[plugin:/i, /fix the code to dismiss/i, /hmr\. ?overlay/i);
      const start = text.find(/\[plugin:/i) ?? text.find(EXCEPTION) ?? text.find(LOCATION) ?? 0;
      return onlyIf(cued && (marks > 0 || text.count(CALL) >= 3), start);
    },
    until: /^Click outside/i,
  },
  {
    says: 'Next.js shows its error overlay',
    cue: cues.isColourlessPage,
    confirm(text) {
      const own = text.marks(
        /Next\.? ?js \(?\d+\.\d+\.\d/i,
        /^\W*\d+ of \d+ (unhandled )?error/,
        /occurred during the build process|happened while generating the page/,
        /ignore-listed frame|Open in Editor/,
      );
      const source = text.marks(LOCATION, CALL_STACK, CODE_FRAME);
      // The dialog floats over the page, so a few of the page's lines may come first.
      const title = text.find(NEXT_TITLE, 12) ?? text.find(WEBPACK_TITLE, 12);
      return onlyIf(own > 0 && (own + source > 2 || !text.isArticle), title);
    },
    until: /^(Source|Call Stack|This error|Read more)/,
  },
  {
    says: 'webpack shows its error overlay',
    cue: cues.isBlackedOut,
    confirm(text, cued) {
      // The page shows through and can garble the title, so any two marks will do.
      const marks = text.marks(
        /piled wit ?h\b.{0,30}problems|runtime errors:/i,
        WEBPACK_ERROR,
        /Module (parse failed|not found|build failed)|webpack-internal:|\(webpack:\/\//,
      );
      const error = text.find(WEBPACK_ERROR, 8);
      const bare = error !== undefined && text.lines[error]!.text === 'ERROR';
      return onlyIf(cued && marks > 1, bare ? after(error) : error);
    },
    until: /^(File was parsed|You may need|ERROR)/,
  },
  {
    says: "The dev server's error overlay is showing",
    cue: cues.isColourlessPage,
    confirm(text) {
      const title = text.find(WEBPACK_TITLE, 2) ?? text.find(NEXT_TITLE, 3);
      const own = text.has(
        /^ERROR( in \S|$)|occurred during the build|stack frames? were collapsed/,
      );
      const source = text.marks(LOCATION, CODE_FRAME, /Module not found/) > 0;
      return onlyIf(own || (source && !text.isArticle), title);
    },
    until: /^(Source|Call Stack|This error)/,
  },
  {
    says: "Expo's LogBox is open",
    confirm: (text) =>
      onlyIf(
        text.has(CALL_STACK) && text.has(FRAME) && !text.isArticle,
        text.find(LOGBOX_TITLE, 4),
      ),
    until: /^(Source|Call Stack|Component Stack)/,
  },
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

const onlyIf = (holds: boolean, line: number | undefined) => (holds ? line : undefined);
const after = (line: number | undefined) => (line === undefined ? undefined : line + 1);
