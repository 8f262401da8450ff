import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, test } from 'vitest';
import { startSite } from './support/targets/site.ts';
import { packageRoot } from '../src/main/system/layout.ts';
import { type Bridge, entryUrl, ORIGIN } from '../src/shared/desktop.ts';
import { drawPage } from './support/window/scenes.ts';
import { expect, type GlanceWindow, openWindow } from './support/window/index.ts';

declare const glance: Bridge;

let opened: GlanceWindow;
let page: GlanceWindow['page'];

beforeAll(async () => {
  opened = await openWindow();
  ({ page } = opened);
});
afterAll(() => opened?.close());

const loads = (url: string) =>
  page.evaluate(
    (src) =>
      Object.assign(new Image(), { src })
        .decode()
        .then(
          () => true,
          () => false,
        ),
    url,
  );

const callFromPage = (method: string, request: unknown) =>
  page.evaluate(([name, body]) => glance.call(name as never, body as never), [method, request]);

test('the page is sandboxed and isolated, and has the bridge and nothing of Node', async () => {
  const preferences = await opened.app.evaluate(({ webContents }) => {
    const [contents] = webContents.getAllWebContents();
    return (contents as unknown as { getLastWebPreferences(): object }).getLastWebPreferences();
  });
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webviewTag: false,
    webSecurity: true,
  });
  expect(await page.evaluate(() => Object.keys(glance))).toEqual(['call', 'subscribe', 'pathOf']);
  expect(
    await page.evaluate(() => ['require', 'process', 'Buffer'].filter((name) => name in window)),
  ).toEqual([]);
});

test('its policy refuses markup, scripts and styles made from text', async () => {
  await expect(page.evaluate(() => (document.body.innerHTML = '<b>text</b>'))).rejects.toThrow(
    'TrustedHTML',
  );
  await expect(page.evaluate(() => setTimeout('document.title = "ran"'))).rejects.toThrow(
    'TrustedScript',
  );
  await page.evaluate(() =>
    document.head.append(
      Object.assign(document.createElement('style'), {
        textContent: 'nav { display: none !important }',
      }),
    ),
  );
  await expect(page.getByRole('navigation')).toBeVisible();
});

test('it reaches no server, opens no window and is granted no permission', async () => {
  const site = await startSite({ '/': 'Hello' });
  await expect(page.evaluate((url) => fetch(url, { mode: 'no-cors' }), site.url)).rejects.toThrow();
  expect(await loads(site.url)).toBe(false);
  expect(await page.evaluate((url) => window.open(url) === null, site.url)).toBe(true);
  // Beneath the page's policy, the session itself lets nothing through.
  await expect(
    opened.app.evaluate(({ session }, url) => session.defaultSession.fetch(url), site.url),
  ).rejects.toThrow('ERR_BLOCKED_BY_CLIENT');
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
  expect(site.requests).toEqual([]);
});

test('it is shown the files of recorded entries, and no others', async () => {
  const before = await drawPage(path.join(opened.env.HOME, 'before.png'));
  const { check_id, after_png } = await opened.call('compare', { before, after: before });
  expect(await loads(entryUrl(check_id, 'after'))).toBe(true);
  for (const url of [
    pathToFileURL(after_png!).href,
    `${ORIGIN}${after_png}`,
    entryUrl(before, 'after'),
    entryUrl(check_id, 'source'),
  ]) {
    expect(await loads(url), url).toBe(false);
  }
});

test("it can call only the user's methods, with valid requests", async () => {
  await expect(callFromPage('settings.get', {})).resolves.toMatchObject({ vision: true });
  for (const method of ['agent.reply', 'history.report', 'constructor']) {
    await expect(callFromPage(method, {})).rejects.toThrow('no such method');
  }
  await expect(callFromPage('file.reveal', { id: 'any', file: 'other' })).rejects.toThrow('file:');
  await expect(callFromPage('profiles.open', { home: opened.env.HOME })).rejects.toThrow(
    'no Hermes profile',
  );
});

test('a call from any other page is refused', async () => {
  const answer = await opened.app.evaluate(
    async ({ BrowserWindow }, { preload, url }) => {
      const other = new BrowserWindow({ show: false, webPreferences: { preload } });
      await other.loadURL(url);
      return other.webContents
        .executeJavaScript('glance.call("settings.get", {}).catch((error) => error.message)')
        .finally(() => other.destroy());
    },
    { preload: path.join(packageRoot, 'out', 'preload', 'index.cjs'), url: page.url() },
  );
  expect(answer).toBe('Only the window may call Glance.');
});

test('it cannot navigate', async () => {
  const site = await startSite({ '/': 'Hello' });
  const outcome = await opened.app.evaluate(({ BrowserWindow }, url) => {
    // A destroyed window's contents linger in getAllWebContents().
    const contents = BrowserWindow.getAllWindows()[0].webContents;
    void contents.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
    return new Promise((resolve) =>
      contents.once('will-frame-navigate', (event) =>
        resolve([event.defaultPrevented, contents.getURL()]),
      ),
    );
  }, site.url);
  expect(outcome).toEqual([true, `${ORIGIN}/index.html`]);
  expect(site.requests).toEqual([]);
  // Playwright's locators would wait for ever for the navigation that was refused.
  await page.reload();
  await expect(page.getByRole('navigation')).toBeVisible();
});
