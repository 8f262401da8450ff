import type { Codebase } from '../source/codebase.ts';
import type { DeclaredRoute } from '../source/route.ts';

/** All that Glance knows of one framework or tool. Each part may be left out. */
export interface Framework {
  name: string;
  /** Any of these shows that a project uses it. With neither, `routes` has to tell from the code. */
  detect?: { packages?: RegExp; files?: RegExp };
  /** What a project that installs one of its packages is. */
  kind?: 'web' | 'server' | 'phone';

  /** What reads the routes that a project's source declares. */
  routes?: RouteReader | RouteReader[];
  /** The files of which it generates pages. A link whose source is one of them is a page. */
  pageSources?: RegExp;
  /** Where it writes its pages unless its `settings` say otherwise, if a failed build leaves the old ones. */
  builds?: { folder: string; settings: RegExp };
  /** Whether each route that is opened costs its server a build. */
  compilesOnRequest?: boolean;

  /** What makes its server refuse any POST without a token, and what lifts that for a handler. */
  tokenGuard?: { on: RegExp; exempt: RegExp };

  /** What shows, in a page's HTML, that its server runs the app's components too. */
  serverMark?: RegExp;
  /** The URLs of the data that it makes from a page's own component file. */
  loaderData?: RegExp;
  /** The chunks that a script of its bundler at `url` loads on demand. */
  chunks?: (code: string, url: string) => string[];

  /** The names of its server's programs and packages, as patterns with spaces between. */
  programs?: Partial<Record<Role, string>>;

  /** The file in which its bundler notes its address, if that server has no pages of its own. */
  bundlerAddressIn?: string;

  /** The words right before the URL with which its server announces itself. */
  announcements?: Partial<Record<Sureness, RegExp>>;
  /** Puts an announcement that those words would miss into them. */
  reword?: (output: string, command: string) => string;
  hotReload?: DevServer;
  /** What brings an edit to its app on a phone. */
  phoneReload?: 'metro' | 'dart';

  /** In the selectors below, `>>>` steps into a shadow root or an iframe. */
  overlay?: Omit<Overlay, 'tool'>;
  /** Its counter of errors that leave the app usable. Like exceptions, they matter only when new. */
  issueCounter?: string;
  /** Its own buttons, which are no part of the app. */
  badges?: string[];
  /** What its pages show while the server has more to send. */
  busyMark?: string;
}

type RouteReader = (code: Codebase) => DeclaredRoute[];

/** A catalogue shows an app's components, and not the app. */
type Role = 'front-end' | 'web server' | 'catalogue';

/** How surely an announced server shows an app rather than an API, the surest first. */
export const SURENESS = ['app', 'web build', 'site', 'server', 'address'] as const;
type Sureness = (typeof SURENESS)[number];

/**
 * - `hello`: the server will announce changes from now on.
 * - `building`: it has seen a change and cannot serve it yet.
 * - `finished`: a build has ended. Servers repeat this, so it is news only after `building`.
 * - `built`: it serves new code.
 */
export type News = 'hello' | 'building' | 'finished' | 'built';

/** What a dev server says to its pages about new code. */
export interface DevServer {
  /** Matched against a WebSocket's path and subprotocol, with a space between. */
  socket: RegExp;
  /** By the `type` of a message. */
  news: Record<string, News>;
  /** The message that a page has to send before it is greeted. */
  opening?: RegExp;
}

export interface Overlay {
  tool: string;
  /** Visible only while the tool shows an error. */
  marker: string;
  /** The parts that say what went wrong. Where none is found, the marker's whole text is taken. */
  text: string[];
}
