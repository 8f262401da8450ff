import type { BrowserContext } from 'playwright-core';
import { GlanceError } from '../../../shared/errors.ts';
import type { Step } from '../../../shared/steps.ts';
import { changedAt } from '../../system/files.ts';
import { expandHome } from '../../system/homes.ts';
import { Overdue, within } from '../../system/wait.ts';
import type { Capture } from '../target.ts';
import { leadsToAvoided, notAllowed } from './address.ts';
import type { HotSocket } from './hot-socket.ts';
import type { OwnBrowser } from './own-browser.ts';
import { badStorageState, openContext, openOwnTab, type TabOptions } from './own-tab.ts';
import { LiveLoad } from './traffic/live-load.ts';
import type { Traffic } from './traffic/traffic.ts';
import { visit } from './visit.ts';

/** A working browser opens a page in a fraction of a second. */
const OPEN_LIMIT_MS = 15_000;

export interface CaptureOrder extends TabOptions {
  steps: Step[];
  traffic?: Traffic;
  avoids?: (url: URL) => boolean;
  hotSocket: HotSocket;
  /** The browser setting. */
  browser: string | null;
  allows: (url: URL) => boolean;
}

/** Captures a page in a context of its own, which is closed again, so that nothing runs between checks. */
export async function captureOwn(
  own: OwnBrowser,
  order: CaptureOrder,
  signal: AbortSignal,
): Promise<Capture> {
  let mayRetry = true;
  const attempt = () =>
    captureOnce(own, order, signal, () => (mayRetry = order.steps.length === 0)).catch(
      async (error: unknown) => {
        if (error instanceof Overdue || !(error instanceof GlanceError)) await own.closeIfHung();
        throw error;
      },
    );
  return attempt().catch((error: unknown) => {
    // A browser that died or froze while idle is only found out by using it.
    const browserFailed = !(error instanceof GlanceError) || error instanceof NotOpened;
    if (!browserFailed || !mayRetry || signal.aborted) throw error;
    return attempt();
  });
}

class NotOpened extends Overdue {}

async function captureOnce(
  own: OwnBrowser,
  order: CaptureOrder,
  signal: AbortSignal,
  onOpen: () => void,
) {
  const { url, steps, allows, avoids, traffic = new LiveLoad(url.href) } = order;
  /** Why the page was not let go where it last tried to. */
  let refusal: GlanceError | undefined;
  const refuse = (to: URL) => {
    if (!allows(to)) return notAllowed(to, url);
    // Only a step, or naming it, goes to a route that the project avoids.
    return steps.length === 0 && !avoids?.(url) && avoids?.(to)
      ? leadsToAvoided(to, url)
      : undefined;
  };
  const mayVisit = (to: URL) => !(refusal = refuse(to));
  const options = { ...order, traffic, mayVisit };

  const opening = openContext(await within({ signal }, own.get(order.browser)), options);
  const openTab = (context: BrowserContext) => openOwnTab(context, options);
  try {
    const tab = await within({ signal, ms: OPEN_LIMIT_MS }, opening.then(openTab)).catch(
      (error: unknown) => {
        throw error instanceof Overdue ? new NotOpened('The browser', OPEN_LIMIT_MS) : error;
      },
    );
    onOpen();
    order.hotSocket.learnFrom(tab.cdp);
    const hotSocket = traffic.isSealed ? undefined : order.hotSocket;
    const visiting = visit(tab, options, steps, traffic, hotSocket).finally(() => {
      if (refusal) throw refusal;
    });
    return await within({ signal }, visiting);
  } finally {
    await traffic.endView();
    opening.then((context) => context.close()).catch(() => {});
  }
}

/** The file of the saved login that the setting names. */
export async function findLogin(setting: string | null): Promise<string | undefined> {
  if (setting === null) return undefined;
  const file = expandHome(setting);
  if (changedAt(file) === undefined) throw badStorageState(file);
  return file;
}
