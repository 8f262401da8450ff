import { EventEmitter } from 'node:events';
import type { CDPSession } from 'playwright-core';
import { expect, test } from 'vitest';
import { Requests } from './requests.ts';

test.each([
  ['XHR', '/livereload/1270050/1407008', false],
  ['XHR', '/browser-sync/socket.io/?transport=polling', false],
  ['Script', '/browser-sync/browser-sync-client.js', true],
  ['Fetch', '/api/reload-prices', true],
])('a page is waited for unless it only polls for new builds: %s %s', (type, path, isWaitedFor) => {
  const cdp = new EventEmitter();
  const requests = new Requests(cdp as unknown as CDPSession, 'main');
  cdp.emit('Network.requestWillBeSent', {
    requestId: '1',
    type,
    frameId: 'main',
    request: { url: `http://localhost${path}` },
    documentURL: 'http://localhost/',
  });
  expect(requests.busy()).toBe(isWaitedFor);
});
