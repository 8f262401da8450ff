import { EventEmitter } from 'node:events';
import type { CDPSession } from 'playwright-core';
import { expect, onTestFinished, test, vi } from 'vitest';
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

test("another host's data is named once it is overdue, unless its answer has begun", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const cdp = new EventEmitter();
  const requests = new Requests(cdp as unknown as CDPSession, 'main');
  const event = { requestId: '1', type: 'Fetch', frameId: 'main', loaderId: 'load' };
  const request = { url: 'https://api.example/rows?key=1' };
  cdp.emit('Network.requestWillBeSent', { ...event, request, documentURL: 'http://localhost/' });
  expect(requests.giveUp()).toBeUndefined();

  vi.advanceTimersByTime(3000);
  expect(requests.giveUp()).toEqual({ what: 'https://api.example', waitedMs: 3000 });
  cdp.emit('Network.responseReceived', { ...event, response: { mimeType: 'text/plain' } });
  expect(requests.giveUp()).toBeUndefined();
});
