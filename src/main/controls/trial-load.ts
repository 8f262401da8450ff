// The traffic of a page in which controls are tried. Its browser context has no way to the network,
// so it gets only what is handed to it here.
import type { Page } from 'playwright-core';
import { ask } from '../before/recording/ask.ts';
import { callAtStart } from '../capture/web/call-page.ts';
import {
  isCode,
  isOwn,
  isRead,
  isReloadPoll,
  isStream,
  type PageRequest,
  type PageResponse,
  requestKey,
} from '../capture/web/traffic/request.ts';
import type { Cause, Reply, Traffic } from '../capture/web/traffic/traffic.ts';
import { MEDIA } from '../source/languages.ts';
import { pathOf, publicFilesFor } from '../source/served-files.ts';
import { changedAt } from '../system/files.ts';
import type { Held } from './held.ts';

const CODE_FILE = /\.(?:[cm]?[jt]sx?|vue|svelte|s?css|less|wasm|bundle|woff2?|[ot]tf)$/i;
/** Where dev servers keep the modules that are no files. */
const MADE_UP = /\/@(?:id|vite|fs)\//;
/** A server gives these as they are, where it would run a `.php`. */
const DATA_FILE = /\.(?:json|txt|csv|md|xml)$/i;
/** No new window and no download, and no frame may start another program. */
const SANDBOX = 'sandbox allow-scripts allow-same-origin allow-forms allow-modals';

/** One side's code, and its data. Where it says `send`, the server is asked for the file. */
export interface SideSource extends Pick<Traffic, 'attach' | 'reply'> {
  untrustedReason?: string;
}

/** What the trials of one comparison have in common. */
export interface TrialSite {
  url: URL;
  root: string;
  /** For the site's own server. */
  headers: Record<string, string>;
  /** What the servers have given as they are now, by the key of its request. */
  files: Map<string, Promise<PageResponse | undefined>>;
}

export class TrialLoad implements Traffic {
  readonly isSealed = true;
  readonly isOffline = true;
  /** What the page has asked for since the last steps began, and is left waiting for. */
  readonly awaited = new Set<'data' | 'picture'>();
  readonly #source: SideSource;
  readonly #site: TrialSite;
  readonly #held: Held;
  readonly #loaded = new Set<string>();
  #hasClicked = false;
  #isLacking = false;

  constructor(source: SideSource, site: TrialSite, held: Held) {
    this.#source = source;
    this.#site = site;
    this.#held = held;
  }

  /** Whether the page has had all that it needs to behave as the real one. */
  get isFaithful(): boolean {
    return !this.#isLacking && this.#source.untrustedReason === undefined;
  }

  async attach(page: Page): Promise<void> {
    await this.#source.attach(page);
    await callAtStart(page, 'seal');
  }

  begin(cause: Cause): void {
    this.#hasClicked ||= cause === 'step';
  }

  endView(): Promise<void> {
    return Promise.resolve();
  }

  async reply(request: PageRequest): Promise<Reply> {
    const { kind, url, method } = request;
    if (method === 'OPTIONS') return 'drop';
    if (isReloadPoll(request) || isStream(request) || request.headers?.range) return 'ignore';
    // An empty response leaves the page where it is.
    if (kind === 'document' && (this.#hasClicked || !isOwn(url, this.#site.url))) return 'drop';
    const isFile = this.#isFile(request);
    if (this.#hasClicked && !isFile && !this.#isKnown(request)) {
      // Any answer would be made up, and the page might throw over it.
      this.awaited.add(kind === 'asset' ? 'picture' : 'data');
      return 'ignore';
    }
    if (kind !== 'data') this.#loaded.add(url);

    let reply = await this.#source.reply(request);
    if (reply === 'send') {
      const mayAsk = isRead(request) && (isFile || kind !== 'data');
      this.#isLacking ||=
        !mayAsk && isRead(request) && isOwn(url, this.#site.url) && !/\/__/.test(url);
      reply = mayAsk ? await this.#ask(request) : 'ignore';
    }
    if (typeof reply !== 'object' || kind !== 'document') return reply;
    const policies = [reply.headers['content-security-policy'], SANDBOX].filter(Boolean).join('\n');
    return { ...reply, headers: { ...reply.headers, 'content-security-policy': policies } };
  }

  #isFile(request: PageRequest): boolean {
    const { url, kind } = request;
    const [name, own] = [pathOf(url), isOwn(url, this.#site.url)];
    if (!isRead(request) || kind === 'document') return false;
    const isOnDisk = () => own && publicFilesFor(url, this.#site.root).some(changedAt);
    if (isCode(request) && own && MADE_UP.test(name)) return true;
    // A query may carry a message, as a counting pixel's does, and only a dev server needs one.
    const isBare = !/\?(?!(?:v|t|import)(?:=[\w.]*)?$)/.test(url);
    if (!CODE_FILE.test(name))
      return (
        (MEDIA.test(name) || DATA_FILE.test(name)) && (isBare || isCode(request)) && isOnDisk()
      );
    const isPlain = isBare || isOnDisk() || /\/(?:node_modules|_next|\.vite)\//.test(name);
    return isPlain && (kind !== 'data' || (own && name.endsWith('.wasm')));
  }

  /** A write is never known, since its response would say that it had been made again. */
  #isKnown(request: PageRequest): boolean {
    if (request.kind !== 'data') return this.#loaded.has(request.url);
    return this.#held.isReadAgain(request);
  }

  async #ask(request: PageRequest): Promise<Reply> {
    const { files, url, headers } = this.#site;
    const isOfSite = new URL(request.url).origin === url.origin;
    const own = isOfSite ? headers : {};
    const asking = () => ask({ ...request, headers: { ...own, ...request.headers } });
    const key = requestKey(request);
    if (request.kind === 'document' || !files.has(key))
      files.set(
        key,
        asking().catch(() => undefined),
      );
    const response = await files.get(key);
    // What another host does not give, such as a font with no network, the live page lacked too.
    const isNeeded = isOfSite && (isCode(request) || request.kind === 'document');
    this.#isLacking ||= !response && isNeeded;
    return response ?? 'fail';
  }
}
