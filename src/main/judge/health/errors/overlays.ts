// What web dev servers draw over a page.
import * as cues from './cues.ts';
import { after, type ErrorScreen, onlyIf } from './kind.ts';
import { CALL, CALL_STACK, CODE_FRAME, EXCEPTION, LOCATION } from './wording.ts';

const NEXT_TITLE =
  /^(Unhandled Runtime|Build|Runtime|Server|Console|Recoverable) ?\w*Error\b.{0,12}$/;
const WEBPACK_TITLE = /^(Failed to compile|Compiled with problems|Uncaught runtime errors?)\W*$/i;
const WEBPACK_ERROR = /^ERROR(\[\w+\])?( in \S|$)/;

export const OVERLAYS: ErrorScreen[] = [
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
    confirm(text, cued) {
      const title = text.find(WEBPACK_TITLE, 2) ?? text.find(NEXT_TITLE, 3);
      const own = text.has(
        /^ERROR( in \S|$)|occurred during the build|stack frames? were collapsed/,
      );
      const source = text.marks(LOCATION, CODE_FRAME, /Module not found/) > 0;
      // An overlay hides the app. A build dashboard has its own colours and navigation.
      const covers = cued || title === 0;
      return onlyIf(own || (covers && source && !text.isArticle), title);
    },
    until: /^(Source|Call Stack|This error)/,
  },
];
