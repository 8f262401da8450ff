import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { OVERLAYS, pictureOf } from '../../e2e/support/screens/overlays.ts';
import { openStudio, screenOf } from '../../e2e/support/screens/studio.ts';
import { inspect } from '../../src/main/judge/health/index.ts';

/** An overlay fades in, and Next.js fetches its source afterwards. */
const LOOKS = 10;

/** Screenshots of real dev servers' overlays, judged from pixels alone. */
export default async function scoreOverlays(): Promise<boolean> {
  const studio = await openStudio();
  let caught = 0;
  try {
    const page = await (await studio.browser()).newPage({ viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(120_000);
    for (const { name, start, selector, says } of OVERLAYS) {
      const server = await start();
      try {
        await page.goto(server.url);
        await page.locator(selector).waitFor();
        const png = await screenshotThat(says, page);
        if (png) caught++;
        else console.log(`  MISS ${name}`);
        if (png && process.env.GLANCE_EVAL_RECORD) await writeFile(pictureOf(name), png);
      } finally {
        await server.close();
      }
    }
  } finally {
    await studio.close();
  }
  console.log(`overlays: ${caught}/${OVERLAYS.length}`);
  return caught === OVERLAYS.length;
}

async function screenshotThat(says: RegExp, page: Page): Promise<Buffer | undefined> {
  for (let look = 0; look < LOOKS; look++) {
    await sleep(1000);
    const png = await page.screenshot({ animations: 'disabled' });
    const { problem } = await inspect(await screenOf(png), { thorough: false });
    if (says.test(problem?.reason ?? '')) return png;
  }
  return undefined;
}
