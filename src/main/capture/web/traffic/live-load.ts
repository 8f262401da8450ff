import type { Page, Request } from 'playwright-core';
import { endsWithin } from '../../../system/wait.ts';
import { callAtStart } from '../call-page.ts';
import { HOT_RELOAD } from '../dev-servers.ts';
import { type Exchange, findRepeated, type Outcome, responseOf } from './exchanges.ts';
import {
  isQuery,
  isRead,
  isReloadPoll,
  isStream,
  kindOfType,
  lastingHeaders,
  type PageRequest,
  plainUrl,
  requestKey,
} from './request.ts';
import type { Cause, Reply, Traffic } from './traffic.ts';

/** A body that takes longer after the page has come to rest is a stream. */
const LAST_BODIES_MS = 300;

interface Options {
  /** What other loads have sent as they opened. This load adds to it. */
  shared?: Exchange[];
  /** Data may have changed since, so only the writes among those count. */
  readsAfresh?: boolean;
  /** Nothing has been edited, so the page may read and no more. */
  isReadOnly?: boolean;
}

/** A request of this load, and how many steps and moves came before it. */
export interface Logged {
  exchange: Exchange;
  stage: number;
}

interface Open {
  exchange: Exchange;
  settle: (outcome: Outcome) => void;
  isAnswering?: boolean;
}

/**
 * One load of a page from its server. It sends what one visit would, less what another load has
 * already had answered, and keeps a log from which the before of the same view is answered.
 */
export class LiveLoad implements Traffic {
  readonly isSealed = false;
  readonly log: Logged[] = [];
  /** The page gets data over a stream, which no log holds. */
  hasStream = false;
  hasWithheld = false;
  /** When its page was opened. */
  openedAt = 0;
  readonly #page: string;
  readonly #options: Options;
  readonly #open = new Set<Open>();
  readonly #reading = new Set<Promise<unknown>>();
  /** How many steps and moves there have been. */
  stage = 0;
  /** The last stage at which it will ask for no more. */
  #endedStage = -1;
  #hasStepped = false;
  #isResized = false;
  #progress = Promise.withResolvers<void>();

  constructor(page: string, options: Options = {}) {
    this.#page = page;
    this.#options = options;
  }

  get isReadOnly(): boolean {
    return !!this.#options.isReadOnly;
  }

  async attach(page: Page): Promise<void> {
    this.openedAt = Date.now();
    page.context().on('response', (response) => {
      const reading = this.#hear(response.request()).catch(() => {});
      this.#reading.add(reading);
      void reading.then(() => this.#reading.delete(reading));
    });
    page.context().on('requestfailed', (failed) => {
      const wasTakenBack = /ABORTED/.test(failed.failure()?.errorText ?? '');
      this.#openFor(requestOf(failed))?.settle(wasTakenBack ? 'silent' : 'failed');
    });
    if (this.isReadOnly) await callAtStart(page, 'muteSockets', HOT_RELOAD.source);
  }

  async reply(request: PageRequest): Promise<Reply> {
    if (isReloadPoll(request) || request.method === 'OPTIONS') return 'send';
    const isWrite = !isRead(request);
    if (isWrite && this.isReadOnly) {
      this.hasWithheld = true;
      return 'ignore';
    }
    this.hasStream ||= isStream(request);
    if (isStream(request) || (request.kind === 'asset' && !isWrite)) return 'send';

    const earlier = this.#hasStepped ? undefined : this.#findShared(request);
    // No visitor resized it, so the page must not save that as what its user prefers.
    if (!earlier && isWrite && this.#isResized && !isQuery(request)) return 'drop';
    if (!earlier) {
      const { exchange } = this.#begin(request);
      if (!this.#hasStepped) this.#options.shared?.push(exchange);
      return 'send';
    }
    this.#note(earlier);
    const outcome = await earlier.outcome;
    return typeof outcome === 'object' ? outcome : outcome === 'failed' ? 'fail' : 'ignore';
  }

  begin(cause: Cause): void {
    this.#isResized = cause === 'window';
    this.#hasStepped ||= cause === 'step';
    this.#endedStage = this.stage++;
    this.#wake();
  }

  async endView(): Promise<void> {
    await endsWithin(Promise.all(this.#reading), LAST_BODIES_MS);
    for (const open of this.#open) {
      this.hasStream ||= !!open.isAnswering;
      open.settle(open.isAnswering ? 'streaming' : 'silent');
    }
    // A step that failed ends the load short of the stages that the before goes on to.
    this.#endedStage = Infinity;
    this.#wake();
  }

  /**
   * The exchange that answers the `nth` such request, counted from 0, of a page that is at `stage`.
   * It waits until this load has made that request, or no longer can.
   */
  async find(request: PageRequest, stage: number, nth: number): Promise<Exchange | undefined> {
    const key = requestKey(request);
    for (;;) {
      const same = this.log.filter((each) => each.exchange.key === key && each.stage <= stage);
      const found = same.filter((each) => each.stage === stage)[nth];
      if (found ?? (this.#endedStage >= stage && same.length > 0))
        return (found ?? same.at(-1))!.exchange;
      if (this.#endedStage >= stage) break;
      await this.#progress.promise;
    }
    const ofStage = this.log.filter((each) => each.stage === stage).map((each) => each.exchange);
    return isRead(request) ? undefined : findRepeated(request, ofStage);
  }

  #findShared(request: PageRequest): Exchange | undefined {
    const key = requestKey(request);
    const shared = this.#options.shared ?? this.log.map((each) => each.exchange);
    const unused = shared.filter((each) => !this.log.some(({ exchange }) => exchange === each));
    if (this.#options.readsAfresh && (isRead(request) || isQuery(request))) return undefined;
    if (isRead(request)) {
      // A page itself is asked for each time, since it may begin a session or hold a key for one.
      const isUsable = (each: Exchange) => (responseOf(each)?.status ?? Infinity) < 400;
      if (request.kind === 'document') return undefined;
      return unused.find((each) => each.key === key && isUsable(each));
    }
    const ofPage = unused.filter(({ page }) => page === this.#page);
    return shared.find((each) => each.key === key) ?? findRepeated(request, ofPage);
  }

  #begin(request: PageRequest): Open {
    const { promise: outcome, resolve } = Promise.withResolvers<Outcome>();
    const exchange: Exchange = { request, key: requestKey(request), page: this.#page, outcome };
    const open: Open = {
      exchange,
      settle: (settled) => {
        if (this.#open.delete(open)) resolve((exchange.settled = settled));
      },
    };
    this.#open.add(open);
    this.#note(exchange);
    return open;
  }

  async #hear(sent: Request): Promise<void> {
    const request = requestOf(sent);
    // A picture that a step brings in may be a request that acts, so the before must not repeat it.
    const isNewPicture =
      this.#hasStepped && request.kind === 'asset' && sent.resourceType() !== 'media';
    const open = this.#openFor(request) ?? (isNewPicture ? this.#begin(request) : undefined);
    if (!open) return;
    open.isAnswering = true;
    const response = (await sent.response())!;
    const status = response.status();
    const hasBody = status !== 204 && (status < 300 || status >= 400);
    const [body, headers] = await Promise.all([
      hasBody ? response.body().catch(() => undefined) : Buffer.alloc(0),
      response.allHeaders(),
    ]);
    const { url, kind } = request;
    const given = {
      url: plainUrl(url),
      kind,
      status,
      headers: lastingHeaders(headers),
      at: Date.now(),
    };
    // What a service worker puts straight into its cache is told as empty.
    const isLost = hasBody && body?.length === 0 && headers['content-length'] !== '0';
    const isUnread = isLost && request.method === 'GET' && !!sent.serviceWorker();
    open.settle(isUnread ? 'unread' : body ? { ...given, body } : 'silent');
  }

  #openFor(request: PageRequest): Open | undefined {
    const alike = [...this.#open].filter(
      ({ exchange: { request: asked }, isAnswering }) =>
        !isAnswering && asked.url === request.url && asked.method === request.method,
    );
    // The browser does not always tell the body of a request a second time.
    return alike.find(({ exchange }) => exchange.key === requestKey(request)) ?? alike[0];
  }

  #note(exchange: Exchange): void {
    this.log.push({ exchange, stage: this.stage });
    this.#wake();
  }

  #wake(): void {
    this.#progress.resolve();
    this.#progress = Promise.withResolvers();
  }
}

const requestOf = (request: Request): PageRequest => ({
  url: request.url().replace(/#.*/, ''),
  kind: kindOfType(request.resourceType()),
  method: request.method(),
  headers: request.headers(),
  body: request.postDataBuffer() ?? undefined,
});
