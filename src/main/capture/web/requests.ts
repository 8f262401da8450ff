import type { CDPSession } from 'playwright-core';
import { AppSockets } from './app-sockets.ts';
import { RELOAD_POLL } from './dev-servers.ts';

/** A request for data that takes longer may be a long poll, which never ends. */
const DATA_PATIENCE_MS = 3000;
/** A page whose code does not come in this time is looked at as it is. */
export const CODE_PATIENCE_MS = 8000;
/** Metro sends the page at once and builds its script on request, which takes long the first time. */
const BUNDLE_PATIENCE_MS = 40_000;
/** What a page cannot be drawn without. */
const CODE = ['Document', 'Script', 'Stylesheet'];
const DATA = ['XHR', 'Fetch'];
const ENDLESS = ['EventSource', 'Media', 'Ping', 'Prefetch'];

interface Request {
  at: number;
  /** A `bundle` is a script that the page asked its own server for. */
  kind: 'data' | 'code' | 'bundle';
  url?: string;
  loaderId?: string;
}

/** What a page is still loading. */
export class Requests {
  /** Grows with every request that starts or ends. */
  events = 0;
  readonly sockets: AppSockets;
  readonly #open = new Map<string, Request>();
  /** How many requests Glance itself has yet to answer. */
  #held = 0;
  readonly #forgotten = new Set<string>();

  constructor(cdp: CDPSession, mainFrame: string) {
    this.sockets = new AppSockets(cdp, () => this.events++);
    const end = ({ requestId }: { requestId: string }) => {
      if (this.#open.delete(requestId)) this.events++;
    };
    cdp.on('Network.requestWillBeSent', (event) => {
      const { requestId, type = 'Other', frameId, loaderId, request, documentURL } = event;
      if (ENDLESS.includes(type) || (DATA.includes(type) && RELOAD_POLL.test(request.url))) return;
      // The end of a worker's own script is told to the worker's session.
      if (loaderId === '') return void this.events++;
      // So may that of a frame's request be.
      const isCode = frameId === mainFrame && CODE.includes(type);
      const isOwn = URL.parse(request.url)?.origin === URL.parse(documentURL)?.origin;
      const kind = isCode ? (type === 'Script' && isOwn ? 'bundle' : 'code') : 'data';
      this.#begin(requestId, { kind, url: request.url, loaderId });
    });
    cdp.on('Network.responseReceived', (event) => {
      const { type, frameId, response } = event;
      const isFrame = type === 'Document' && frameId !== mainFrame;
      if (isFrame || response.mimeType === 'text/event-stream') end(event);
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

  /** Whether a request is open that is still worth waiting for. */
  busy(dataPatience = DATA_PATIENCE_MS): boolean {
    if (this.isHeld || this.sockets.awaitsReply) return true;
    const patience = { data: dataPatience, code: CODE_PATIENCE_MS, bundle: BUNDLE_PATIENCE_MS };
    return [...this.#open.values()].some(({ at, kind }) => Date.now() < at + patience[kind]);
  }

  #begin(requestId: string, request: Omit<Request, 'at'>): void {
    // The gate can hear of a request before the page's session does.
    if (!this.#forgotten.has(requestId)) this.#open.set(requestId, { ...request, at: Date.now() });
    this.events++;
  }
}
