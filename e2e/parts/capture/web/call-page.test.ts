import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { inPage, installInPage } from '../../../../src/main/capture/web/call-page.ts';
import { findBrowser } from '../../../../src/main/capture/web/launch.ts';

const strictPage = (title: string) =>
  `data:text/html,<meta http-equiv=Content-Security-Policy content="default-src 'none'; require-trusted-types-for 'script'"><title>${title}</title>`;

test("it runs under a strict policy in each new document, and leaves no trace in a page that is not Glance's", async () => {
  const browser = await chromium.launch({ executablePath: await findBrowser(null) });
  onTestFinished(() => browser.close());
  const [own, users] = [await browser.newPage(), await browser.newPage()];
  await installInPage(own, 1000);
  const globals = () => users.evaluate(() => Reflect.ownKeys(window).map(String));

  for (const title of ['First', 'Second']) {
    await Promise.all([own.goto(strictPage(title)), users.goto(strictPage(title))]);
    const before = await globals();
    expect(await inPage(own, 'readFacts')).toMatchObject({ title });
    expect(await inPage(users, 'readFacts')).toMatchObject({ title });
    expect(await own.evaluate(() => Date.now())).toBe(1000);
    expect(await globals()).toEqual(before);
  }
});
