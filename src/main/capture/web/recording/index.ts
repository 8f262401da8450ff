// Nobody knows before an edit which view will show it. So Glance keeps what the server answered,
// and draws a view's before from that when the view is named.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Settings } from '../../../../shared/settings.ts';
import type { Log } from '../../../system/log.ts';
import type { OpenOptions, Serve, Target } from '../../target.ts';
import { parseAddress } from '../address.ts';
import { isRead, questionKey } from './answer.ts';
import type { Answers } from './answers.ts';
import { packagesOf } from './files.ts';
import type { Filling, VisitFindings } from './fill.ts';
import { type Credentials, Login } from './login.ts';
import { Recording, type Saved } from './recording.ts';
import { RecordingFolder } from './folder.ts';
import { isQuery, listen } from './listen.ts';

export { MARKDOWN } from './files.ts';
export { type KnownPage, routeOfUrl, shapeOf } from './fill.ts';
export type { Recording } from './recording.ts';
export { isSafeLink, isSafePage, safeLinks } from './safe-link.ts';

const SWEEP_EVERY_MS = 10 * 60_000;
/** How long what a browser found on a site's pages is taken over without another visit. */
const VISITS_LAST_MS = 20 * 60_000;

export interface Start {
  url: string;
  /** As for `Targets.open`. */
  trusted: boolean;
  /** The project's folder. */
  root: string;
  /** Recorded first, in this order, before the pages that the site links to. */
  routes: string[];
  clock?: number;
}

export interface Needs {
  dataDir: string;
  settings: () => Settings;
  log: Log;
  open: (url: URL, options: OpenOptions) => Target;
  credentialsOf: (url: URL) => Credentials | undefined;
}

/** Starts recordings, finds them again by their ids, and deletes the old ones. */
export class Recordings {
  readonly #needs: Needs;
  readonly #folder: RecordingFolder;
  readonly #open = new Map<string, Recording>();
  readonly #sites = new LRUCache<string, { visits: Map<string, VisitFindings>; last?: Answers }>({
    max: 8,
    ttl: VISITS_LAST_MS,
    ttlAutopurge: true,
  });
  readonly #sweeping = setInterval(() => this.#sweep(), SWEEP_EVERY_MS).unref();
  #soon?: NodeJS.Timeout;

  constructor(needs: Needs) {
    this.#needs = needs;
    this.#folder = new RecordingFolder(path.join(needs.dataDir, 'recordings'));
    this.#sweepSoon();
  }

  /** Returns at once, and records in the background until the first edit. */
  start({ url: address, trusted, root, routes, clock }: Start): Recording {
    const { open } = this.#needs;
    const url = parseAddress(address) ?? new URL(address);
    // Contacts nothing, but refuses a host that is not allowed, and takes the URL's credentials.
    open(url, { trusted });
    const login = this.#loginFor(url);
    const bare = Object.assign(new URL(url), { username: '', password: '' });
    const recording = this.#adopt(login, {
      format: 1,
      id: randomUUID(),
      url: bare.href,
      clock,
      login: login.version,
      routes,
      site: { root, since: Date.now(), packages: packagesOf(root), rendersOnServer: false },
      entries: [],
      edits: [],
      originals: [],
      pages: [],
    });
    recording.save();

    const name = JSON.stringify([url.origin, root, login.version]);
    const site = this.#sites.get(name) ?? { visits: new Map<string, VisitFindings>() };
    const show: Filling['show'] = async (href, serve, signal) => {
      const target = open(new URL(href), { trusted, clock, serve });
      await target.refresh({ reload: true }, signal);
      return target.capture(signal);
    };
    recording.fill({ show, visits: site.visits }, site.last);
    this.#sites.set(name, { ...site, last: recording.past.parts.answers }, { noUpdateTTL: true });
    this.#sweepSoon();
    return recording;
  }

  /** Also after a restart. Nothing once the recording has expired. */
  get(id: string): Recording | undefined {
    if (this.#open.has(id)) return this.#open.get(id);
    const saved = this.#folder.load(id) as Saved | undefined;
    if (saved?.format !== 1 || !this.#sweep().has(id)) return undefined;
    return this.#adopt(this.#loginFor(new URL(saved.url)), saved);
  }

  /**
   * For live pages. A replay may send no POST, so it needs the answers that they get to their
   * queries. What a page posts as it loads is one; after a step, only what looks like one is.
   */
  listen(steps: string[] = []): Serve {
    const stepped = steps.length > 0;
    const recordingsOf = (page: string) =>
      [...this.#open.values()].filter(
        ({ past }) => past.parts.url.origin === URL.parse(page)?.origin,
      );
    return listen(`watch ${stepped}`, {
      wants: (question, page) =>
        !isRead(question) &&
        (!stepped || isQuery(question)) &&
        recordingsOf(page).some(
          ({ past }) => !past.parts.answers.entries.has(questionKey(question)),
        ),
      heard(question, answer, page) {
        for (const { past } of recordingsOf(page)) past.offer(question, answer, { secret: true });
      },
    });
  }

  close(): void {
    clearInterval(this.#sweeping);
    clearTimeout(this.#soon);
    for (const recording of this.#open.values()) recording.close();
    this.#open.clear();
    this.#sweep();
  }

  #loginFor(url: URL): Login {
    const { settings, credentialsOf } = this.#needs;
    return new Login(settings().storage_state, url.origin, credentialsOf(url));
  }

  #adopt(login: Login, saved: Saved): Recording {
    const recording = new Recording(saved, {
      folder: this.#folder,
      login,
      log: this.#needs.log,
      currentLogin: () => this.#loginFor(new URL(saved.url)).version,
      discarded: () => {
        this.#open.delete(saved.id);
        this.#sweepSoon();
      },
    });
    this.#open.set(saved.id, recording);
    return recording;
  }

  /** Not at once: the next recording of a site shares most bodies with the one just discarded. */
  #sweepSoon(): void {
    clearTimeout(this.#soon);
    this.#soon = setTimeout(() => this.#sweep(), 30_000).unref();
  }

  #sweep(): Set<string> {
    const left = this.#folder.sweep((id) => this.#open.get(id)?.digests());
    for (const [id, recording] of this.#open) if (!left.has(id)) recording.discard();
    return left;
  }
}
