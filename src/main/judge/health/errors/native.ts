// What React Native, Expo, Flutter and Android show.
import * as cues from './cues.ts';
import { flutterErrorBoxes } from './flutter-boxes.ts';
import { type ErrorKind, lineAfter, onlyIf } from './kind.ts';
import { FRAME } from './patterns.ts';
import { ANDROID, CALL_STACK, DART, EXPO, LOGBOX } from './phrases.ts';

const LOGBOX_HEADER = /^\W*Log \S{1,3} ?of ?\S{1,3}\W*$/;
/** Names from code, since a brand can write "Exceptional" in gold on crimson. */
const DART_CODE =
  /package:|\. ?dart\b|(Exception|Error)( ?:| \()|[a-z](Exception|Error|Widget)\b|\bRender[A-Z]|\w\(\) |\bNo \w+ widget/;
const EXPO_ADDRESS = /\bexp:\/\/|Failed to connect to \S+:\d+/i;

export const NATIVE: ErrorKind[] = [
  {
    says: "Metro's compile error is showing",
    cue: cues.hasLogBoxColours,
    confirm: (text, cued) =>
      onlyIf(
        cued && text.countSigns(LOGBOX.compileTitle, LOGBOX.compileFooter) > 0,
        text.find(LOGBOX.title) ?? lineAfter(text.find(LOGBOX.compileTitle)) ?? 0,
      ),
    until: /^(Source|This error)/,
  },
  {
    says: "React Native's LogBox is open",
    cue: cues.hasLogBoxColours,
    confirm(text, cued) {
      const signs = text.countSigns(LOGBOX_HEADER, LOGBOX.title, CALL_STACK, LOGBOX.buttons);
      const start = text.find(LOGBOX.title) ?? lineAfter(text.find(LOGBOX_HEADER)) ?? 0;
      return onlyIf(cued ? signs > 0 : signs > 2 && start < 5 && !text.isArticle, start);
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
      const title = text.find(EXPO.title, 4) ?? text.find(EXPO.ownTitle, 4);
      if (title === undefined) return undefined;
      if (text.countSigns(EXPO.ownTitle, EXPO_ADDRESS, ...EXPO.signs) < 2) return undefined;
      return lineAfter(text.find(/following error|^error\.$/, title + 5)) ?? title;
    },
    until: /^(Try the following|Reload|Try Again|View error log|Go (to )?home|[a-z]+[A-Z$]\S*$)/,
  },
  {
    says: "Flutter's error widget is showing",
    cue: flutterErrorBoxes,
    confirm: (text, cued) => onlyIf(cued && text.countSigns(DART, DART_CODE) > 0, 0),
    until: /^See also/i,
  },
  {
    says: 'Android shows a crash or not-responding dialog',
    nativeOnly: true,
    cue: cues.hasDialog,
    confirm(text, cued) {
      const title = text.findWrapped(ANDROID.title);
      if (title === undefined) return undefined;
      const old = cued && text.is(text.paragraphStart(title), ANDROID.oldTitle);
      const buttons = text.count(ANDROID.button) > 0 && (cued || !text.isArticle);
      // Anything of an app's can have stopped, but Android explains nothing above its buttons.
      const explained =
        text.is(title, /stopped\W*$/) &&
        !text.has(ANDROID.ownButton) &&
        !text.is(text.below(title), ANDROID.button);
      return onlyIf(old || (buttons && !explained), text.paragraphStart(title));
    },
    until: /\b(Close app|Open app again|Force close|App info|Wait|OK|Report)\b/i,
  },
];

/** It has no look or wording of its own, and Next.js has the same titles. */
export const EXPO_LOGBOX: ErrorKind = {
  says: "Expo's LogBox is open",
  confirm: (text) =>
    onlyIf(text.has(CALL_STACK) && text.has(FRAME) && !text.isArticle, text.find(LOGBOX.title, 4)),
  until: /^(Source|Call Stack|Component Stack)/,
};
