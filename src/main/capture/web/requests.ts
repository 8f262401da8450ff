import { LRUCache } from 'lru-cache';
import type { CDPSession } from 'playwright-core';
import { isLoopback } from '../loopback.ts';
import { AppSockets } from './app-sockets.ts';
import { RELOAD_POLL } from './dev-servers.ts';

/** A request for data that takes longer may be a long poll, which never ends. */
const DATA_PATIENCE_MS = 3000;
/** The app's own server may only be slow, or the machine busy, and its answer decides the verdict. */
const OWN_DATA_PATIENCE_MS = 20_000;
/** A page whose code does not come in this time is looked at as it is. */
export const CODE_PATIENCE_MS = 8000;
/** Metro sends the page at once and builds its script on request, which takes long the first time. */
const BUNDLE_PATIENCE_MS = 40_000;
/** What a page cannot be drawn without. */
const CODE = ['Document', 'Script', 'Stylesheet'];
const DATA = ['XHR', 'Fetch'];
const ENDLESS = ['EventSource', 'Media', 'Ping', 'Prefetch'];

/** The addresses that have turned out to be long polls: they were never answered, or asked again. */
const longPolls = new LRUCache<string, true>({ max: 200 });
const addressOf = (url = '') => url.replace(/[?#].*/s, '');

interface Request {
  at: number;
  /** A `bundle` is a script or a style sheet that the page asked its own server for. */
  kind: 'data' | 'own data' | 'code' | 'bundle';
  url?: string;
  loaderId?: string;
  /** A script asked another host for it, which has yet to begin its answer. */
  isOwedByOther?: boolean;
}

export interface Unanswered {
  /** A path of the app's, or another host. */
  what: string;
  waitedMs: number;
}

const isSlow = ({ kind, at }: Request): boolean =>
  kind === 'own data' && Date.now() > at + DATA_PATIENCE_MS;

/** What a page is still loading. */
export class Requests {
  /** Grows with every request that starts or ends. */
  events = 0;
  readonly sockets: AppSockets;
  readonly #open = new Map<string, Request>();
  /** How many requests Glance itself has yet to answer. */
  #held = 0;
  readonly #forgotten = new Set<string>();
  /** The addresses that were slow to answer since the last load, move or step. */
  readonly answeredLate = new Set<string>();

  constructor(cdp: CDPSession, mainFrame: string) {
    this.sockets = new AppSockets(cdp, () => this.events++);
    const end = ({ requestId }: { requestId: string }) => {
      const request = this.#open.get(requestId);
      if (request && isSlow(request)) this.answeredLate.add(addressOf(request.url));
      if (this.#open.delete(requestId)) this.events++;
    };
    cdp.on('Network.requestWillBeSent', (event) => {
      const { requestId, type = 'Other', frameId, loaderId, request, documentURL } = event;
      if (ENDLESS.includes(type) || (DATA.includes(type) && RELOAD_POLL.test(request.url))) return;
      // The end of a worker's own script is told to the worker's session.
      if (loaderId === '') return void this.events++;
      // So may that of a frame's request be.
      const isCode = frameId === mainFrame && CODE.includes(type);
      const { origin, hostname = '' } = URL.parse(request.url) ?? {};
      const isOwn = origin === URL.parse(documentURL)?.origin;
      const address = addressOf(request.url);
      if (this.answeredLate.has(address)) longPolls.set(address, true);
      const isOwed =
        DATA.includes(type) && (isOwn || isLoopback(hostname)) && !longPolls.has(address);
      const codeKind = type !== 'Document' && isOwn ? 'bundle' : 'code';
      const kind = isCode ? codeKind : isOwed ? 'own data' : 'data';
      const isOwedByOther = DATA.includes(type) && !isOwed && !longPolls.has(address);
      this.#begin(requestId, { kind, url: request.url, loaderId, isOwedByOther });
    });
    cdp.on('Network.responseReceived', (event) => {
      const { type, frameId, response } = event;
      const isFrame = type === 'Document' && frameId !== mainFrame;
      if (isFrame || response.mimeType === 'text/event-stream') end(event);
      const request = this.#open.get(event.requestId);
      if (request) request.isOwedByOther = false;
      if (request?.kind !== 'own data') return;
      // A body may be a stream that never ends.
      if (isSlow(request)) this.answeredLate.add(addressOf(request.url));
      Object.assign(request, { kind: 'data', at: Date.now() });
    });
    cdp.on('Network.loadingFinished', end);
    cdp.on('Network.loadingFailed', end);
    cdp.on('Network.webSocketCreated', ({ requestId }) => this.#begin(requestId, { kind: 'data' }));
    cdp.on('Network.webSocketHandshakeResponseReceived', end);
    cdp.on('Network.webSocketClosed', end);
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      this.events++;
      for (const [id, { loaderId }] of this.#open) {
        if (loaderId !== frame.loaderId) this.#open.delete(id);
      }
    });
  }

  /** The path of the request that has been open the longest. */
  get oldest(): string | undefined {
    return URL.parse([...this.#open.values()].find(({ url }) => url)?.url ?? '')?.pathname;
  }

  get isHeld(): boolean {
    return this.#held > 0;
  }

  /** The page is waited for as long as Glance takes to answer it, which is no fault of the page's. */
  async whileHeld<T>(answering: T | Promise<T>): Promise<T> {
    this.#held++;
    try {
      return await answering;
    } finally {
      this.#held--;
    }
  }

  /** A request will never be answered, so nothing waits for it. */
  forget(requestId: string): void {
    this.#open.delete(requestId);
    this.#forgotten.add(requestId);
  }

  /** The script that the page's own server has owed it the longest. */
  get owedScript(): { path: string; overdue: boolean } | undefined {
    const bundle = [...this.#open.values()].find(({ kind }) => kind === 'bundle');
    if (!bundle?.url) return undefined;
    return {
      path: new URL(bundle.url).pathname,
      overdue: Date.now() > bundle.at + BUNDLE_PATIENCE_MS,
    };
  }

  /** Whether the app's own server has kept the page waiting for data, and still has time to answer. */
  get isOwedData(): boolean {
    const since = Date.now() - OWN_DATA_PATIENCE_MS;
    return this.#open.values().some((request) => isSlow(request) && request.at > since);
  }

  /** Gives a request for data that was waited for in vain. The app's own are taken for long polls. */
  giveUp(): Unanswered | undefined {
    const open = [...this.#open.values()];
    const isOlder = ({ at }: Request, ms: number) => at <= Date.now() - ms;
    const own = open.filter(
      (each) => each.kind === 'own data' && isOlder(each, OWN_DATA_PATIENCE_MS),
    );
    for (const { url } of own) longPolls.set(addressOf(url), true);
    if (own[0]) return { what: new URL(own[0].url!).pathname, waitedMs: OWN_DATA_PATIENCE_MS };
    const other = open.find((each) => each.isOwedByOther && isOlder(each, DATA_PATIENCE_MS));
    return other && { what: new URL(other.url!).origin, waitedMs: DATA_PATIENCE_MS };
  }

  /** Whether a request is open that is still worth waiting for. */
  busy(dataPatience?: number): boolean {
    if (this.isHeld || this.sockets.awaitsReply) return true;
    const patience = {
      data: dataPatience ?? DATA_PATIENCE_MS,
      'own data': dataPatience ?? OWN_DATA_PATIENCE_MS,
      code: CODE_PATIENCE_MS,
      bundle: BUNDLE_PATIENCE_MS,
    };
    return [...this.#open.values()].some(({ at, kind }) => Date.now() < at + patience[kind]);
  }

  #begin(requestId: string, request: Omit<Request, 'at'>): void {
    // The gate can hear of a request before the page's session does.
    if (!this.#forgotten.has(requestId)) this.#open.set(requestId, { ...request, at: Date.now() });
    this.events++;
  }
}
