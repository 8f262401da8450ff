import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeFolder } from '../../testing/folder.ts';
import { testStore } from '../../testing/store.ts';

test.for<[object, string]>([
  [{ browser: '/absent/chrome' }, '"/absent/chrome" does not exist'],
  [{ browser: 'chromium' }, 'is not a full path'],
  [{ storage_state: '~/absent/login.json' }, 'does not exist'],
  [{ cdp_url: '9333' }, 'such as http://localhost:9333, not "9333"'],
  [{ cdp_url: '127.0.0.1:9333' }, 'such as http://127.0.0.1:9333,'],
  [{ cdp_url: 'yes' }, 'such as http://localhost:9222,'],
  [
    { allowed_hosts: ['one.test', 'https://two.test/'] },
    'such as two.test, not "https://two.test/"',
  ],
  [{ allowed_hosts: ['two.test:8080/shop'] }, 'such as two.test:8080,'],
  [{ allowed_hosts: ['bücher.test'] }, 'such as xn--bcher-kva.test,'],
  [{ allowed_hosts: ['*.two.test'] }, 'whole host names'],
])('%j is refused with the right form, and nothing is changed', ([changes, said]) => {
  const { settings } = testStore().store;
  const before = settings.get();
  expect(() => settings.set({ vision: false, ...changes })).toThrow(said);
  expect(settings.get()).toEqual(before);
});

test('for a Mac app it names the program inside', () => {
  const { at } = makeFolder({ 'Google Chrome.app/Contents/MacOS/Google Chrome': '' });
  expect(() => testStore().store.settings.set({ browser: at('Google Chrome.app') })).toThrow(
    `try ${at('Google Chrome.app/Contents/MacOS/Google Chrome')}.`,
  );
});

test('what can work is taken, and a file that goes later blocks no other setting', () => {
  const { settings } = testStore().store;
  const browser = makeFolder({ chrome: '' }).at('chrome');
  const allowed_hosts = ['Shop.test', 'shop.test:8080', '192.0.2.1', '[2001:db8::1]:3000'];
  for (const cdp_url of ['http://localhost:9222', 'ws://[::1]:9222/devtools/browser/1', 'chrome']) {
    expect(settings.set({ browser, allowed_hosts, cdp_url })).toMatchObject({ cdp_url });
  }
  rmSync(browser);
  expect(settings.set({ vision: false })).toMatchObject({ vision: false, browser, allowed_hosts });
});
