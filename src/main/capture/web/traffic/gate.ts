// Every request that could change something stops here before it leaves Glance's browser. The gate
// belongs to the browser and not to a page, so workers, frames and new windows cannot go round it.
import { STATUS_CODES } from 'node:http';
import type { Browser, CDPSession } from 'playwright-core';
import type { Tab } from '../tab.ts';
import { kindOfType } from './request.ts';
import type { Reply, Traffic } from './traffic.ts';

const MAY_WRITE = ['Document', 'XHR', 'Fetch', 'Ping', 'CSPViolationReport', 'Other'] as const;
/** Stopping these costs a live page of a large app a third of a second. */
const ONLY_LOAD = ['Script', 'Stylesheet', 'Image', 'Font', 'Media'] as const;
const BEACONS = ['Ping', 'CSPViolationReport'];

interface Paused {
  requestId: string;
  networkId?: string;
  frameId: string;
  resourceType: string;
  request: {
    url: string;
    method: string;
    headers: Record<string, string>;
    postDataEntries?: Array<{ bytes?: string }>;
  };
}

export interface GuardedTab {
  tab: Tab;
  traffic: Traffic;
  /** Asked before each navigation of the main frame, and each redirect of one. */
  mayVisit: (url: URL) => boolean;
}

interface Gate {
  cdp: CDPSession;
  /** By the id of each of their frames, and of their browser context. */
  tabs: Map<string, GuardedTab>;
}

const gates = new WeakMap<Browser, Promise<Gate>>();

/** From now on, all that the tab's context sends is put to its `traffic`. */
export async function guard(guarded: GuardedTab): Promise<void> {
  const { tab, traffic } = guarded;
  const context = tab.page.context();
  const browser = context.browser()!;
  if (!gates.has(browser)) gates.set(browser, openGate(browser));
  const [{ tabs }, { targetInfo }] = await Promise.all([
    gates.get(browser)!,
    tab.cdp.send('Target.getTargetInfo'),
    traffic.attach(tab.page),
    traffic.isSealed && stop(tab.cdp, ONLY_LOAD, () => Promise.resolve(guarded)),
  ]);
  tabs.set(targetInfo.browserContextId!, guarded).set(tab.mainFrame, guarded);
  tab.cdp.on('Page.frameAttached', ({ frameId }) => tabs.set(frameId, guarded));
  context.once('close', () => {
    for (const [id, each] of tabs) if (each === guarded) tabs.delete(id);
  });
}

const closing = new WeakSet<Tab>();

/** A context takes a while to close. Meanwhile its page would send writes that no log hears of. */
export const silence = (tab: Tab): void => void closing.add(tab);

async function openGate(browser: Browser): Promise<Gate> {
  const cdp = await browser.newBrowserCDPSession();
  const tabs = new Map<string, GuardedTab>();
  await stop(cdp, MAY_WRITE, async (targetId) => {
    if (tabs.has(targetId)) return tabs.get(targetId);
    // A worker, a new window and a frame of another site are each a target of their own.
    const found = await cdp.send('Target.getTargetInfo', { targetId }).catch(() => undefined);
    return tabs.get(found?.targetInfo.browserContextId ?? targetId);
  });
  return { cdp, tabs };
}

function stop(
  cdp: CDPSession,
  types: typeof MAY_WRITE | typeof ONLY_LOAD,
  ownerOf: (frameId: string) => Promise<GuardedTab | undefined>,
) {
  cdp.on('Fetch.requestPaused', (paused: Paused) => {
    ownerOf(paused.frameId)
      .then((owner) => decide(paused, owner))
      .catch(() => 'block' as const)
      .then((reply) => carryOut(cdp, paused, reply))
      // The page may have gone meanwhile.
      .catch(() => {});
  });
  return cdp.send('Fetch.enable', { patterns: types.map((resourceType) => ({ resourceType })) });
}

/** A request with no owner is what a page sends as it closes. */
async function decide(paused: Paused, owner?: GuardedTab): Promise<Reply | 'block'> {
  const { request, resourceType, frameId, networkId = '' } = paused;
  if (!owner || closing.has(owner.tab)) return 'block';
  if (BEACONS.includes(resourceType)) return 'drop';
  const { tab, traffic, mayVisit } = owner;
  const isNavigation = resourceType === 'Document' && frameId === tab.mainFrame;
  if (isNavigation && !mayVisit(new URL(request.url))) return 'block';

  const headers = Object.entries(request.headers).map(([name, text]) => [name.toLowerCase(), text]);
  const parts = request.postDataEntries?.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'));
  const replying = traffic.reply({
    url: request.url,
    kind: kindOfType(resourceType),
    method: request.method,
    headers: Object.fromEntries(headers) as Record<string, string>,
    body: parts && Buffer.concat(parts),
  });
  const reply = await tab.requests.whileHeld(replying);
  if (reply === 'ignore') tab.requests.forget(networkId);
  return reply;
}

function carryOut(cdp: CDPSession, { requestId, request }: Paused, reply: Reply | 'block') {
  if (reply === 'ignore') return undefined;
  if (reply === 'send') return cdp.send('Fetch.continueRequest', { requestId });
  if (reply === 'block' || reply === 'fail') {
    const errorReason = reply === 'block' ? 'BlockedByClient' : 'ConnectionRefused';
    return cdp.send('Fetch.failRequest', { requestId, errorReason });
  }
  const { status, headers, body } = reply === 'drop' ? accepted(request.headers) : reply;
  return cdp.send('Fetch.fulfillRequest', {
    requestId,
    responseCode: status,
    // Chromium knows no phrase for some statuses, and then refuses the response.
    responsePhrase: STATUS_CODES[status] ?? 'Unknown',
    responseHeaders: Object.entries(headers).flatMap(([name, values]) =>
      values.split('\n').map((value) => ({ name, value })),
    ),
    body: body.toString('base64'),
  });
}

/** An empty response that any page may read, and that passes for a preflight's too. */
const accepted = (asked: Record<string, string>) => ({
  status: 204,
  body: Buffer.alloc(0),
  headers: {
    'access-control-allow-origin': asked.Origin ?? '*',
    'access-control-allow-credentials': 'true',
    'access-control-allow-methods': asked['Access-Control-Request-Method'] ?? '*',
    'access-control-allow-headers': asked['Access-Control-Request-Headers'] ?? '*',
  },
});
