import type { Browser } from 'playwright-core';
import type { Size } from '../../../shared/check.ts';
import { within } from '../../system/wait.ts';

/** A filter or a nest of copies can take a browser for ever. */
const LIMIT_MS = 10_000;
/** No server has this name, and the request never leaves the browser. */
const ADDRESS = 'http://drawing.invalid/';

export interface SvgOrder {
  svg: Buffer;
  /** The size that it is laid out at, and that of the picture. */
  size: Size;
  to: Size;
}

/** A PNG of an SVG as an `<img>` shows it. There a browser runs no script and loads no other file. */
export async function drawSvg(browser: Browser, { svg, size, to }: SvgOrder, signal: AbortSignal) {
  const opening = browser.newContext({ viewport: to, offline: true, reducedMotion: 'reduce' });
  const draw = async () => {
    const page = await (await opening).newPage();
    await page.route(ADDRESS, (route) =>
      route.fulfill({ body: svg, contentType: 'image/svg+xml' }),
    );
    const scale = `scale(${to.width / size.width}, ${to.height / size.height})`;
    await page.setContent(
      `<img src="${ADDRESS}" width="${size.width}" height="${size.height}"
        style="position: fixed; inset: 0; transform: ${scale}; transform-origin: 0 0">`,
    );
    // This fails for a file that the browser will not draw.
    await page.evaluate('document.images[0].decode()');
    return page.screenshot({ omitBackground: true });
  };
  try {
    return await within({ ms: LIMIT_MS, who: 'The browser', signal }, draw());
  } finally {
    opening.then((context) => context.close()).catch(() => {});
  }
}
