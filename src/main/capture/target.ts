import type { Size, TargetInfo } from '../../shared/check.ts';
import type { DeviceSignals, PageSignals } from '../../shared/signals.ts';
import type { Phone } from './phone/phone.ts';
import type { SavedLogin } from './web/saved-login.ts';
import type { Traffic } from './web/traffic/traffic.ts';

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
}

/** How a target is to be shown. All but `trusted` is for web pages. */
export interface OpenOptions {
  /** An id from an agent or a repository is not trusted, and reaches only allowed hosts. */
  trusted: boolean;
  viewport?: Size;
  scheme?: 'light' | 'dark';
  /** Taken once at each `refresh`, on a fresh load. */
  steps?: string[];
  /** Who the page is opened as. By default, nobody. */
  login?: SavedLogin;
  /** The time, in ms, from which the page's clock starts at every load. */
  clock?: number;
  /** What the page may send. By default, what one visit would. */
  traffic?: Traffic;
  /** Whether a redirect to this address is to be refused. */
  avoids?: (url: URL) => boolean;
}

export interface RefreshOptions {
  /** The time of the last edit, if one is known. */
  editedAt?: number;

  /** How long an edit gets to show when nothing tells that it has. */
  waitMs?: number;
}

export interface ProbeOptions {
  appId?: string;
  baseline?: DeviceSignals;
  /** A crash from before this time was the old code's. */
  editedAt?: number;
}

/** One screen to look at. Every method stops at its signal, and fails with a `GlanceError`. */
export interface Target {
  readonly info: TargetInfo;
  /** What only a phone has. */
  readonly phone?: Phone;

  /** Resolves once the screen has had its chance to show the code as it is now. */
  refresh(options: RefreshOptions, signal: AbortSignal): Promise<void>;

  capture(signal: AbortSignal): Promise<Capture>;

  /** Whether a page is shown by the user's own browser, where nothing can be replayed. */
  isUsersTab?(): Promise<boolean>;
  /** Asks a phone about its apps. With `baseline`, also whether those of that moment still run. */
  probe?(options: ProbeOptions, signal: AbortSignal): Promise<DeviceSignals>;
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
