import { format } from 'node:util';
import type { CDPSession } from 'playwright-core';

/** A request for data that takes longer may be a long poll or a stream, which never ends. */
export const DATA_PATIENCE_MS = 1500;
/** Metro sends the page at once and builds its script on request, which takes long the first time. */
export const BUNDLE_PATIENCE_MS = 40_000;
/** What a page cannot be drawn without. */
const CODE = ['Document', 'Script', 'Stylesheet'];
const ENDLESS = ['EventSource', 'Media', 'Ping', 'Prefetch'];
const MAX_EXCEPTIONS = 20;
const MAX_MESSAGE_LENGTH = 1000;

/** A script that the page asked its own server for. */
interface Bundle {
  path: string;
  dueAt: number;
}

/** What a page is loading, and what has gone wrong in its current document. */
export class Activity {
  /** When the current document was asked for. */
  loadedAt = 0;
  status?: number;
  /** The network error that stands in place of the document. */
  failure?: string;
  /** Scripts that the server answered with a 5xx, each with the server's reason if known. */
  readonly brokenScripts = new Map<string, string | undefined>();
  /** The first lines of what was passed to `console.error`. */
  readonly consoleErrors = new Set<string>();
  /** Grows with every request that starts or ends. */
  events = 0;
  readonly #exceptions = new Map<number, string>();
  readonly #requests = new Map<string, { until: number; loaderId?: string; bundle?: Bundle }>();

  constructor(cdp: CDPSession, mainFrame: string) {
    let next: { requestId: string; at: number; status?: number; failure?: string } | undefined;

    cdp.on('Network.requestWillBeSent', (event) => {
      const { requestId, type = 'Other', frameId, loaderId, request, documentURL } = event;
      if (ENDLESS.includes(type)) return;
      const isDocument = type === 'Document' && frameId === mainFrame;
      if (isDocument) next = { requestId, at: Date.now() };
      // The end of a frame's or a worker's request may be told to another session.
      const patient = frameId === mainFrame && loaderId !== '' && CODE.includes(type);
      const bundle = patient && type === 'Script' ? bundleOf(request.url, documentURL) : undefined;
      this.#begin(requestId, patient ? Infinity : DATA_PATIENCE_MS, loaderId, bundle);
    });
    cdp.on('Network.responseReceived', ({ requestId, type, response }) => {
      if (next?.requestId === requestId) next.status = response.status;
      if (type === 'Script' && response.status >= 500)
        this.brokenScripts.set(response.url, undefined);
    });
    cdp.on('Network.loadingFinished', ({ requestId }) => this.#end(requestId));
    cdp.on('Network.loadingFailed', ({ requestId, errorText }) => {
      if (next?.requestId === requestId) next.failure = errorText.replace('net::', '');
      this.#end(requestId);
    });
    cdp.on('Network.webSocketCreated', ({ requestId }) => this.#begin(requestId, DATA_PATIENCE_MS));
    cdp.on('Network.webSocketHandshakeResponseReceived', ({ requestId }) => this.#end(requestId));
    cdp.on('Network.webSocketClosed', ({ requestId }) => this.#end(requestId));

    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      this.loadedAt = next?.at ?? Date.now();
      this.status = next?.status;
      this.failure = frame.unreachableUrl && !next?.status ? next?.failure : undefined;
      this.events++;
      this.forgetErrors();
      for (const [id, { loaderId }] of this.#requests) {
        if (loaderId !== frame.loaderId) this.#requests.delete(id);
      }
    });
    cdp.on('Runtime.exceptionThrown', ({ exceptionDetails: { exceptionId, exception, text } }) => {
      const message = messageOf(exception?.description ?? String(exception?.value ?? text));
      const known = [...this.#exceptions.values()];
      if (known.length < MAX_EXCEPTIONS && !known.includes(message)) {
        this.#exceptions.set(exceptionId, message);
      }
    });
    cdp.on('Runtime.consoleAPICalled', ({ type, args }) => {
      if (type !== 'error' || this.consoleErrors.size >= MAX_EXCEPTIONS) return;
      const text = format(...args.map(({ value, description }) => description ?? String(value)));
      this.consoleErrors.add(messageOf(text.trim()).replace(/\n[^]*/, ''));
    });
    // A rejected promise that got its handler late.
    cdp.on('Runtime.exceptionRevoked', ({ exceptionId }) => this.#exceptions.delete(exceptionId));
  }

  /** Whether code is on its way, without which the page may be blank. */
  get loading(): boolean {
    return [...this.#requests.values()].some(({ until }) => until === Infinity);
  }

  /** The script that the page's own server has owed it the longest. */
  get owedScript(): { path: string; overdue: boolean } | undefined {
    const bundle = [...this.#requests.values()].find((request) => request.bundle)?.bundle;
    return bundle && { path: bundle.path, overdue: Date.now() > bundle.dueAt };
  }

  get busy(): boolean {
    return [...this.#requests.values()].some(({ until }) => until > Date.now());
  }

  get exceptions(): string[] {
    const broken = [...this.brokenScripts].slice(0, MAX_EXCEPTIONS);
    const paths = broken.map(
      ([url, why]) =>
        `The server failed to build ${new URL(url).pathname}${why ? `: ${messageOf(why)}` : ''}`,
    );
    return [...this.#exceptions.values(), ...new Set(paths)];
  }

  forgetErrors(): void {
    this.#exceptions.clear();
    this.brokenScripts.clear();
    this.consoleErrors.clear();
  }

  #begin(requestId: string, patience: number, loaderId?: string, bundle?: Bundle): void {
    this.#requests.set(requestId, { until: Date.now() + patience, loaderId, bundle });
    this.events++;
  }

  #end(requestId: string): void {
    if (this.#requests.delete(requestId)) this.events++;
  }
}

function bundleOf(script: string, document: string): Bundle | undefined {
  const url = URL.parse(script);
  if (!url || url.origin !== URL.parse(document)?.origin) return undefined;
  return { path: url.pathname, dueAt: Date.now() + BUNDLE_PATIENCE_MS };
}

/** Without the stack and Vite's `?t=` stamps, an error reads the same before and after an edit. */
const messageOf = (description: string): string =>
  description
    .slice(0, MAX_MESSAGE_LENGTH)
    .replace(/\n\s+at [^]*/, '')
    .replace(/[?&][tv]=[\da-f]{8,}/g, '');
