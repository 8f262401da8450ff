import path from 'node:path';
import { NO_LOGIN, type SavedLogin } from '../../capture/web/saved-login.ts';
import { digestOf, type PageRequest } from '../../capture/web/traffic/request.ts';
import { declaredPatterns } from '../../project/routes/find-pages.ts';
import { TEMPLATE } from '../../source/languages.ts';
import { isNoSource } from '../../source/served-files.ts';
import { attempt } from '../../system/attempt.ts';
import type { Log } from '../../system/log.ts';
import { eachAtOnce, within } from '../../system/wait.ts';
import { recordBeforeEdit } from './before-edit.ts';
import { recallPage } from './crawl.ts';
import type { RecordingFolder } from './folder.ts';
import type { Login } from './login.ts';
import { mayBeStored, readOriginal } from './originals.ts';
import { KnownPages } from './pages.ts';
import { type Parts, PreEditCache } from './pre-edit-cache.ts';
import { isForBrowser } from './reach.ts';
import { adoptLasting, recordPages, renewPages } from './record-pages.ts';
import { Responses } from './responses.ts';
import type { Saved } from './saved.ts';
import { isSent } from './sent.ts';

const SAVE_DELAY_MS = 1000;
/** A tool that writes more files at once is no edit that anyone will look for page by page. */
const MAX_ORIGINALS = 200;
const RECORD_LIMIT_MS = 90_000;

export interface RecordingNeeds extends Pick<Parts, 'packages' | 'avoids'> {
  folder: RecordingFolder;
  login: Login;
  log: Log;
  /** The last recording of this site, whose code may still be what the server gives. */
  last?: Recording;
  loginOf(saved: SavedLogin): Login;
  discarded(): void;
}

/** What a site's server answered before an edit, from which any view's before can be drawn. */
export class Recording {
  readonly id: string;
  readonly clock?: number;
  readonly cache: PreEditCache;
  readonly pages: KnownPages;
  /** All known pages have been recorded, or were given their time to be. */
  isAskedWhole = false;
  readonly #saved: Saved;
  readonly #needs: RecordingNeeds;
  #background = new AbortController();
  /** The earlier bytes of edited files, by digest. Only those of a web page's own are on disk too. */
  readonly #originals = new Map<string, Buffer>();
  readonly #last?: Responses;
  #beginning?: Promise<void>;
  #whole?: Promise<void>;
  #urgent: Promise<unknown> = Promise.resolve();
  #saving?: NodeJS.Timeout;
  #closed = false;

  constructor(saved: Saved, { last, ...needs }: RecordingNeeds) {
    const { folder, login, packages, avoids } = needs;
    ({ id: this.id, clock: this.clock } = saved);
    this.#saved = { ...saved, entries: [], pages: [] };
    this.#needs = needs;
    this.#last = last?.cache.parts.responses;
    this.pages = last?.pages ?? new KnownPages(saved.pages);
    const responses = new Responses(folder, login, saved.entries);
    this.cache = new PreEditCache({
      url: new URL(saved.url),
      site: { ...saved.site, sends: isSent(responses, saved.site.root) },
      login,
      responses,
      packages,
      avoids,
      edits: new Map(saved.edits),
      originals: new Map(saved.originals),
      bodyOf: (digest) => this.#originals.get(digest) ?? folder.body(digest),
      earlier: (key) => this.#last?.get(key),
      changed: () => (this.#saving ??= setTimeout(() => this.save(), SAVE_DELAY_MS).unref()),
    });
  }

  get url(): string {
    return this.cache.parts.url.href;
  }

  get patterns(): string[] | undefined {
    return this.#saved.patterns;
  }

  /** Why no page can be drawn from it, if so. */
  get untrustedReason(): string | undefined {
    return this.#closed ? 'its recording has expired' : undefined;
  }

  /** The site as a login saw it. What one was shown is never the before of another. */
  cacheFor(saved: SavedLogin): PreEditCache {
    const { cache } = this;
    const known = saved.version === this.#saved.login ? cache : cache.forks.get(saved.version);
    if (known) return known;
    const login = this.#needs.loginOf(saved);
    return cache.fork({ login, responses: new Responses(this.#needs.folder, login, []) });
  }

  /** Records all of the known pages, for an edit that comes with no warning. An edit cuts it short. */
  recordAll(routes: string[]): Promise<void> {
    this.isAskedWhole = true;
    return (this.#whole ??= this.recordMore(routes).then(() => {
      if (!this.#background.signal.aborted) return;
      this.#whole = undefined;
      this.isAskedWhole = false;
    }));
  }

  /** Records pages that have become known since. */
  async recordMore(routes: string[]): Promise<void> {
    if (this.#closed) return;
    if (this.#background.signal.aborted) this.#background = new AbortController();
    const signal = AbortSignal.any([this.#background.signal, AbortSignal.timeout(RECORD_LIMIT_MS)]);
    const options = { signal, giveWay: () => this.#urgent, assets: true, withData: true };
    const urls = this.#urlsOf(routes);
    await Promise.all([
      this.#logged(() => recordPages(this.cache, this.pages, urls, options)),
      this.#logged(() => this.#recordForOthers(urls, signal)),
    ]);
  }

  /**
   * Keeps what `files`, and the `routes` that show them, are served as now. It ends at `signal`.
   * The edits so far are known not to reach the `spared` routes.
   */
  async beforeEdit(
    { files, routes, spared = [] }: { files: string[]; routes: string[]; spared?: string[] },
    signal: AbortSignal,
  ): Promise<void> {
    const { cache, pages } = this;
    const fresh = files.filter((file) => !cache.parts.edits.has(file) && !isNoSource(file));
    if (fresh.length === 0 || this.#closed) return;
    this.#keepOriginals(fresh);
    const working = this.#logged(async () => {
      const urls = this.#urlsOf(routes.length > 0 ? routes : [this.url]);
      const withData = fresh.some((file) => this.mayChangeData(file));
      const changesHtml = withData || cache.parts.site.rendersOnServer;
      const reads = withData ? urls.flatMap((url) => pages.at(url)?.reads ?? []) : [];
      const documents = urls.map((url): PageRequest => ({ url, kind: 'document' }));
      await Promise.all([
        renewPages(cache, [...documents, ...reads], signal),
        changesHtml && this.#recordForOthers(urls, signal),
        ...this.#urlsOf(spared).map((url) => recallPage(cache, url, true)),
      ]);
      await recordBeforeEdit(
        cache,
        fresh,
        (canWait) => recordPages(cache, pages, urls, { signal, canWait, withData }),
        signal,
      );
    });
    const waiting = within({ signal }, working).catch(() => {});
    this.#urgent = Promise.all([this.#urgent, waiting]);
    await waiting;
  }

  /** Records the HTML of some pages, until `signal`. */
  async recordHtml(routes: string[], signal: AbortSignal): Promise<void> {
    const { cache } = this;
    const documents = this.#urlsOf(routes).map((url): PageRequest => ({ url, kind: 'document' }));
    const working = this.#logged(async () => {
      await eachAtOnce(documents, 3, async ({ url }) => {
        const page = signal.aborted ? undefined : await recallPage(cache, url);
        if (page) this.pages.noteMarkup(url, page, this.pages.at(url)?.loaded ?? []);
      });
      await renewPages(cache, documents, signal);
    });
    await within({ signal }, working).catch(() => {});
  }

  /** Whether an edit to a file may change what the server gives a page's scripts. */
  mayChangeData(file: string): boolean {
    return TEMPLATE.test(file) || !isForBrowser(file, this.cache.parts.site);
  }

  /** From `at` on, nothing that an edit to `files` can have changed counts as a before. */
  edited(files: string[], at: number): void {
    const { edits, site } = this.cache.parts;
    this.cache.edited(
      files.map((file) => path.resolve(site.root, file)),
      at,
    );
    // What can still be trusted can be fetched when it is needed.
    if (edits.size > 0) this.#background.abort();
    this.save();
  }

  /** The server now listens at another origin. */
  moveTo(target: string): void {
    const { url, responses, site } = this.cache.parts;
    const [from, to] = [url.origin, new URL(target).origin];
    const moved = (href: string) =>
      href.startsWith(`${from}/`) ? to + href.slice(from.length) : href;
    responses.move(moved);
    site.viteBase &&= moved(site.viteBase);
    url.href = moved(url.href);
    this.save();
  }

  discard(): void {
    if (this.#closed) return;
    this.#needs.discarded();
    this.#stop();
    this.#needs.folder.remove(this.id);
  }

  /** Stops all work, and leaves the recording on disk. */
  close(): void {
    if (this.#saving) this.save();
    this.#stop();
  }

  /** With an `id`, saves a copy under that. */
  save(id = this.id): void {
    clearTimeout(this.#saving);
    this.#saving = undefined;
    if (this.#closed) return;
    const { site, responses, edits, originals, login } = this.cache.parts;
    try {
      this.#needs.folder.save(id, {
        ...this.#saved,
        id,
        site,
        url: this.url,
        entries: responses.toSave(),
        edits: [...edits],
        originals: [...originals],
        pages: this.pages.toSave(login),
      } satisfies Saved);
    } catch (error) {
      // What is on disk may not know of an edit.
      this.#needs.folder.remove(id);
      this.#needs.log('Saving a recording failed', error);
    }
  }

  /** The bodies that it needs. */
  digests(): string[] {
    const { responses, originals } = this.cache.parts;
    return [...responses.entries.values(), ...originals.values()].flatMap(
      (each) => each.digest ?? [],
    );
  }

  /** A view may be asked for signed out, or with a login made since, when its HTML has changed. */
  async #recordForOthers(urls: string[], signal: AbortSignal): Promise<void> {
    this.cacheFor(NO_LOGIN);
    for (const fork of this.cache.forks.values()) {
      await eachAtOnce(
        urls,
        3,
        async (url) => void (signal.aborted || (await recallPage(fork, url))),
      );
    }
  }

  #keepOriginals(files: string[]): void {
    const { originals, login } = this.cache.parts;
    for (const file of files.filter((each) => !originals.has(each)).slice(0, MAX_ORIGINALS)) {
      const { body, ...original } = readOriginal(file);
      const digest = body && digestOf(body);
      originals.set(file, { ...original, digest });
      if (!digest) continue;
      this.#originals.set(digest, body);
      if (mayBeStored(file, body, login)) attempt(() => this.#needs.folder.putBody(digest, body));
    }
  }

  #urlsOf(routes: string[]): string[] {
    const { url } = this.cache.parts;
    const urls = routes.flatMap((route) => URL.parse(route, url) ?? []);
    return [...new Set(urls.filter(({ origin }) => origin === url.origin).map(String))];
  }

  async #begin(): Promise<void> {
    const { edits, site } = this.cache.parts;
    const [patterns] = await Promise.all([
      declaredPatterns(site.root),
      this.#last && adoptLasting(this.cache, this.#last),
    ]);
    if (edits.size === 0) this.#saved.patterns ??= patterns;
  }

  async #logged(work: () => Promise<void>): Promise<void> {
    try {
      await (this.#beginning ??= this.#begin());
      await work();
    } catch (error) {
      this.#needs.log('Recording a site failed', error);
    }
  }

  #stop(): void {
    this.#closed = true;
    this.#background.abort();
  }
}
