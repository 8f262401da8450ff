import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { isAllowed } from '../../../../src/main/capture/web/address.ts';
import { Logins } from '../../../../src/main/project/logins.ts';
import { findProgram } from '../../../../src/main/system/programs.ts';
import { DEFAULT_SETTINGS } from '../../../../src/shared/settings.ts';
import { tempFolder } from '../../../../src/testing/folder.ts';
import { sizeOf } from '../../../../src/testing/pixels.ts';
import { writeScript } from '../../../../src/testing/scripts.ts';
import { freePort } from '../../../support/free-port.ts';
import { look, never, targetsForTest, useEnv } from '../../../support/targets/harness.ts';
import { startSite } from '../../../support/targets/site.ts';
import { startViteApp } from '../../../support/targets/vite-app.ts';

/** Reaches the test's own server, under a name that Glance does not take for this machine. */
const FOREIGN_HOST = '[::ffff:7f00:1]';

beforeEach(() => useEnv({}));

describe('what an agent may name', () => {
  test.each([
    ['http://localhost:5173/cart', true],
    ['https://shop.localhost', true],
    ['http://127.1:3000', true],
    ['http://[::1]:3000', true],
    ['http://staging.test:8080', true],
    ['http://localhost.shop.test', false],
    ['http://127.0.0.1.shop.test', false],
    ['http://localhost@shop.test', false],
    ['http://a.staging.test', false],
    ['file://localhost/page.html', false],
  ])('%s: %s', (url, allowed) => {
    expect(isAllowed(new URL(url), ['Staging.test'])).toBe(allowed);
  });

  test.each(['', 'my phone', 'ftp://localhost/', 'http://', '--help'])(
    '"%s" is refused',
    async (id) => {
      await expect(targetsForTest().get(id)).rejects.toThrow(/is not a (URL|web address)/);
    },
  );

  test('a device cannot be named where its tools are missing', async () => {
    await expect(targetsForTest().get('emulator-5554')).rejects.toThrow(
      /adb was not found; install/,
    );
  });

  test('a file opens only for the user', async () => {
    const file = path.join(tempFolder(), 'page.html');
    fs.writeFileSync(file, 'Hello');
    const targets = targetsForTest();
    const url = pathToFileURL(file).href;
    await expect(targets.get(url)).rejects.toThrow(/only the user can name it/);
    expect((await look(await targets.get(url, { trusted: true }))).words).toEqual(['Hello']);
  });

  test('another host is never asked, by name, redirect or script, until the user allows it', async () => {
    const other = await startSite({ '/': 'Elsewhere' });
    const away = `http://${FOREIGN_HOST}:${other.port}/`;
    const site = await startSite({
      '/': (_, response) => response.writeHead(302, { location: '/hop' }).end(),
      '/hop': (_, response) => response.writeHead(302, { location: away }).end(),
      '/script': `<script>location = '${away}'</script>`,
    });
    const settings = { allowed_hosts: [] as string[] };
    const targets = targetsForTest(settings);
    await expect(targets.get(away)).rejects.toThrow(/allowed_hosts/);
    for (const url of [site.url, `${site.url}script`]) {
      await expect(look(await targets.get(url))).rejects.toThrow(/leads to .* allowed_hosts/);
    }
    expect(other.requests).toEqual([]);

    expect((await look(await targets.get(site.url, { trusted: true }))).words).toEqual([
      'Elsewhere',
    ]);
    const target = await targets.get(site.url);
    await expect(target.capture(never)).rejects.toThrow(/allowed_hosts/);
    settings.allowed_hosts = [FOREIGN_HOST];
    expect((await look(target)).words).toEqual(['Elsewhere']);
  });
});

test('the browser calls no server of its own accord', async () => {
  const calls: string[] = [];
  const proxy = net.createServer((socket) => {
    socket
      .on('error', () => {})
      .once('data', (request) => {
        calls.push(String(request).split('\r')[0]);
        socket.destroy();
      });
  });
  const port = await freePort();
  onTestFinished(() => void proxy.close());
  proxy.listen(port, '127.0.0.1');
  const script = `exec '${await findProgram('browser')}' --proxy-server=127.0.0.1:${port} "$@"`;
  const targets = targetsForTest({ browser: writeScript(tempFolder(), 'chrome', script) });
  const site = await startSite({
    '/': '<form><input name="email"><input name="city"><input type="password"></form>',
  });
  await look(await targets.get(site.url));
  await look(await targets.get(site.url), { editedAt: Date.now() });
  expect(calls).toEqual([]);
});

describe('pages behind a login', () => {
  test('a storage state logs in, and a bad one is named', async () => {
    const site = await startSite({
      '/': (request, response) => response.end(request.headers.cookie),
    });
    const file = path.join(tempFolder(), 'login.json');
    const targets = targetsForTest();
    const logins = new Logins(tempFolder(), () => ({ ...DEFAULT_SETTINGS, storage_state: file }));
    const show = async () =>
      look(await targets.get(site.url, { login: logins.of({ root: '/', top: '/' }) }));
    await expect(show()).rejects.toThrow(/login.json, which is no saved storage state/);
    fs.writeFileSync(file, 'nonsense');
    await expect(show()).rejects.toThrow(/login.json, which is no saved storage state/);
    for (const value of ['ada', 'grace']) {
      const cookies = [{ name: 'user', value, domain: '127.0.0.1', path: '/' }];
      fs.writeFileSync(file, JSON.stringify({ cookies, origins: [] }));
      expect((await show()).words).toEqual([`user=${value}`]);
    }
  });

  test('the credentials of a URL log in at any route, and are told to nobody', async () => {
    const site = await startSite({
      '/cart': ({ headers: { authorization } }, response) =>
        authorization === `Basic ${btoa('ada:s3 cret')}`
          ? response.end('Welcome')
          : response.writeHead(401, { 'www-authenticate': 'Basic' }).end(),
    });
    const targets = targetsForTest();
    const { info } = await targets.get(site.url.replace('//', '//ada:s3%20cret@'));
    expect(info.device_id).toBe(site.url);
    const seen = await look(await targets.get(`${info.device_id}cart`));
    expect(seen).toMatchObject({ words: ['Welcome'], url: `${site.url}cart` });
    await expect(targets.get('ftp://ada:s3cret@localhost/')).rejects.toThrow('"ftp://localhost/"');
  });

  test("the user's own tab follows edits, and is never reloaded, resized or closed", async () => {
    const app = await startViteApp();
    onTestFinished(() => app.close());
    const port = await freePort();
    const theirs = await chromium.launchPersistentContext(tempFolder(), {
      executablePath: await findProgram('browser'),
      args: [
        `--remote-debugging-port=${port}`,
        '--force-device-scale-factor=2',
        '--window-size=900,700',
      ],
      viewport: null,
    });
    onTestFinished(() => theirs.close());
    const [tab] = theirs.pages();
    await tab.goto(`${app.url}?user=ada`);
    await tab.getByText('Checkout').waitFor();
    const size = await tab.evaluate(() => {
      document.body.append('Unsaved draft');
      document.body.style.height = '3000px';
      document.body.animate({ outlineOffset: '1px' }, { duration: 500, iterations: Infinity });
      document.body.insertAdjacentHTML(
        'beforeend',
        '<div class="tsqd-open-btn-container" style="height: 9px"></div>',
      );
      addEventListener('resize', () => (document.title = 'Resized'));
      return { width: innerWidth * 2, height: innerHeight * 2 };
    });

    const targets = targetsForTest({ cdp_url: `http://127.0.0.1:${port}` });
    const target = await targets.get(app.url);
    const before = await look(target);
    expect(sizeOf(before.bytes)).toEqual(size);
    expect(before.status).toBe(200);
    expect(before.badges).toHaveLength(1);
    const heading = (await tab.getByText('Checkout').boundingBox())!;
    expect(before.text[0].box.x).toBeCloseTo(heading.x * 2, -1);
    const editedAt = app.replace('src/App.tsx', '42.00', '47.00');
    await tab.getByText('47.00').waitFor();
    expect((await look(target, { editedAt })).words).toEqual([
      'Checkout',
      'Total 47.00',
      'Place order',
      'Unsaved draft',
    ]);
    expect((await look(await targets.get(`${app.url}other`))).words).not.toContain('Unsaved draft');
    for (const view of [
      { steps: ['click Place order'] },
      { scheme: 'dark' as const },
      { viewport: { width: 390, height: 844 } },
    ]) {
      expect((await look(await targets.get(app.url, view))).words).not.toContain('Unsaved draft');
    }
    expect((await look(await targets.get(app.url, { scheme: 'light' }))).words).toContain(
      'Unsaved draft',
    );
    await targets.close();

    expect(theirs.pages()).toEqual([tab]);
    expect(await tab.title()).toBe('Shop');
    expect(await tab.getByText('Unsaved draft').count()).toBe(1);
    expect(await tab.evaluate(() => document.getAnimations()[0].playState)).toBe('running');
  });

  test('a browser that is not there to attach to is named', async () => {
    const site = await startSite({ '/': 'Hello' });
    const targets = targetsForTest({ cdp_url: `${site.url}no-browser` });
    await expect(look(await targets.get(site.url))).rejects.toThrow(/No browser answers at/);
  });
});
