import type { BrowserContext } from 'playwright-core';
import type { Size, TargetInfo } from '../../shared/check.ts';
import type { DeviceSignals, PageSignals } from '../../shared/signals.ts';

/** Unencoded pixels, which Android gives faster than a PNG. */
export interface RawFormat extends Size {
  channels: 3 | 4;
}

export interface Capture {
  /** A PNG, or with `raw` bare sRGB rows. */
  bytes: Buffer;
  raw?: RawFormat;
  page?: PageSignals;
  /** A web page's tree, as JSON. Only the image worker parses it. */
  tree?: string;
  /** When the load that a web page's picture is of began. */
  loadedAt?: number;
}

/** How a target is to be shown. All but `trusted` is for web pages. */
export interface OpenOptions {
  /** An id from an agent or a repository is not trusted, and reaches only allowed hosts. */
  trusted: boolean;
  viewport?: Size;
  scheme?: 'light' | 'dark';
  /** Taken once at each `refresh`, on a fresh load. */
  steps?: string[];
  /** The time, in ms, from which the page's clock starts at every load. */
  clock?: number;
  serve?: Serve;
}

/** Records or replays the traffic of a page. */
export interface Serve {
  /** Targets with different keys share no page. */
  key: string;
  /** It changes no answer, so the user's own tab may stand in for the page. */
  listensOnly?: true;
  /** Called on each new context, before its first page. */
  attach(context: BrowserContext): Promise<void>;
  /** Awaited before that context is closed, which is as soon as its picture is taken. */
  detach?(context: BrowserContext): Promise<void>;
}

/** Whether a page gets its answers from the server, and not from a recording. */
export const isLive = (serve?: Serve): boolean => !serve || !!serve.listensOnly;

export interface RefreshOptions {
  /** The time of the last edit, if one is known. */
  editedAt?: number;
  /** When someone last used the app. A page that was loaded before may show other data by now. */
  usedAt?: number;
  /** A page is loaded afresh in any case. */
  reload?: boolean;
  /** How long an edit gets to show when nothing tells that it has. */
  waitMs?: number;
}

/** One screen to look at. Every method stops at its signal, and fails with a `GlanceError`. */
export interface Target {
  readonly info: TargetInfo;

  /** Resolves once the screen has had its chance to show the code as it is now. */
  refresh(options: RefreshOptions, signal: AbortSignal): Promise<void>;

  capture(signal: AbortSignal): Promise<Capture>;

  /** Asks a phone about its apps. With `baseline`, also whether those of that moment still run. */
  probe?(
    options: { appId?: string; baseline?: DeviceSignals },
    signal: AbortSignal,
  ): Promise<DeviceSignals>;
}

/** Something that keeps a screen from being captured, and what the user can do about it. */
export interface Problem {
  detail: string;
  fix: string;
  /** It stands only in the way of something that the user may never have wanted. */
  optional?: boolean;
}

export interface Listing {
  targets: TargetInfo[];
  problems: Problem[];
}

/** The devices of one platform. Where its tools are not installed, only `open` fails. */
export interface Phones {
  /** Nothing if that device is not running. */
  open(id: string, signal: AbortSignal): Promise<Target | undefined>;
  /** The first simulator or emulator. A physical device has to be named. */
  discover(signal: AbortSignal): Promise<Target | undefined>;
  list(signal: AbortSignal): Promise<Listing>;
}
