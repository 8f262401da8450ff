import path from 'node:path';
import type { Log } from '../../../system/log.ts';
import { within } from '../../../system/wait.ts';
import type { Serve } from '../../target.ts';
import { digestOf, type Entry, isRedirect } from './answer.ts';
import { Answers } from './answers.ts';
import { recordBeforeEdit } from './before-edit.ts';
import { recallPage } from './crawl.ts';
import { INERT, slashed } from './files.ts';
import { fill, FILL_LIMIT_MS, type Filling, type KnownPage, routeOfUrl } from './fill.ts';
import type { Login } from './login.ts';
import { addsRoute, type Original, readOriginal } from './originals.ts';
import { isShell, Past } from './past.ts';
import type { Site } from './reach.ts';
import { Replay } from './replay.ts';
import { isSent } from './sent.ts';
import type { RecordingFolder } from './folder.ts';

const SAVE_DELAY_MS = 1000;
/** A tool that writes more files at once is no edit that anyone will look for page by page. */
const MAX_ORIGINALS = 200;

/** A recording as it is stored. */
export interface Saved {
  format: 1;
  id: string;
  /** With no credentials. */
  url: string;
  clock?: number;
  login: string;
  /** The routes that were known to exist. */
  routes: string[];
  site: Omit<Site, 'sends'>;
  entries: Array<[string, Entry]>;
  edits: Array<[string, number]>;
  originals: Array<[string, Original]>;
  pages: KnownPage[];
}

/** How to draw one view as it was before the edits. */
interface ReplayedPage {
  /** For `Targets.open`. */
  serve: Serve;
  /** Whether there was no such page. */
  missing: boolean;
  /** Why what is drawn cannot be taken for the before, if so. Drawing may bring a reason to light. */
  doubt(): string | undefined;
  /** Whether the page posted something to which no answer is recorded. */
  hasWithheld(): boolean;
}

export interface RecordingNeeds {
  folder: RecordingFolder;
  login: Login;
  log: Log;
  /** The version of the saved login as it is now. */
  currentLogin(): string;
  discarded(): void;
}

/** What a site's server answered before an edit, from which any view's before can be drawn. */
export class Recording {
  readonly id: string;
  readonly url: string;
  readonly clock?: number;
  readonly past: Past;
  readonly #saved: Saved;
  readonly #needs: RecordingNeeds;
  readonly #pages: Map<string, KnownPage>;
  readonly #filling = new AbortController();
  #earlier?: Answers;
  #urgent: Promise<unknown> = Promise.resolve();
  #saving?: NodeJS.Timeout;
  #closed = false;
  /** Ends when the background has done what it will. */
  filled: Promise<void> = Promise.resolve();

  constructor(saved: Saved, needs: RecordingNeeds) {
    const { folder, login } = needs;
    ({ id: this.id, url: this.url, clock: this.clock } = saved);
    this.#saved = { ...saved, entries: [], pages: [] };
    this.#needs = needs;
    this.#pages = new Map(saved.pages.map((page) => [page.route, page]));
    const answers = new Answers(folder, login, saved.entries);
    this.past = new Past({
      url: new URL(saved.url),
      site: { ...saved.site, sends: isSent(answers, saved.site.root) },
      login,
      answers,
      edits: new Map(saved.edits),
      originals: new Map(saved.originals),
      bodyOf: (digest) => folder.body(digest),
      earlier: (key) => this.#earlier?.get(key),
      changed: () => (this.#saving ??= setTimeout(() => this.save(), SAVE_DELAY_MS).unref()),
    });
  }

  /** Begins to record in the background. `earlier` is the last recording of this site. */
  fill(help: Pick<Filling, 'show' | 'visits'>, earlier?: Answers): void {
    this.#earlier = earlier;
    const filling = { ...help, past: this.past, pages: this.#pages, giveWay: () => this.#urgent };
    const signal = AbortSignal.any([this.#filling.signal, AbortSignal.timeout(FILL_LIMIT_MS)]);
    this.filled = fill(filling, this.#saved.routes, signal)
      .catch((error) => this.#needs.log('Recording a site failed', error))
      .finally(() => (this.#earlier = undefined));
  }

  pages(): KnownPage[] {
    return [...this.#pages.values()];
  }

  /** Keeps what `files` and the `routes` that show them are served as. Ends at `signal`. */
  async beforeEdit(files: string[], routes: string[], signal: AbortSignal): Promise<void> {
    const { edits, originals, login } = this.past.parts;
    const fresh = files.filter((file) => !edits.has(file) && !INERT.test(slashed(file)));
    if (fresh.length === 0 || this.#closed) return;
    const work = async () => {
      for (const file of fresh.filter((each) => !originals.has(each)).slice(0, MAX_ORIGINALS)) {
        const { body, ...original } = readOriginal(file);
        const digest = body && !login.isEchoedIn(body) ? digestOf(body) : undefined;
        if (digest) this.#needs.folder.putBody(digest, body!);
        originals.set(file, { ...original, digest });
      }
      const urls = [...routes, this.url].flatMap((route) => URL.parse(route, this.url) ?? []);
      const own = urls.filter(({ origin }) => origin === this.past.parts.url.origin);
      await recordBeforeEdit(this.past, fresh, [...new Set(own.map(String))], signal);
    };
    const working = work().catch((error) => this.#needs.log('Recording failed', error));
    const waiting = within({ signal }, working).catch(() => {});
    this.#urgent = Promise.all([this.#urgent, waiting]);
    await waiting;
  }

  /** From `at` on, nothing that an edit to `files` can have changed counts as a before. */
  edited(files: string[], at: number): void {
    const { edits, site } = this.past.parts;
    this.past.edited(
      files.map((file) => path.resolve(site.root, file)),
      at,
    );
    // What can still be trusted can be fetched when it is needed.
    if (edits.size > 0) this.#filling.abort();
    this.save();
  }

  async replay(url: string, signal: AbortSignal): Promise<ReplayedPage> {
    const { edits, originals, site } = this.past.parts;
    const serve = new Replay(this.past);
    const before = {
      serve,
      missing: false,
      doubt: () => serve.doubt && `The page cannot be drawn as it was: ${serve.doubt}.`,
      hasWithheld: () => serve.hasWithheld,
    };
    if (this.#closed) serve.doubt = 'its recording has expired';
    else if (URL.parse(url)?.origin !== this.past.parts.url.origin) {
      serve.doubt = 'another server was recorded';
    } else if (this.#needs.currentLogin() !== this.#saved.login) {
      serve.doubt = 'it was recorded with another saved login';
    }
    if (serve.doubt) return before;

    const question = { url, kind: 'document' as const };
    const asking = this.past.recall(question, { secret: true });
    const { answer, doubt } = await within({ signal }, asking).catch(() => ({
      answer: undefined,
      doubt: 'the server did not answer in time',
    }));
    serve.doubt = doubt;
    const final = answer && !doubt && isRedirect(answer) ? recallPage(this.past, url) : undefined;
    const page = (final && (await within({ signal }, final).catch(() => undefined))) ?? answer;
    if (!doubt && [404, 410].includes(page?.status ?? 0)) return { ...before, missing: true };

    // Where the page was not recorded, or every route gets the same HTML, the edits have to tell.
    const unsure = doubt !== undefined || (page !== undefined && isShell(page, site));
    const added = unsure && addsRoute(url, [...edits.keys()], originals, site.since);
    return { ...before, missing: added && !this.#knew(routeOfUrl(url)) };
  }

  discard(): void {
    this.#stop();
    this.#needs.folder.remove(this.id);
    this.#needs.discarded();
  }

  /** Stops all work, and leaves the recording on disk. */
  close(): void {
    if (this.#saving) this.save();
    this.#stop();
  }

  save(): void {
    clearTimeout(this.#saving);
    this.#saving = undefined;
    if (this.#closed) return;
    const { site, answers, edits, originals, login } = this.past.parts;
    try {
      this.#needs.folder.save(this.id, {
        ...this.#saved,
        site,
        entries: answers.toSave(),
        edits: [...edits],
        originals: [...originals],
        pages: this.pages().filter((page) => !login.isEchoedIn(JSON.stringify(page))),
      } satisfies Saved);
    } catch (error) {
      // What is on disk may not know of an edit.
      this.#needs.folder.remove(this.id);
      this.#needs.log('Saving a recording failed', error);
    }
  }

  /** The bodies that it needs. */
  digests(): string[] {
    const { answers, originals } = this.past.parts;
    return [...answers.entries.values(), ...originals.values()].flatMap(
      (each) => each.digest ?? [],
    );
  }

  #knew(route: string): boolean {
    const linked = this.pages().flatMap(({ links }) => links.map(({ url }) => routeOfUrl(url)));
    return [...this.#saved.routes, ...linked].includes(route);
  }

  #stop(): void {
    this.#closed = true;
    this.#filling.abort();
  }
}
