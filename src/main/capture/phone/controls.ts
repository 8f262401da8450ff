import type { Elements } from './elements.ts';

/** In the units of the device's tree. */
export interface Point {
  x: number;
  y: number;
}

/** By the names that a step may use: Android's key code, and the USB code that iOS takes. */
export const KEYS = {
  enter: { android: 66, ios: 40 },
  escape: { android: 111, ios: 41 },
  backspace: { android: 67, ios: 42 },
  delete: { android: 112, ios: 76 },
  tab: { android: 61, ios: 43 },
  space: { android: 62, ios: 44 },
  right: { android: 22, ios: 79 },
  left: { android: 21, ios: 80 },
  down: { android: 20, ios: 81 },
  up: { android: 19, ios: 82 },
};
export type Key = keyof typeof KEYS;

/** What each platform's tools can do with a screen. A failure is a `GlanceError` that says why. */
export interface Controls {
  /** Whether any tool is installed that reads the tree. */
  hasReader(): Promise<boolean>;
  read(signal: AbortSignal): Promise<Elements>;
  tap(at: Point, signal: AbortSignal): Promise<void>;
  swipe(from: Point, to: Point, signal: AbortSignal): Promise<void>;
  press(keys: Key[], signal: AbortSignal): Promise<void>;
  /** Printable ASCII, into the field that has the focus. */
  type(text: string, signal: AbortSignal): Promise<void>;
  back(signal: AbortSignal): Promise<void>;
  openLink(url: string, signal: AbortSignal): Promise<void>;
  /** Something that differs once the app has been installed anew. */
  installOf(app: string, signal: AbortSignal): Promise<string | undefined>;
}
