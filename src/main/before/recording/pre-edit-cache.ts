import path from 'node:path';
import type { LRUCache } from 'lru-cache';
import { messageOf } from '../../../shared/errors.ts';
import { plain } from '../../../shared/text.ts';
import {
  isOwn,
  isRead,
  isRedirect,
  type PageRequest,
  type PageResponse,
  plainUrl,
  requestKey,
} from '../../capture/web/traffic/request.ts';
import { isBundledPackage, unstamp } from '../../frameworks/vite/modules.ts';
import { bearsNameOf, isNoSource, nameOfUrl, NOTE } from '../../source/served-files.ts';
import { changedAt } from '../../system/files.ts';
import { ask } from './ask.ts';
import type { Login } from './login.ts';
import { readMarkup } from './markup.ts';
import { fileBehind, type Original, sparesStyles } from './originals.ts';
import { canChange, type Edit, isPlainFile, type Site } from './reach.ts';
import type { Responses } from './responses.ts';

/** A smaller body is as cheap to fetch again, and some servers date an ETag to the second. */
const MIN_BYTES_TO_REVALIDATE = 32 * 1024;
/** The HTML of a single-page app says little more than "Loading" or "Turn on JavaScript". */
const MAX_SHELL_TEXT = 100;

/** A response as it was before the edits, or why that is not known. */
export type Recalled =
  | { response: PageResponse; untrustedReason?: undefined }
  | { response?: PageResponse; untrustedReason: string };

/** What a recording holds, and how it reaches its disk. */
export interface Parts {
  url: URL;
  site: Site;
  login: Login;
  responses: Responses;
  /** The time of each file's first edit. */
  edits: Map<string, number>;
  originals: Map<string, Original>;
  bodyOf(digest: string): Buffer | undefined;
  /** What the server has given before, to spare it sending that again. */
  earlier(key: string): PageResponse | undefined;
  /** Vite's bundled packages, which are too large to ask for at each replay. */
  packages: LRUCache<string, PageResponse>;
  /** Whether a redirect to a URL may not be followed. */
  avoids(url: string): boolean;
  /** Has the recording saved soon. */
  changed(): void;
}

interface RecallOptions {
  /** What has to be asked now is not written to disk. */
  secret?: boolean;
  /** The source shows that the edits so far do not reach this page. */
  isSpared?: boolean;
}

/** A site as it was before the edits: what is recorded, and what no edit can have changed since. */
export class PreEditCache {
  readonly parts: Parts;
  readonly #asking = new Map<string, Promise<Recalled>>();
  /** When a hook last let each file be written. A file's own time is too coarse to go by alone. */
  readonly #letThroughAt = new Map<string, number>();
  /** The same site as other logins see it, by their versions. They are in memory only. */
  readonly forks = new Map<string, PreEditCache>();
  /** The cache that this is a fork of. */
  readonly #main?: PreEditCache;

  constructor(parts: Parts, main?: PreEditCache) {
    this.parts = parts;
    this.#main = main;
  }

  /** Starts a cache for another login. It shares this one's code, but no page and no data. */
  fork(own: Pick<Parts, 'login' | 'responses'>): PreEditCache {
    const fork = new PreEditCache(
      { ...this.parts, ...own, edits: new Map(this.parts.edits) },
      this,
    );
    this.forks.set(own.login.version, fork);
    return fork;
  }

  recall(request: PageRequest, options: RecallOptions = {}): Promise<Recalled> {
    const key = requestKey(request);
    const response = this.parts.responses.get(key);
    if (response) return Promise.resolve({ response });
    const shared = this.#main?.parts.responses.get(key);
    if (shared && isSameForAll(shared)) return Promise.resolve({ response: shared });
    const asking =
      this.#asking.get(key) ??
      this.askAgain(request, options)
        .then((recalled) => {
          if (!recalled.untrustedReason) this.#keep(key, recalled.response!, options);
          return recalled;
        })
        .finally(() => this.#asking.delete(key));
    this.#asking.set(key, asking);
    return asking;
  }

  /** Asks the server, whatever is recorded. */
  async askAgain(request: PageRequest, { isSpared }: RecallOptions = {}): Promise<Recalled> {
    try {
      const response = await this.#ask(request);
      return isSpared ? { response } : await this.asBefore(response);
    } catch (error) {
      const cause = plain(messageOf(error), 80);
      return { untrustedReason: `${nameOfUrl(request.url)} was not recorded (${cause})` };
    }
  }

  /** Replaces a page or data that may have moved on. `signal` ends when the write is let through. */
  async renew(request: PageRequest, signal: AbortSignal): Promise<void> {
    const key = requestKey(request);
    const { response, untrustedReason } = await this.askAgain(request);
    if (untrustedReason !== undefined || signal.aborted || response.status >= 502) return;
    this.parts.responses.delete(key);
    this.#keep(key, response);
  }

  /** What a response that the server has just given was before the edits. */
  async asBefore(response: PageResponse): Promise<Recalled> {
    const edit = this.editBehind(response);
    if (!edit) return { response };
    const earlier = this.#fromOriginal(response) ?? (await this.#fromShell(response));
    if (earlier) return { response: { ...earlier, at: this.parts.site.since } };
    // A picture that bears no edited file's name is not worth the whole before.
    const isPicture =
      response.status === 200 && /^(?:image|font)\//.test(response.headers['content-type'] ?? '');
    if (isPicture && !bearsNameOf(response.url, edit.file)) return { response };
    const file = plain(path.basename(edit.file), 80);
    const untrustedReason = `${nameOfUrl(response.url)} was not recorded before the edit to ${file}`;
    return { response, untrustedReason };
  }

  /** Records what a live page was given, unless an edit can have changed it. */
  offer(request: PageRequest, response: PageResponse): void {
    if (this.editBehind(response)) return;
    const secret = !isRead(request) || request.headers?.authorization !== undefined;
    this.#keep(requestKey(request), response, { secret });
  }

  /** All that has been recorded so far is from before the write of these files. */
  letThrough(files: string[]): void {
    for (const file of files) this.#letThroughAt.set(file, Date.now());
    for (const fork of this.forks.values()) fork.letThrough(files);
  }

  /** Forgets what the server answered after an edit, if the edit can have changed it. */
  edited(files: string[], reportedAt: number): void {
    for (const fork of this.forks.values()) fork.edited(files, reportedAt);
    const { edits, responses, site, originals } = this.parts;
    const news = files
      // A note is kept before its edit only if a page shows it.
      .filter((file) => !isNoSource(file) && (!NOTE.test(file) || originals.has(file)))
      .map((file) => {
        // An edit is reported some time after it is written.
        const writtenAt = Math.floor(changedAt(file) ?? reportedAt);
        const at = writtenAt >= site.since ? Math.min(writtenAt, reportedAt) : reportedAt;
        return { file, at: Math.max(at, (this.#letThroughAt.get(file) ?? 0) + 1) };
      })
      .filter(({ file, at }) => at < (edits.get(file) ?? Infinity));
    for (const { file, at } of news) edits.set(file, at);
    const first = news.reduce((earliest, { at }) => Math.min(earliest, at), Infinity);
    for (const [key, entry] of responses.entries) {
      const response = entry.at >= first ? responses.get(key) : undefined;
      if (response && this.editBehind(response, news)) responses.delete(key);
    }
  }

  /** An edit that came before a response and can have changed it. */
  editBehind(response: PageResponse, among?: Edit[]): Edit | undefined {
    const { site, originals } = this.parts;
    const spares = ({ file }: Edit) =>
      originals.has(file) && sparesStyles(response.url, file, originals.get(file)!);
    return this.#editsBefore(response, among).find(
      (edit) => canChange(edit, response, site) && !spares(edit),
    );
  }

  /** Whether a bundle was built after an edit. It may have lost a module, though it names no edited file. */
  isLateBundle(response: PageResponse): boolean {
    const { viteBase, root } = this.parts.site;
    const isLate = response.kind === 'script' && this.#editsBefore(response).length > 0;
    return isLate && !viteBase && !isPlainFile(response, root);
  }

  /** Whether the server may by now give something else in place of a recorded response. */
  mayHaveChanged(response: PageResponse): boolean {
    return this.editBehind({ ...response, at: Infinity }) !== undefined;
  }

  #editsBefore(response: PageResponse, among?: Edit[]): Edit[] {
    const { edits, url } = this.parts;
    const all = among ?? Array.from(edits, ([file, at]) => ({ file, at }));
    return isOwn(response.url, url) ? all.filter(({ at }) => at <= response.at) : [];
  }

  #keep(key: string, response: PageResponse, options?: RecallOptions): void {
    // From 502 up, the server says that it is not ready.
    if (isBundledPackage(response.url) || response.status >= 502) return;
    this.parts.responses.add(key, response, this.#main ? { secret: true } : options);
    this.parts.changed();
  }

  async #ask(request: PageRequest): Promise<PageResponse> {
    const { login, packages } = this.parts;
    const key = requestKey(request);
    const earlier = packages.get(key) ?? this.parts.earlier(key);
    const isLarge = earlier && earlier.body.length >= MIN_BYTES_TO_REVALIDATE;
    // A page is on disk without its secrets.
    const isWhole = isLarge && earlier.status === 200 && earlier.kind !== 'document';
    const etag = isWhole ? earlier.headers.etag : undefined;
    const headers = {
      ...login.headersFor(request.url),
      ...request.headers,
      ...(etag && { 'if-none-match': etag }),
    };
    const given = await ask({ ...request, url: plainUrl(request.url), headers });
    if (etag && given.status === 304) return { ...earlier!, at: given.at };
    const response = unstamp(given);
    if (isBundledPackage(request.url)) packages.set(key, response);
    return response;
  }

  #fromOriginal(response: PageResponse): PageResponse | undefined {
    const { edits, originals } = this.parts;
    const original = originals.get(fileBehind(response, [...edits.keys()]) ?? '');
    if (original?.existed === false) return { ...response, status: 404, body: Buffer.alloc(0) };
    const body = original?.digest === undefined ? undefined : this.parts.bodyOf(original.digest);
    return body && { ...response, body };
  }

  /** A single-page app gives every route the same HTML, so one recorded route stands for all. */
  async #fromShell(response: PageResponse): Promise<PageResponse | undefined> {
    const { url, responses, site, edits } = this.parts;
    if (response.kind !== 'document' || response.status !== 200) return undefined;
    // An app under a base has its root lead there.
    const root = responses.get(requestKey({ url: url.href, kind: 'document' }));
    const base = root && isRedirect(root) ? URL.parse(root.headers.location!, url) : undefined;
    const home: PageRequest = { url: (base ?? url).href, kind: 'document' };
    const shell = responses.get(requestKey(home));
    if (!shell || !isShell(shell, site)) return undefined;
    // A page that was deleted gets the shell too.
    if ([...edits.keys()].some((file) => /\.html?$/.test(file) && !changedAt(file))) return;
    const now = await this.#ask(home).catch(() => undefined);
    return now?.body.equals(response.body) ? { ...shell, url: response.url } : undefined;
  }
}

/** Whether a response is code or a picture, which does not depend on who is signed in. */
export const isSameForAll = ({
  kind,
  status,
  headers,
}: Pick<PageResponse, 'kind' | 'status' | 'headers'>): boolean =>
  kind !== 'document' &&
  kind !== 'data' &&
  status === 200 &&
  !/html/.test(headers['content-type'] ?? '');

/** Whether a page is the empty HTML into which a single-page app draws. */
export function isShell(page: PageResponse, site: Site): boolean {
  if (page.status !== 200 || site.rendersOnServer) return false;
  const { text, loads } = readMarkup(page);
  return text.length <= MAX_SHELL_TEXT && loads.some(({ kind }) => kind === 'script');
}
