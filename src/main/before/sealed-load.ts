import path from 'node:path';
import type { Page } from 'playwright-core';
import { plain } from '../../shared/text.ts';
import { callAtStart } from '../capture/web/call-page.ts';
import { HOT_RELOAD } from '../capture/web/dev-servers.ts';
import type { Report } from '../capture/web/in-page/cut-off.ts';
import type { Outcome } from '../capture/web/traffic/exchanges.ts';
import {
  digestOf,
  isCode,
  isOwn,
  isQuery,
  isRead,
  isRedirect,
  isReloadPoll,
  isStream,
  type Kind,
  MAX_REDIRECTS,
  type PageRequest,
  type PageResponse,
  requestKey,
} from '../capture/web/traffic/request.ts';
import type { Cause, Reply, Traffic } from '../capture/web/traffic/traffic.ts';
import { isDebugSocket } from '../frameworks/next/debug-channel.ts';
import { unstamp } from '../frameworks/vite/modules.ts';
import { nameOfUrl, pathOf, publicFilesFor } from '../source/served-files.ts';
import { changedAt } from '../system/files.ts';
import { debugMessages } from './recording/debug-messages.ts';
import { cookiesSetBy } from './recording/login.ts';
import type { PreEditCache, Recalled } from './recording/pre-edit-cache.ts';
import { isInput, type LiveData } from './source.ts';

const BINDING = '__glanceSealed';
/** A dev tool's own requests, whose responses the app does not show. */
const TOOLING = /\/_{1,2}(?:next|nuxt|vercel|vite)/;

/**
 * One load of a page as it was before the edits: the old code, with the data that the live page of
 * the same view got. It sends no write, and after a step asks only for code and the project's files.
 */
export class SealedLoad implements Traffic {
  readonly isSealed = true;
  /** The first reason not to take what was drawn for the before. */
  untrustedReason?: string;
  /** The first script that it got which may mix old code with new. */
  lateBundle?: string;
  /** The digest of each page and piece of data that it was given, by the key of its request. */
  readonly inputs: Record<string, string> = {};
  readonly #cache: PreEditCache;
  readonly #live?: LiveData;
  /** How often each request has been made since the last step or move. */
  readonly #counts = new Map<string, number>();
  #stage = 0;
  #steps = 0;
  #isResized = false;
  /** A step has changed data, so what was recorded before it is out of date. */
  #hasWritten = false;
  /** The cookies that the recorded pages reckon with. Unset until the first page. */
  #cookies?: Set<string>;

  constructor(cache: PreEditCache, live?: LiveData) {
    this.#cache = cache;
    this.#live = live;
  }

  async attach(page: Page): Promise<void> {
    await Promise.all([
      page.exposeFunction(BINDING, (report: Report) => this.#hear(report)),
      // A page that comes from no address needs permission to reach this machine's servers.
      page
        .context()
        .grantPermissions(['local-network-access'])
        .catch(() => {}),
    ]);
    await callAtStart(page, 'cutOff', { binding: BINDING, hot: HOT_RELOAD.source });
  }

  begin(cause: Cause): void {
    this.#isResized = cause === 'window';
    this.#stage++;
    if (cause === 'step') this.#steps++;
    this.#counts.clear();
  }

  endView(): Promise<void> {
    return Promise.resolve();
  }

  async reply(request: PageRequest): Promise<Reply> {
    // A response would tell of the edit, and the page would reload without end.
    if (isReloadPoll(request)) return 'ignore';
    if (request.method === 'OPTIONS') return 'drop';
    const key = requestKey(request);
    const nth = this.#counts.get(key) ?? 0;
    this.#counts.set(key, nth + 1);

    const reply = await this.#replyByKind(request, nth);
    if (typeof reply === 'object') {
      for (const cookie of cookiesSetBy(reply.headers['set-cookie'])) this.#cookies?.add(cookie);
      if (isInput(request)) this.inputs[key] ??= digestOf(reply.body);
    }
    return reply;
  }

  #replyByKind(request: PageRequest, nth: number): Reply | Promise<Reply> {
    const { kind, headers = {} } = request;
    const own = isOwn(request.url, this.#cache.parts.url);
    if (!isRead(request)) return this.#data(request, nth);
    if (isStream(request) || headers.range) return this.#stream(request);
    if (isCode(request)) return own ? this.#recall(request) : 'send';
    if (kind === 'asset') return this.#picture(request, own);
    if (headers.rsc) return this.#nextPage(request);
    if (kind === 'document' && (own || this.#steps > 0)) return this.#document(request, nth);
    return kind === 'document' ? 'send' : this.#data(request, nth);
  }

  async #document(request: PageRequest, nth: number): Promise<Reply> {
    if (nth > MAX_REDIRECTS) return this.#distrust('it redirects without end');
    const isLedOn = this.#cookies !== undefined && this.#steps === 0;
    if (isLedOn && this.#cache.parts.avoids(request.url)) return this.#withhold(request);
    const cookies = request.headers?.cookie?.split('; ') ?? [];
    const expected = (this.#cookies ??= new Set(cookies));
    const recorded = this.#cache.parts.responses.get(requestKey(request));
    // What the server gave a visitor without a cookie says nothing of one who has it.
    const isStale =
      this.#hasWritten ||
      (nth > 0 && !!recorded && isRedirect(recorded)) ||
      cookies.some((cookie) => !expected.has(cookie));
    if (this.#steps === 0) {
      return isStale
        ? this.#given(request, await this.#cache.askAgain(request))
        : this.#recall(request);
    }
    // The step may have acted through this very request, so only the live page's response will do.
    if (recorded && !isStale && this.#cache.mayHaveChanged(recorded)) return recorded;
    const outcome = await this.#outcomeOf(request, nth);
    if (typeof outcome === 'object') return this.#fromLive(request, outcome);
    return recorded && !isStale ? recorded : this.#withhold(request);
  }

  /** Given a page in place of its own format, Next.js loads that page afresh. */
  async #nextPage(request: PageRequest): Promise<Reply> {
    if (this.#steps > 1)
      this.untrustedReason ??= 'it loses what the steps did when it changes page';
    const page: PageRequest = { url: request.url, kind: 'document' };
    if (this.#cache.parts.responses.entries.has(requestKey(page))) return this.#recall(page);
    // That the live page got such a response shows that the route is a page, and no action.
    const outcome = await this.#outcomeOf(request, 0);
    const isPage =
      typeof outcome === 'object' && /x-component/.test(outcome.headers['content-type'] ?? '');
    return isPage ? this.#recall(page) : this.#withhold(request);
  }

  async #data(request: PageRequest, nth: number): Promise<Reply> {
    const recorded = this.#cache.parts.responses.get(requestKey(request));
    // A service worker passes requests for code on as if they were for data.
    if (recorded && isCode(recorded)) return recorded;
    const isWrite = !isRead(request) && !isQuery(request);
    const isOutdated = this.#hasWritten;
    this.#hasWritten ||= isWrite && this.#steps > 0;
    if (recorded && !isOutdated && this.#cache.mayHaveChanged(recorded)) return recorded;

    const outcome = await this.#outcomeOf(request, nth);
    if (typeof outcome === 'object') return this.#fromLive(request, outcome);
    if (outcome === 'failed') return recorded ?? 'fail';
    if (outcome === 'silent' && isRead(request)) return recorded ?? 'ignore';
    if (outcome === 'silent') return 'ignore';
    if (outcome === 'streaming' && isRead(request)) return this.#stream(request);
    if (recorded && !isOutdated) return recorded;
    if (isWrite && this.#isResized) return 'drop';
    // Only the old code asks for this.
    if (this.#steps > 0 || !isRead(request)) return this.#withhold(request);
    const own = isOwn(request.url, this.#cache.parts.url);
    return own && request.method === 'GET' ? this.#recall(request) : 'send';
  }

  async #picture(request: PageRequest, own: boolean): Promise<Reply> {
    const { responses, site } = this.#cache.parts;
    const isHarmless =
      this.#steps === 0 ||
      responses.entries.has(requestKey(request)) ||
      (own && publicFilesFor(request.url, site.root).some(changedAt));
    if (isHarmless) return own ? this.#recall(request) : 'send';
    const outcome = await this.#outcomeOf(request, 0);
    return typeof outcome === 'object' ? this.#fromLive(request, outcome) : this.#withhold(request);
  }

  /** A stream is not recorded, so it comes from the server as that is now. */
  #stream(request: PageRequest): Reply {
    const isFile = request.kind === 'asset' && /\.\w{3,4}$/.test(pathOf(request.url));
    if (this.#steps > 0 && !isFile) return this.#withhold(request);
    this.#distrustStreamIfEdited(request.url, request.kind);
    return 'send';
  }

  async #outcomeOf(request: PageRequest, nth: number): Promise<Outcome | undefined> {
    return (await this.#live?.find(request, this.#stage, nth))?.outcome;
  }

  async #recall(request: PageRequest): Promise<Reply> {
    const secret = this.#steps > 0 || request.headers?.authorization !== undefined;
    return this.#given(request, await this.#cache.recall(request, { secret }));
  }

  async #fromLive(request: PageRequest, response: PageResponse): Promise<Reply> {
    const type = response.headers['content-type'] ?? '';
    const kind = /javascript/.test(type) ? 'script' : /css/.test(type) ? 'style' : response.kind;
    return this.#given(request, await this.#cache.asBefore(unstamp({ ...response, kind })));
  }

  #given({ url }: PageRequest, { response, untrustedReason }: Recalled): Reply {
    const matters = !url.endsWith('/favicon.ico') && !/\/__/.test(pathOf(url));
    if (matters) this.untrustedReason ??= untrustedReason;
    if (response && this.#cache.isLateBundle(response)) this.lateBundle ??= url;
    return response ?? 'fail';
  }

  /** A request that may change something, and to which no response is held. */
  #withhold(request: PageRequest): Reply {
    const { method = 'GET', url, kind, headers = {} } = request;
    // Other hosts are mostly sent statistics, but an app's backend is told who is asking.
    const isBackend =
      isOwn(url, this.#cache.parts.url) ||
      isQuery(request) ||
      (kind !== 'asset' && method !== 'POST') ||
      'authorization' in headers;
    if (kind === 'document' || (isBackend && !TOOLING.test(pathOf(url)))) {
      this.#distrust(`it would have to send ${method} ${nameOfUrl(url)} again`);
    }
    return 'drop';
  }

  #distrust(reason: string): Reply {
    this.untrustedReason ??= reason;
    return 'drop';
  }

  async #hear({ event, url: socket }: Report): Promise<string[] | undefined> {
    const url = socket.replace(/^ws/, 'http');
    if (event === 'withheld') this.#distrust('it would have to send a step over a WebSocket');
    if (event === 'received') this.#distrustStreamIfEdited(url, 'data');
    if (event !== 'hot' || !isDebugSocket(url) || !isOwn(url, this.#cache.parts.url))
      return undefined;
    const messages = await debugMessages(this.#cache, socket);
    if (!messages) this.#distrust('Next.js did not give the rest of the page');
    return messages;
  }

  #distrustStreamIfEdited(url: string, kind: Kind): void {
    const stream = { url, kind, status: 200, headers: {}, body: Buffer.alloc(0), at: Date.now() };
    const edit = this.#cache.editBehind(stream);
    if (!edit) return;
    const file = plain(path.basename(edit.file), 80);
    this.#distrust(`${nameOfUrl(url)} is a stream, which the edit to ${file} may change`);
  }
}
