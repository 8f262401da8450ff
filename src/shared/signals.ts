// What a target knows about its screen beyond the pixels. Capture gathers it; the judge reads it.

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
}

export interface Signals {
  page?: PageSignals;
  device?: DeviceSignals;
}
