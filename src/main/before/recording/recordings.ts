// Nobody knows before an edit which view will show it. So Glance keeps what the server answered,
// and draws a view's before from that when the view is named.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import type { SavedLogin } from '../../capture/web/saved-login.ts';
import { digestOf, type PageResponse } from '../../capture/web/traffic/request.ts';
import type { Logins } from '../../project/logins.ts';
import { findProject } from '../../project/project.ts';
import { isAvoided, routeOfUrl } from '../../project/routes/address.ts';
import { packagesOf } from '../../source/served-files.ts';
import type { Log } from '../../system/log.ts';
import { LIFETIME_MS, RecordingFolder } from './folder.ts';
import { type Credentials, Login } from './login.ts';
import type { KnownPages } from './pages.ts';
import { isSameForAll } from './pre-edit-cache.ts';
import { Recording } from './recording.ts';
import type { Saved } from './saved.ts';

const SWEEP_EVERY_MS = 10 * 60_000;
const MAX_PACKAGE_BYTES = 64 * 1024 ** 2;

export interface Start {
  url: string;
  /** The project's folder. */
  root: string;
  login: SavedLogin;

  clock?: number;
}

interface Needs {
  dataDir: string;
  logins: Logins;
  log: Log;
  credentialsOf: (url: URL) => Credentials | undefined;
}

/** Starts recordings, finds them again by their ids, and deletes the old ones. */
export class Recordings {
  readonly #needs: Needs;
  readonly #folder: RecordingFolder;
  readonly #open = new Map<string, Recording>();
  /** The last recording of each site, by the id under which its copy outlasts it. */
  readonly #latest = new LRUCache<string, Recording>({
    max: 8,
    ttl: LIFETIME_MS,
    ttlAutopurge: true,
  });
  readonly #packages = new LRUCache<string, PageResponse>({
    maxSize: MAX_PACKAGE_BYTES,
    sizeCalculation: ({ body }) => body.length + 1,
    ttl: SWEEP_EVERY_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });
  readonly #sweeping = setInterval(() => this.#sweep(), SWEEP_EVERY_MS).unref();
  #soon?: NodeJS.Timeout;

  constructor(needs: Needs) {
    this.#needs = needs;
    this.#folder = new RecordingFolder(path.join(needs.dataDir, 'recordings'));
    this.#sweepSoon();
  }

  /** Contacts nothing. The new recording knows what the last one of its site did. */
  start({ url, root, login, clock }: Start): Recording {
    const siteId = siteIdOf(url, root, login.version);
    const last = this.#lastOf(siteId, login);
    const { viteBase, rendersOnServer = false } = last?.cache.parts.site ?? {};
    const site = { root, since: Date.now(), packages: packagesOf(root), viteBase, rendersOnServer };
    const saved = { format: 1, id: randomUUID(), url, clock, login: login.version, site } as const;
    const recording = this.#make(
      { ...saved, entries: [], edits: [], originals: [], pages: [] },
      login,
      last,
    );
    this.#open.set(recording.id, recording);
    recording.save();
    this.#sweepSoon();
    return recording;
  }

  /** Also after a restart. Nothing once the recording has expired. */
  get(id: string): Recording | undefined {
    if (this.#open.has(id)) return this.#open.get(id);
    const recording = this.#load(id);
    if (recording) this.#open.set(id, recording);
    return recording;
  }

  /** What is known of a site's pages, whether or not it is being recorded. */
  pagesOf(url: string, root: string, login: SavedLogin): KnownPages | undefined {
    return this.#lastOf(siteIdOf(url, root, login.version), login)?.pages;
  }

  close(): void {
    clearInterval(this.#sweeping);
    for (const recording of this.#open.values()) {
      this.#remember(recording);
      recording.close();
    }
    clearTimeout(this.#soon);
    this.#open.clear();
    this.#sweep();
  }

  #lastOf(siteId: string, login: SavedLogin): Recording | undefined {
    const held = [...this.#open.values()].findLast(
      (each) => siteIdOfRecording(each) === siteId && each.cache.parts.responses.entries.size > 0,
    );
    const last = held ?? this.#latest.get(siteId) ?? this.#load(siteId, login);
    if (last && !held) this.#latest.set(siteId, last, { noUpdateTTL: true });
    return last;
  }

  /** One that has recorded nothing would only make the site unknown again. */
  #remember(recording: Recording): void {
    if (recording.cache.parts.responses.entries.size === 0) return;
    const siteId = siteIdOfRecording(recording);
    this.#latest.set(siteId, recording);
    recording.save(siteId);
  }

  /** Its pages and data are dropped if the login that they were recorded with is gone. */
  #load(id: string, known?: SavedLogin): Recording | undefined {
    const saved = this.#folder.load(id) as Saved | undefined;
    if (saved?.format !== 1 || !this.#sweep().has(id)) return undefined;
    const login = known ?? this.#needs.logins.of(findProject(saved.site.root));
    if (login.version === saved.login) return this.#make(saved, login);
    const entries = saved.entries.filter(([, entry]) => isSameForAll(entry));
    return this.#make({ ...saved, login: login.version, entries, pages: [] }, login);
  }

  #make(saved: Saved, login: SavedLogin, last?: Recording): Recording {
    const url = new URL(saved.url);
    const loginOf = (each: SavedLogin) =>
      new Login(each, url.origin, this.#needs.credentialsOf(url));
    const recording: Recording = new Recording(saved, {
      last,
      folder: this.#folder,
      login: loginOf(login),
      loginOf,
      log: this.#needs.log,
      packages: this.#packages,
      avoids: (url) => isAvoided(findProject(saved.site.root).config, routeOfUrl(url)),
      discarded: () => {
        if (this.#open.delete(saved.id)) this.#remember(recording);
        this.#sweepSoon();
      },
    });
    return recording;
  }

  /** Not at once: the next recording of a site shares most bodies with the one just discarded. */
  #sweepSoon(): void {
    clearTimeout(this.#soon);
    this.#soon = setTimeout(() => this.#sweep(), 30_000).unref();
  }

  #sweep(): Set<string> {
    const left = this.#folder.sweep((id) => this.#open.get(id)?.digests());
    for (const [id, recording] of this.#open) {
      if (!left.has(id) && this.#open.delete(id)) recording.discard();
    }
    return left;
  }
}

const siteIdOf = (url: string, root: string, login: string): string =>
  `site-${digestOf(JSON.stringify([new URL(url).origin, root, login])).slice(0, 32)}`;

const siteIdOfRecording = ({ url, cache: { parts } }: Recording): string =>
  siteIdOf(url, parts.site.root, parts.login.version);
