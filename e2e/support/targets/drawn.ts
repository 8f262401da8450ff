import { type Browser, chromium, type Page } from 'playwright-core';
import sharp from 'sharp';
import { afterAll, beforeAll } from 'vitest';
import { findBrowser } from '../../../src/main/capture/web/launch.ts';
import { readTree } from '../../../src/main/capture/web/read-tree.ts';
import type { Screen } from '../../../src/main/judge/types.ts';
import type { PageSignals } from '../../../src/shared/signals.ts';
import type { Tree } from '../../../src/shared/tree.ts';

const VIEWPORT = { width: 480, height: 320 };
const BASE = '<!doctype html><style>body { margin: 16px; font: 16px/1.4 sans-serif }</style>';

/** Draws markup in one small page that a file's tests share, which costs far less than a target. */
export function useDrawing() {
  let [browser, page]: [Browser?, Page?] = [];
  beforeAll(async () => {
    const executablePath = await findBrowser(null);
    browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
    page = await browser.newPage({ viewport: VIEWPORT });
    await page.route('http://*.test/**', (route) => route.fulfill({ contentType: 'text/html' }));
  });
  afterAll(() => browser?.close());

  /** The screen that shows `html`, which gets a plain font and margin unless it has a doctype. */
  return async function draw(
    html: string,
    options: { signals?: Partial<PageSignals>; maxElements?: number; url?: string } = {},
  ): Promise<Screen & { tree: Tree }> {
    const { url } = options;
    if (page!.url() !== (url ?? 'about:blank')) await page!.goto(url ?? 'about:blank');
    await page!.setContent(html.startsWith('<!doctype') ? html : BASE + html);
    const area = { x: 0, y: 0, w: VIEWPORT.width, h: VIEWPORT.height };
    const { tree, text } = await readTree(page!, { area, scale: 1 }, options.maxElements);
    const png = await page!.screenshot({ caret: 'initial' });
    return {
      pixels: { ...VIEWPORT, data: await sharp(png).ensureAlpha().raw().toBuffer() },
      signals: { page: { exceptions: [], text, url, ...options.signals } },
      tree: JSON.parse(tree),
      lossy: false,
      read: async () => [],
    };
  };
}
