// What web dev servers draw over a page.
import * as cues from './cues.ts';
import { type ErrorKind, lineAfter, onlyIf } from './kind.ts';
import { CALL, CODE_FRAME, EXCEPTION, LOCATION } from './patterns.ts';
import { CALL_STACK, NEXT, VITE, WEBPACK } from './phrases.ts';

const NEXT_TITLE =
  /^(Unhandled Runtime|Build|Runtime|Server|Console|Recoverable) ?\w*Error\b.{0,12}$/;
const WEBPACK_ERROR = /^ERROR(\[\w+\])?( in \S|$)/;

export const OVERLAYS: ErrorKind[] = [
  {
    says: 'Vite shows its error overlay',
    cue: cues.hasViteCard,
    confirm(text, cued) {
      const signs = text.countSigns(/\[plugin:/i, VITE);
      const start = text.find(/\[plugin:/i) ?? text.find(EXCEPTION) ?? text.find(LOCATION) ?? 0;
      return onlyIf(cued && (signs > 0 || text.count(CALL) >= 3), start);
    },
    until: /^Click outside/i,
  },
  {
    says: 'Next.js shows its error overlay',
    cue: cues.isColourlessPage,
    confirm(text) {
      const own = text.countSigns(
        /Next\.? ?js \(?\d+\.\d+\.\d/i,
        /^\W*\d+ of \d+ (unhandled )?error/,
        ...NEXT,
      );
      const source = text.countSigns(LOCATION, CALL_STACK, CODE_FRAME);
      // The dialog floats over the page, so a few of the page's lines may come first.
      const title = text.find(NEXT_TITLE, 12) ?? text.find(WEBPACK.title, 12);
      return onlyIf(own > 0 && (own + source > 2 || !text.isArticle), title);
    },
    until: /^(Source|Call Stack|This error|Read more)/,
  },
  {
    says: 'webpack shows its error overlay',
    cue: cues.isBlackedOut,
    confirm(text, cued) {
      const signs = text.countSigns(
        WEBPACK.partOfTitle,
        WEBPACK_ERROR,
        WEBPACK.loader,
        /\(webpack:\/\//,
      );
      const error = text.find(WEBPACK_ERROR, 8);
      const bare = error !== undefined && text.lines[error]!.text === 'ERROR';
      return onlyIf(cued && signs > 1, bare ? lineAfter(error) : error);
    },
    until: /^(File was parsed|You may need|ERROR)/,
  },
  {
    says: "The dev server's error overlay is showing",
    cue: cues.isColourlessPage,
    confirm(text, cued) {
      const title = text.find(WEBPACK.title, 2) ?? text.find(NEXT_TITLE, 3);
      const own = text.countSigns(WEBPACK_ERROR, WEBPACK.footer) > 0;
      const source = text.countSigns(LOCATION, CODE_FRAME, WEBPACK.loader) > 0;
      // An overlay hides the app. A build dashboard has its own colours and navigation.
      const covers = cued || title === 0;
      return onlyIf(own || (covers && source && !text.isArticle), title);
    },
    until: /^(Source|Call Stack|This error)/,
  },
];
