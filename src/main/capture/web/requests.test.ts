// The browser's events are played by hand, since no test may ask another host.
import { EventEmitter } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Requests } from './requests.ts';

test("another host's data is named once it is overdue, unless its answer has begun", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const cdp = new EventEmitter();
  const requests = new Requests(cdp as never, 'main');
  const event = { requestId: '1', type: 'Fetch', frameId: 'main', loaderId: 'load' };
  const request = { url: 'https://api.example/rows?key=1' };
  cdp.emit('Network.requestWillBeSent', { ...event, request, documentURL: 'http://localhost/' });
  expect(requests.giveUp()).toBeUndefined();

  vi.advanceTimersByTime(3000);
  expect(requests.giveUp()).toEqual({ what: 'https://api.example', waitedMs: 3000 });
  cdp.emit('Network.responseReceived', { ...event, response: { mimeType: 'text/plain' } });
  expect(requests.giveUp()).toBeUndefined();
});
