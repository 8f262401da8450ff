import type { Pixels } from '../types.ts';
import { blue, brightness, type Colour, green, isGrey, isRed, near, red } from './colour.ts';
import type { ScreenText } from './screen-text.ts';
import { hasDialog, isDarkGrey, isPlainText, share } from './survey.ts';
import { CODE_FRAME, EXCEPTION, FRAME, LOCATION } from './wording.ts';

export interface ErrorScreen {
  /** Opens the reason. */
  says: string;
  /** Only a phone or a tablet can show it. */
  nativeOnly?: true;
  /** Cheap evidence. When it holds, the frame is read even if little has changed. */
  cue: (pixels: Pixels) => boolean;
  /** Confirms by the text, and gives the line at which the message starts. */
  confirm: (text: ScreenText, cued: boolean) => number | undefined;
  /** The first line that is no longer part of the message. */
  until?: RegExp;
}

const LOGBOX_HEADER = /^\W*(Log \S{1,3} ?of ?\S{1,3}|Failed to compile)\W*$/i;
const LOGBOX_TITLE =
  /^(Render|Uncaught|Syntax|Console|Build|Runtime|Server|Bundling) Error$|^Console Warning$/i;
const REDBOX_BUTTONS = /\bDismiss\b.{0,30}\bReload\b/i;
const EXPO_TITLE =
  /^(There was a problem (loading|running)|Something went wrong|Error loading app|Project is incompatible)/i;
const ANDROID_DIALOG =
  /\b(is ?n.?t|is not) responding|keeps stopping|has stopped\b|stopped unexpectedly|^Unfortunately,/i;
const OVERLAY_TITLE =
  /^(Failed to compile|Compiled with problems|Uncaught runtime errors?|Unhandled Runtime Error|(Build|Runtime|Server|Console|Recoverable) ?\w*Error)\W*$/i;
const ERROR_PAGE =
  /^(Application error: an? (client|server)-side exception|Unexpected Application Error|Whitelabel Error Page|(50\d\W*)?(Internal Server Error|Bad Gateway)\W*$|Server Error (in '|\(500\))|An unhandled exception (occurred|has occurred)|This (site|page) (can.t be reached|isn.t working|couldn.t load))/i;

/** In order: the first that is confirmed names the screen. */
export const ERROR_SCREENS: ErrorScreen[] = [
  {
    says: "Metro's compile error is showing",
    cue: hasLogBoxColours,
    confirm: (text, cued) => onlyIf(cued, after(text.find(/^\W*Failed to compile/i, 3))),
    until: /^(Source|This error occurred)/,
  },
  {
    says: "React Native's LogBox is open",
    cue: hasLogBoxColours,
    confirm(text, cued) {
      const marks = text.count(
        /^\W*Log \S{1,3} ?of ?\S/im,
        /\bDismiss\b.{0,12}\bMinimi[sz]e\b/,
        /^(Call|Component) Stack/im,
      );
      const title = text.find(LOGBOX_TITLE, 5);
      const enough =
        marks + Number(title !== undefined) >= (cued ? 2 : 3) && (cued || !text.isArticle);
      return onlyIf(enough, title ?? after(text.find(LOGBOX_HEADER, 3)) ?? 0);
    },
    until: /^(Source|Call Stack|Component Stack|Dismiss)/i,
  },
  {
    says: "React Native's RedBox is open",
    nativeOnly: true,
    cue: (pixels) =>
      share(pixels, isRed, 0, 0.25) > 0.12 &&
      share(pixels, (colour) => isRed(colour) || isDarkGrey(colour)) > 0.75 &&
      share(pixels, isDarkGrey, 0.88, 1) > 0.4,
    confirm: (text, cued) =>
      onlyIf(cued && (text.has(REDBOX_BUTTONS) || text.matching(FRAME).length >= 3), 0),
    until: /^(Stack|Dismiss)\b/i,
  },
  {
    says: 'Expo could not run the project',
    nativeOnly: true,
    cue: (pixels) => isPlainText(pixels) || share(pixels, isExpoBlue) > 0.7,
    confirm(text) {
      const title = text.find(EXPO_TITLE, 4);
      const marks = text.count(
        /There was a problem (loading|running) the (project|requested)/i,
        /This development build encountered/i,
        /\bExpo (Go|home)\b|\bexp:\/\/|\bExpo SDK\b/i,
        /View error log/i,
        /\bReload\b.{0,12}\bGo (to )?home\b/i,
      );
      const boundary = text.has(/^Something went wrong\W*\nError: /m) && text.has(/^Retry$/m);
      if (title === undefined || (marks < 2 && !boundary)) return undefined;
      return after(text.find(/following error|^error\.$/i, title + 5)) ?? title;
    },
    until: /^(Try the following|Reload|Retry|View error log|Go (to )?home|[a-z]\S*$)/,
  },
  {
    says: "Flutter's error widget is showing",
    cue: (pixels) => share(pixels, isFlutterRed) > 0.004 && hasYellowOnRed(pixels),
    confirm(text, cued) {
      const link = text.has(/flutter\W?dev\W?docs\W?testing|See also\W+https?\W+\S*flutter/i);
      const start = text.find(
        /assert|exception|error|null|is not a subtype|was called|not found|could not find|incorrect use|no \w+ widget|bad state|package:/i,
      );
      return onlyIf(cued && (link || start !== undefined), start ?? 0);
    },
    until: /^See also/i,
  },
  {
    says: 'Android shows a crash or not-responding dialog',
    nativeOnly: true,
    cue: hasDialog,
    confirm(text, cued) {
      const buttons = text.has(
        /\b(Close app|Open app again|Force close|App info|want to close it)\b/i,
      );
      const old = cued && text.has(/Unfortunately, .{1,60} has stopped/i);
      return onlyIf(
        old || (buttons && (cued || text.lines.length <= 5)),
        text.find(ANDROID_DIALOG),
      );
    },
    until: /\b(Close app|Open app again|Force close|App info|Wait|OK|Report)\b/i,
  },
  {
    says: 'Vite shows its error overlay',
    cue: hasViteColours,
    confirm(text, cued) {
      const marks = text.count(/\[plugin:/i, /fix the code to dismiss/i, /hmr\.overlay/i);
      const start = text.find(/\[plugin:/i) ?? text.find(EXCEPTION) ?? text.find(LOCATION) ?? 0;
      return onlyIf(cued && (marks > 0 || text.matching(FRAME).length >= 3), start);
    },
    until: /^Click outside/i,
  },
  {
    says: "The dev server's error overlay is showing",
    cue: (pixels) => isPlainText(pixels) || isVeiled(pixels),
    confirm(text, cued) {
      // Next.js floats its dialog over the page, so a few of the page's lines may come first.
      const next = text.has(/Next\.?js \(?\d+\.\d/i) || text.has(/^Call Stack/m);
      const title = text.find(OVERLAY_TITLE, next && cued ? 12 : 3);
      const source = text.count(LOCATION, /^ERROR( in )?/m, /^Call Stack/m, /Module not found/i);
      const shown = source + text.matching(CODE_FRAME).length > 0;
      const final = text.has(/occurred during the build|cannot be dismissed|only be dismissed by/i);
      return onlyIf((shown || final) && (final || (next && cued) || !text.isArticle), title);
    },
    until: /^(Source|Call Stack|This error occurred)/,
  },
  {
    says: 'The screen is an unhandled-error page',
    cue: isPlainText,
    confirm(text) {
      const debugPage = text.count(
        /Request Method:.*Request URL:/i,
        /Exception (Type|Value|Location):/i,
        /Extracted source \(around line|Application Trace/i,
        /^Traceback \(most recent call last\)/im,
        /stack frames were collapsed|only visible in development/i,
      );
      if (debugPage > 0 && !text.isArticle) return text.find(EXCEPTION, 2);
      // These pages say little else; an article about them goes on.
      return onlyIf(
        text.from(0).length < 420 || text.share((line) => FRAME.test(line)) > 0.3,
        text.find(ERROR_PAGE, 2),
      );
    },
    until: /^(Request Method|Traceback|Extracted source)/i,
  },
  {
    says: 'The screen is mainly a stack trace',
    cue: isPlainText,
    confirm(text) {
      const technical = (line: string) => [FRAME, EXCEPTION, CODE_FRAME].some((p) => p.test(line));
      const [frames, traced] = [text.matching(FRAME).length, text.share(technical)];
      const headline = text.find(EXCEPTION, 4);
      if (text.isArticle || headline === undefined) return undefined;
      const quoted = headline === 0 && frames > 0 && text.matching(CODE_FRAME).length >= 3;
      return onlyIf(quoted || (frames >= 2 && traced > 0.55), headline);
    },
  },
];

const onlyIf = (holds: boolean, line: number | undefined) => (holds ? line : undefined);
const after = (line: number | undefined) => (line === undefined ? undefined : line + 1);

/** A red or amber header over a dark grey body. */
function hasLogBoxColours(pixels: Pixels): boolean {
  const header = Math.max(...[0xf35369, 0xfaba30].map((c) => share(pixels, near(c, 30), 0, 0.12)));
  return header > 0.2 && share(pixels, isDarkGrey, 0.15, 1) > 0.6;
}

const isExpoBlue = (colour: Colour) => blue(colour) > 130 && blue(colour) - red(colour) > 70;

/** 0xF0900000, over anything from black to white. */
const isFlutterRed = near(0x900808, 14);

function hasYellowOnRed(pixels: Pixels): boolean {
  return share(pixels, (colour) => green(colour) > 0) > 0;
}

function hasViteColours(pixels: Pixels): boolean {
  return share(pixels, near(0x181818, 4)) > 0.08 && isVeiled(pixels);
}

function isVeiled(pixels: Pixels): boolean {
  return share(pixels, (colour) => isGrey(colour) && brightness(colour) < 110) > 0.8;
}
