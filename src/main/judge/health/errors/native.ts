// What React Native, Expo, Flutter and Android show.
import * as cues from './cues.ts';
import { flutterErrorBoxes } from './flutter-boxes.ts';
import { after, type ErrorScreen, onlyIf } from './kind.ts';
import { CALL_STACK, FRAME } from './wording.ts';

const LOGBOX_HEADER = /^\W*Log \S{1,3} ?of ?\S{1,3}\W*$/;
const LOGBOX_TITLE = /^((Render|Uncaught|Syntax|Console) Error|Console Warning)$/;
const ANDROID_TITLE =
  /(is ?n.?t responding|is not responding|keeps stopping|has stopped|stopped unexpectedly)\W*$|^Unfortunately,/;
const ANDROID_BUTTON =
  /^(\S{1,2} )?(Close app|Open app again|Force close|App info)$|want to close it\?/i;
/** Phrases and names from code, since a brand can write "Exceptional" in gold on crimson. */
const DART_ERROR = [
  /flutter\W?dev|See also\W+http|package:|\. ?dart\b/i,
  /(Exception|Error)( ?:| \()|[a-z](Exception|Error|Widget)\b|\bRender[A-Z]|\w\(\) /,
  /Failed assert|Assertion failed|Bad state|Invalid argument|Unsupported operation|Incorrect use of/i,
  /\bnull\b|subtype|was called|not find (the correct|an?) |\bNo \w+ widget|widgets? (require|ancestor)|same GlobalKey/i,
];

export const NATIVE: ErrorScreen[] = [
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
    confirm(text, cued) {
      // An app can have the same two buttons, but RedBox keeps them at the foot.
      const buttons = text.has(/\bDismiss\b.{0,30}\bReload\b/i);
      const own = buttons && (text.hasAtFoot(/\bDismiss\b/i) || text.has(/\(ESC\)/));
      return onlyIf(cued && (own || text.count(FRAME) >= 3), text.find(/\p{L}{4}/u));
    },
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
    cue: flutterErrorBoxes,
    confirm: (text, cued) => onlyIf(cued && text.marks(...DART_ERROR) > 0, 0),
    until: /^See also/i,
  },
  {
    says: 'Android shows a crash or not-responding dialog',
    nativeOnly: true,
    cue: cues.hasDialog,
    confirm(text, cued) {
      const title = text.findWrapped(ANDROID_TITLE);
      if (title === undefined) return undefined;
      const old = cued && text.has(/Unfortunately, .{1,60} has stopped/);
      const buttons = text.count(ANDROID_BUTTON) > 0 && (cued || !text.isArticle);
      // Anything of an app's can have stopped, but Android explains nothing above its buttons.
      const explained =
        text.is(title, /stopped\W*$/) &&
        !text.has(/Open app again|Force close|App info/i) &&
        !text.is(text.below(title), ANDROID_BUTTON);
      return onlyIf(old || (buttons && !explained), text.paragraphStart(title));
    },
    until: /\b(Close app|Open app again|Force close|App info|Wait|OK|Report)\b/i,
  },
];

/** It has no look or wording of its own, and Next.js has the same titles. */
export const EXPO_LOGBOX: ErrorScreen = {
  says: "Expo's LogBox is open",
  confirm: (text) =>
    onlyIf(text.has(CALL_STACK) && text.has(FRAME) && !text.isArticle, text.find(LOGBOX_TITLE, 4)),
  until: /^(Source|Call Stack|Component Stack)/,
};
