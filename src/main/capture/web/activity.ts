import { format } from 'node:util';
import type { CDPSession } from 'playwright-core';
import { type FailedRequest, MAX_FAILED_REQUESTS } from '../../../shared/signals.ts';
import { isLoopback } from '../loopback.ts';
import { RELOAD_POLL } from './dev-servers.ts';

/** What a limit drops of a before could later pass for new, so they are far above any real page. */
const MAX_ERRORS = 200;
const MAX_MESSAGE_LENGTH = 1000;
/** A large app under Vite loads each of its source files on its own. */
const MAX_LOADED = 3000;
/** A page that asks for the same thing so often, each time once it has been answered, is in a loop. */
const MOST_ROUNDS = 40;
/** The page changed its mind, or Glance refused. */
const NOT_THE_SERVER = /ERR_ABORTED|ERR_BLOCKED_BY_CLIENT/;

interface Sent {
  url: string;
  postData?: string;
  hasPostData?: boolean;
}

/** What a page's current document has loaded, and what has gone wrong in it. */
export class Activity {
  /** Counts the documents that the page has shown. */
  document = 0;
  status?: number;
  /** The network error that stands in place of the document. */
  failure?: string;
  /** Of the HTML that Glance loaded, once all of it has come. */
  openTags?: Record<string, number>;
  /** Scripts that the server answered with a 5xx, each with the server's reason if known. */
  readonly brokenScripts = new Map<string, string | undefined>();
  /** The first lines of what was passed to `console.error`. */
  readonly consoleErrors = new Set<string>();
  /** By URL. */
  readonly failedRequests = new Map<string, FailedRequest>();
  /** The URLs asked of the page's own origin, in this document or one that led to it. */
  readonly loaded = new Set<string>();
  /** Those of its requests to this machine that are still open, or were given up. */
  readonly unanswered = new Set<string>();
  /** Set once a step is taken, since what a click throws counts even if the page then leaves. */
  keepsErrors = false;
  readonly #exceptions = new Map<string, string>();
  /** How often each address has been asked for data while no such request was open. */
  readonly #rounds = new Map<string, number>();

  constructor(cdp: CDPSession, mainFrame: string, url: URL) {
    let next: { requestId: string; status?: number; failure?: string } | undefined;
    /** The open requests to the app's own server, or to another on this machine, such as its API. */
    const own = new Map<string, FailedRequest>();
    const fail = (
      requestId: string,
      how: Pick<FailedRequest, 'status' | 'failure' | 'isEndless'>,
    ) => {
      const request = own.get(requestId);
      own.delete(requestId);
      if (!request || this.failedRequests.size >= MAX_FAILED_REQUESTS) return;
      this.failedRequests.set(request.url, { ...request, ...how });
    };

    cdp.on(
      'Network.requestWillBeSent',
      ({ requestId, type = 'Other', frameId, request, redirectResponse }) => {
        if (redirectResponse) this.unanswered.delete(redirectResponse.url);
        const asked = URL.parse(request.url);
        const isOwn = asked?.origin === url.origin && asked.protocol === url.protocol;
        if (isOwn && this.loaded.size < MAX_LOADED) this.loaded.add(request.url);
        if (type === 'Document' && frameId === mainFrame) next = { requestId };
        else if (isOwn || (asked && isLoopback(asked.hostname))) {
          own.set(requestId, { url: request.url, method: request.method, type });
          if (this.#isLooping(type, request)) return fail(requestId, { isEndless: true });
          if (this.unanswered.size < MAX_LOADED) this.unanswered.add(request.url);
        } else own.delete(requestId);
      },
    );
    cdp.on('Network.responseReceived', ({ requestId, type, response: { status, url } }) => {
      if (next?.requestId === requestId) next.status = status;
      this.unanswered.delete(own.get(requestId)?.url ?? url);
      if (status >= 400) fail(requestId, { status });
      if (type === 'Script' && status >= 500) this.brokenScripts.set(url, undefined);
    });
    cdp.on('Network.loadingFinished', ({ requestId }) => own.delete(requestId));
    cdp.on('Network.loadingFailed', ({ requestId, errorText }) => {
      const failure = errorText.replace('net::', '');
      if (next?.requestId === requestId) next.failure = failure;
      if (NOT_THE_SERVER.test(failure)) own.delete(requestId);
      else fail(requestId, { failure });
    });

    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      this.document++;
      this.status = next?.status;
      this.failure = frame.unreachableUrl && !next?.status ? next?.failure : undefined;
      if (!this.keepsErrors) this.forgetErrors();
    });
    const keyOf = (exceptionId: number) => `${this.document} ${exceptionId}`;
    cdp.on('Runtime.exceptionThrown', ({ exceptionDetails: { exceptionId, exception, text } }) => {
      const message = steadyMessage(exception?.description ?? String(exception?.value ?? text));
      const known = [...this.#exceptions.values()];
      if (known.length < MAX_ERRORS && !known.includes(message)) {
        this.#exceptions.set(keyOf(exceptionId), message);
      }
    });
    cdp.on('Runtime.consoleAPICalled', ({ type, args }) => {
      if (type !== 'error' || this.consoleErrors.size >= MAX_ERRORS) return;
      const [first = '', ...rest] = args.map(({ value, description, subtype, preview }) => {
        // The description of a plain object is only "Object".
        const field = subtype
          ? undefined
          : preview?.properties.find(({ name }) => name === 'message');
        return field?.value ?? description ?? String(value);
      });
      // React logs an error with `%o`, which would put quotes round its description.
      const text = format(first.replace(/%o/gi, '%s'), ...rest);
      this.consoleErrors.add(steadyMessage(text.trim()).replace(/\n[^]*/, ''));
    });
    // A rejected promise that got its handler late.
    cdp.on('Runtime.exceptionRevoked', ({ exceptionId }) =>
      this.#exceptions.delete(keyOf(exceptionId)),
    );
  }

  get exceptions(): string[] {
    const broken = [...this.brokenScripts].slice(0, MAX_ERRORS);
    const paths = broken.map(
      ([url, why]) =>
        `The server failed to build ${new URL(url).pathname}${why ? `: ${steadyMessage(why)}` : ''}`,
    );
    return [...this.#exceptions.values(), ...new Set(paths)];
  }

  forgetErrors(): void {
    this.#exceptions.clear();
    this.brokenScripts.clear();
    this.consoleErrors.clear();
    this.failedRequests.clear();
    this.unanswered.clear();
    this.#rounds.clear();
  }

  #isLooping(type: string, { url, postData, hasPostData }: Sent): boolean {
    // The parts of an upload differ in a body that the browser does not tell.
    if (hasPostData && !postData) return false;
    if (!/^(?:XHR|Fetch)$/.test(type) || this.unanswered.has(url) || RELOAD_POLL.test(url))
      return false;
    // Many queries share one address.
    const key = `${url} ${postData}`;
    this.#rounds.set(key, (this.#rounds.get(key) ?? 0) + 1);
    return this.#rounds.get(key)! > MOST_ROUNDS;
  }
}

/** Without the stack and Vite's `?t=` stamps, an error reads the same before and after an edit. */
const steadyMessage = (description: string): string =>
  description
    .slice(0, MAX_MESSAGE_LENGTH)
    .replace(/\n\s+at [^]*/, '')
    .replace(/[?&][tv]=[\da-f]{8,}/g, '');
