// What a target knows about its screen beyond the pixels. Capture gathers it; the judge reads it.
import type { Click } from './controls.ts';

/** A rectangle in a frame's pixels. */
export interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}

/** One line of text, from the DOM or from OCR. */
export interface TextLine {
  text: string;
  box: Box;
  /** From 0 to 1. */
  confidence: number;
}

/** How far the system bars reach in from each edge, in pixels. */
export interface Insets {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

export interface PageSignals {
  /** The HTTP status of the document. */
  status?: number;
  /** Why the server did not answer, such as `ERR_CONNECTION_REFUSED`. */
  unreachable?: string;
  /** A dev server's error overlay. `tool` is its name, such as `Vite`. */
  overlay?: { tool: string; text: string };
  /** The messages of the exceptions that nothing caught since the page last showed new code. */
  exceptions: string[];
  /** The visible text, in reading order. */
  text: TextLine[];
  /** Where a dev tool draws its own badge, which is no part of the app. */
  badges?: Box[];
  /** Where the page ended up, after redirects and steps. It holds no credentials. */
  url?: string;
  title?: string;
  /** How many more times the HTML that was loaded opens a tag than it closes it, where that is not 0. */
  openTags?: Record<string, number>;
  /** The size of the window. The frame is larger where the page is. */
  viewport?: { width: number; height: number };
  /** Whether the page has `prefers-color-scheme` styles, or asks `matchMedia` about it. */
  hasDarkTheme?: boolean;
  /** It asked its storage for a choice of theme as it started. */
  keepsTheme?: boolean;
  /** Sentences that say what a limit kept out of the frame, or from being judged. */
  cut?: string;
  /** The delay of the timer that took a splash screen away before the picture. */
  splashMs?: number;
  /** The delay of a timer that had not fired by the picture. */
  heldMs?: number;
  /** What could not be held still, and has to be masked. */
  unsteady?: Box[];
  /** The first lines of what the page passed to `console.error`. */
  consoleErrors?: string[];
  /** Requests that failed, to the app's own server or to another on this machine. */
  failedRequests?: FailedRequest[];
  /** The URLs of such requests that got no answer in time, and so may be failing too. */
  unanswered?: string[];
  /** The URLs that the page loaded from its own origin, up to a limit. */
  loaded?: string[];
  /** The URLs of its first scripts and data, in the order in which they ran or came. */
  arrivals?: string[];
  /** The page's links to its own origin. */
  links?: Link[];
  /** The page talks to its app over a WebSocket. */
  usesSocket?: boolean;
  /** The page's script never gave control back, and was stopped for the picture. */
  hung?: boolean;
  /** Since its load, an iframe of the page could not be searched for secrets. */
  hasUnreadFrame?: boolean;
  /** The steps that were taken, with what was typed into a password field hidden. */
  steps?: string[];
  /** What the last step did, if it was a click. */
  click?: Click;
}

export const MAX_FAILED_REQUESTS = 1000;

/** Many a sound page throws, but one that has crashed is empty too. */
export const hasCrashed = ({ exceptions, text }: PageSignals): boolean =>
  exceptions.length > 0 && text.length === 0;

export interface FailedRequest {
  url: string;
  method?: string;
  /** An HTTP status of 400 or more, if the server answered. */
  status?: number;
  /** The network error, such as `ERR_CONNECTION_RESET`, if it did not. */
  failure?: string;
  /** It was answered, and sent again at once, time after time. */
  isEndless?: true;
  /** As the browser names it: `Stylesheet`, `Script`, `Image`, `Font`, `Fetch`, `XHR` and so on. */
  type: string;
}

export interface Link {
  url: string;
  text: string;
}

export interface DeviceSignals {
  /** The apps to watch: the one in front on Android, the non-Apple ones running on iOS. */
  apps: string[];
  screen?: 'asleep' | 'protected';
  dialog?: { kind: 'crash' | 'not_responding'; app: string };
  /** An app that ran at the baseline and no longer does. `log` is set if it is known to have crashed. */
  gone?: { app: string; log?: string };
  bars?: Insets;
  /** What capture needs to tell a later crash from an old one. Opaque to everyone else. */
  marker?: string;
  /** Android's activity in front. */
  activity?: string;
  /** Differs once the app has been installed anew. Only a baseline has it. */
  install?: { app: string; id: string };
  /** Why the project's bundler could not give the app its code. */
  build?: { what: string; text: string };
  /** What the app has reported since its code last changed. */
  errors?: AppError[];
  /** When Glance last took the device to another screen, if it has. */
  movedAt?: number;
}

export interface AppError {
  /** Only one that was `thrown` is known to have stopped anything. */
  kind: 'thrown' | 'logged' | 'overflow';
  text: string;
  /** Such as `lib/cart.dart:12`. */
  place?: string;
}

export interface Signals {
  page?: PageSignals;
  device?: DeviceSignals;
}
