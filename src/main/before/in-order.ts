// Hands a replayed page its scripts and its data in the order in which the live page got them.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { inPage } from '../capture/web/call-page.ts';
import { plainUrl } from '../capture/web/traffic/request.ts';
import type { Traffic } from '../capture/web/traffic/traffic.ts';
import { POLL_MS } from '../system/wait.ts';

/** The old code may never ask for what came first to the new. */
const PATIENCE_MS = 3000;

export function inOrder(traffic: Traffic, arrivals: string[]): Traffic {
  const order = arrivals.map(plainUrl);
  let page: Page;
  const awaitTurn = async (url: string) => {
    const earlier = order.slice(0, Math.max(0, order.indexOf(plainUrl(url))));
    for (const until = Date.now() + PATIENCE_MS; earlier.length > 0 && Date.now() < until;) {
      const arrived = (await inPage(page, 'readArrivals').catch(() => [])).map(plainUrl);
      if (earlier.every((each) => arrived.includes(each))) return;
      await sleep(POLL_MS);
    }
  };
  return {
    isSealed: traffic.isSealed,
    attach: (own) => traffic.attach((page = own)),
    reply: async (request) =>
      (await Promise.all([traffic.reply(request), awaitTurn(request.url)]))[0],
    begin: (cause) => traffic.begin(cause),
    endView: () => traffic.endView(),
  };
}
