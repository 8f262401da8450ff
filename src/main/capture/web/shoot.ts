import type { CDPSession, Page } from 'playwright-core';
import type { Size } from '../../../shared/check.ts';
import { GlanceError } from '../../../shared/errors.ts';
import type { Box } from '../../../shared/signals.ts';
import { plain } from '../../../shared/text.ts';
import { isDown } from '../loopback.ts';
import { pngSize } from '../png.ts';
import type { Capture } from '../target.ts';
import { inPage } from './call-page.ts';
import { BADGES, ISSUE_COUNTERS, OVERLAYS } from './overlays.ts';
import { readTree } from './read-tree.ts';
import { coveringSecrets, readOtherOrigins, withoutShownSecrets } from './shown-secrets.ts';
import type { Tab } from './tab.ts';

const ONLY_PIXELS =
  'An iframe from another origin was compared by its pixels, and not searched for defects.';

export const toolsOn = (page: Page, hideBadges = false) =>
  inPage(page, 'readTools', {
    overlays: OVERLAYS,
    counters: ISSUE_COUNTERS,
    badges: BADGES,
    hideBadges,
  });

/** How to shoot Glance's own page. `unsteady` is relative to the viewport. */
interface WholePage {
  clip: Box;
  cut?: string;
  unsteady: Box[];
  heldMs?: number;
}

/** A picture of a page, with all that is known of it. Without `whole`, of its window as it stands. */
export async function shoot(tab: Tab, whole?: WholePage): Promise<Capture> {
  const { page, cdp, activity, requests } = tab;
  const [{ scroll, scale, viewport, ...facts }, tools, dead] = await Promise.all([
    inPage(page, 'readFacts'),
    toolsOn(page, whole !== undefined),
    serverDied(page),
  ]);
  const clip = whole?.clip ?? { ...scroll, w: viewport.width, h: viewport.height };
  const area = { ...clip, x: clip.x - scroll.x, y: clip.y - scroll.y };
  const { tree, text, secrets } = withoutShownSecrets(await readTree(page, { area, scale }));
  if (whole) await inPage(page, 'markFolds');
  const others = await readOtherOrigins(tab);
  const hasOthers = others.length > 0 || tab.hasUnreadFrame;
  const bytes = await coveringSecrets([{ where: page, secrets }, ...others], () =>
    screenshot(cdp, whole?.clip),
  );

  const { owedScript } = requests;
  if (owedScript?.overdue && text.length === 0) {
    throw new GlanceError(
      `The dev server is still building ${plain(owedScript.path)}, so there is nothing to see yet.`,
    );
  }
  const frame = pngSize(bytes);
  const place = (boxes: Box[]) =>
    boxes.map((box) => toFrame(box, area, scale, frame)).filter(({ w, h }) => w > 0 && h > 0);
  const reported = reportOf(tab);
  if (tools.complaining) {
    const { exceptions, consoleErrors } = reported;
    const issues = consoleErrors.length + exceptions.length > 0 ? consoleErrors : ['an issue'];
    exceptions.push(...issues.map((issue) => `${tools.complaining} reports: ${issue}`));
  }
  return {
    bytes,
    tree,
    page: {
      ...reported,
      status: facts.isBrokenOff ? 500 : (activity.status ?? facts.status),
      unreachable: activity.failure ?? (dead ? 'ERR_CONNECTION_REFUSED' : undefined),
      overlay: tools.overlay,
      text,
      viewport,
      title: facts.title,
      openTags: activity.openTags,
      hasDarkTheme: facts.hasDarkTheme,
      keepsTheme: facts.keepsTheme,
      links: facts.links,
      arrivals: facts.arrivals,
      badges: place(tools.badges),
      unsteady: place(whole?.unsteady ?? []),
      cut: [whole?.cut, hasOthers && ONLY_PIXELS].filter(Boolean).join(' ') || undefined,
      heldMs: whole?.heldMs,
      hasUnreadFrame: tab.hasUnreadFrame || undefined,
    },
  };
}

/** What is known of a page without asking it. */
export const reportOf = ({ page, activity }: Tab) => ({
  url: page.url().startsWith('chrome-error:') ? undefined : page.url(),
  status: activity.status,
  exceptions: activity.exceptions,
  consoleErrors: [...activity.consoleErrors],
  failedRequests: [...activity.failedRequests.values()],
  unanswered: [...activity.unanswered],
  loaded: [...activity.loaded],
});

export async function screenshot(cdp: CDPSession, clip?: Box): Promise<Buffer> {
  const { data } = await cdp.send('Page.captureScreenshot', {
    optimizeForSpeed: true,
    clip: clip && { x: clip.x, y: clip.y, width: clip.w, height: clip.h, scale: 1 },
  });
  return Buffer.from(data, 'base64');
}

/** A page goes on showing its content after its server has gone. */
async function serverDied(page: Page): Promise<boolean> {
  const url = URL.parse(page.url());
  return url ? isDown(url) : false;
}

function toFrame(box: Box, area: Box, scale: number, frame: Size): Box {
  const x = Math.max(0, Math.floor((box.x - area.x) * scale));
  const y = Math.max(0, Math.floor((box.y - area.y) * scale));
  const right = Math.min(frame.width, Math.ceil((box.x + box.w - area.x) * scale));
  const bottom = Math.min(frame.height, Math.ceil((box.y + box.h - area.y) * scale));
  return { x, y, w: right - x, h: bottom - y };
}
