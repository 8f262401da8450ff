import { stat } from 'node:fs/promises';
import type { BrowserContext } from 'playwright-core';
import { GlanceError } from '../../../shared/errors.ts';
import type { Step } from '../../../shared/steps.ts';
import { expandHome } from '../../system/homes.ts';
import { endsWithin, Overdue, within } from '../../system/wait.ts';
import { type Capture, isLive, type Serve } from '../target.ts';
import { leadsToAction, notAllowed } from './address.ts';
import type { HotSocket } from './hot-socket.ts';
import type { OwnBrowser } from './own-browser.ts';
import { badStorageState, openContext, openOwnTab, type TabOptions } from './own-tab.ts';
import { isSafePage } from './recording/safe-link.ts';
import { visit } from './visit.ts';

/** A working browser opens a page in a fraction of a second. */
const OPEN_LIMIT_MS = 15_000;
const DETACH_LIMIT_MS = 10_000;

export interface CaptureOrder extends Omit<TabOptions, 'mayVisit'> {
  steps: Step[];
  serve?: Serve;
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
  const { url, steps, serve, allows } = order;
  /** Why the page was not let go where it last tried to. */
  let refusal: GlanceError | undefined;
  const refuse = (to: URL) => {
    if (!allows(to)) return notAllowed(to, url);
    // A harmless link may redirect to one that logs out. Only a step, or naming it, goes there.
    const acts = steps.length === 0 && isSafePage(url.pathname) && !isSafePage(to.pathname);
    return acts ? leadsToAction(to, url) : undefined;
  };
  const mayVisit = (to: URL) => !(refusal = refuse(to));
  const options = { ...order, mayVisit };

  const opening = openContext(await within({ signal }, own.get(order.browser)), options);
  const openTab = async (context: BrowserContext) => {
    await serve?.attach(context);
    return openOwnTab(context, options);
  };
  try {
    const tab = await within({ signal, ms: OPEN_LIMIT_MS }, opening.then(openTab)).catch(
      (error: unknown) => {
        throw error instanceof Overdue ? new NotOpened('The browser', OPEN_LIMIT_MS) : error;
      },
    );
    onOpen();
    order.hotSocket.learnFrom(tab.cdp);
    const hotSocket = isLive(serve) ? order.hotSocket : undefined;
    const visiting = visit(tab, options, steps, hotSocket).finally(() => {
      if (refusal) throw refusal;
    });
    const capture = await within({ signal }, visiting);
    if (serve?.detach) await endsWithin(serve.detach(tab.page.context()), DETACH_LIMIT_MS);
    return capture;
  } finally {
    opening.then((context) => context.close()).catch(() => {});
  }
}

/** The saved login that the setting names, and when it was saved. */
export async function findLogin(
  setting: string | null,
): Promise<{ file: string; savedAt: number } | undefined> {
  if (setting === null) return undefined;
  const file = expandHome(setting);
  const stats = await stat(file).catch(() => undefined);
  if (!stats?.isFile()) throw badStorageState(file);
  return { file, savedAt: stats.mtimeMs };
}
