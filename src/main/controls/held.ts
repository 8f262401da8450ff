// What the live page of a view was told, from which its trials are answered.
import type { Page } from 'playwright-core';
import { drainDebugMessages } from '../before/recording/debug-messages.ts';
import { callAtStart } from '../capture/web/call-page.ts';
import { HOT_RELOAD } from '../capture/web/dev-servers.ts';
import type { Report } from '../capture/web/in-page/cut-off.ts';
import { type Exchange, findRepeated, responseOf } from '../capture/web/traffic/exchanges.ts';
import type { LiveLoad } from '../capture/web/traffic/live-load.ts';
import {
  isOwn,
  isQuery,
  isRead,
  type PageRequest,
  plainUrl,
  requestKey,
} from '../capture/web/traffic/request.ts';
import type { Reply } from '../capture/web/traffic/traffic.ts';
import { debugIdOf, isDebugSocket } from '../frameworks/next/debug-channel.ts';

const BINDING = '__glanceTrial';

/** The exchanges of a live load, whichever of its views made them. */
export class Held {
  readonly #exchanges: Exchange[];

  constructor(load: LiveLoad) {
    this.#exchanges = load.log.map(({ exchange }) => exchange).filter(({ settled }) => settled);
  }

  get(request: PageRequest): Exchange | undefined {
    const same = this.#exchanges.filter(({ key }) => key === requestKey(request));
    const found = same.find(responseOf) ?? same[0];
    return found ?? (isRead(request) ? undefined : findRepeated(request, this.#exchanges));
  }

  find(request: PageRequest): Promise<Exchange | undefined> {
    return Promise.resolve(this.get(request));
  }

  isReadAgain(request: PageRequest): boolean {
    const exchange = isRead(request) || isQuery(request) ? this.get(request) : undefined;
    return exchange?.key === requestKey(request) && !!responseOf(exchange);
  }
}

/** The app's code as it is now, with the data that its live page got. */
export class CurrentSource {
  untrustedReason?: string;
  readonly #held: Held;
  readonly #url: URL;

  constructor(held: Held, url: URL) {
    this.#held = held;
    this.#url = url;
  }

  async attach(page: Page): Promise<void> {
    const hear = ({ url }: Report) =>
      isDebugSocket(url) && isOwn(url.replace(/^ws/, 'http'), this.#url)
        ? this.#restOfPage(url)
        : undefined;
    await page.exposeFunction(BINDING, hear);
    await callAtStart(page, 'cutOff', { binding: BINDING, hot: HOT_RELOAD.source });
  }

  reply(request: PageRequest): Reply {
    const exchange = this.#held.get(request);
    const response = exchange && responseOf(exchange);
    if (request.kind === 'document') {
      // Next.js gives the rest of a page only once, and a view that was moved to had no load.
      if (response && !debugIdOf(response)) return response;
      return response || plainUrl(request.url) === plainUrl(this.#url) ? 'send' : 'drop';
    }
    if (!exchange) return 'send';
    // A trial can do without a service worker's cache.
    if (exchange.settled === 'unread') return request.kind === 'data' ? 'fail' : 'send';
    return response ?? (exchange.settled === 'failed' ? 'fail' : 'ignore');
  }

  async #restOfPage(socket: string): Promise<string[] | undefined> {
    const messages = await drainDebugMessages(socket);
    if (!messages) this.untrustedReason = 'Next.js did not give the rest of the page';
    return messages;
  }
}
