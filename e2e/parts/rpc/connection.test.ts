import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Events } from '../../../src/main/events.ts';
import { connect } from '../../../src/main/host/client.ts';
import { Connection } from '../../../src/main/rpc/connection.ts';
import { listen } from '../../../src/main/rpc/listener.ts';
import { readRecord } from '../../../src/main/rpc/record.ts';
import { contract, MAX_MESSAGE_BYTES } from '../../../src/shared/contract/index.ts';
import { tempFolder } from '../../../src/testing/folder.ts';
import { rawClient, request, testClient, testHost } from '../../support/host.ts';

/** Listens in the place of an app. */
async function standIn(accept: (socket: net.Socket) => void, record = {}) {
  const dataDir = tempFolder();
  const listener = await listen(dataDir, accept);
  onTestFinished(() => listener.close());
  const found = { pid: process.pid, socket: listener.address, token: 'secret', version: '99.0.0' };
  writeFileSync(path.join(dataDir, 'app.json'), JSON.stringify({ ...found, ...record }));
  return dataDir;
}

test.each([
  ['{"jsonrpc":', -32700, /not JSON/],
  [Buffer.from([0x22, 0xff, 0x22]), -32700, /UTF-8/],
  ['[]', -32600, /one JSON object/],
  ['{"id":1,"method":"status"}', -32600, /jsonrpc/],
  [request('status', {}, { id: {} }), -32600, /id/],
  [request('constructor'), -32601, /no method "constructor"/],
  [request('history.list', { limit: 'ten' }), -32602, /limit/],
  [request('history.get', ['a']), -32602, /params/],
  [request('settings.set', { visoin: true }), -32602, /visoin/],
  [request('agent.reply', { caller: { session: 1 } }), -32602, /caller\.session/],
  [request('history.get', { id: 'nothing' }), -32000, /no entry "nothing"/],
])('%s is refused with code %i, and the connection serves on', async (line, code, message) => {
  const raw = await rawClient((await testHost()).dataDir);
  expect((await raw.ask(line)).error).toEqual({ code, message: expect.stringMatching(message) });
  expect(await raw.ask(`\n\ufeff${request('storage.usage')}\r`)).toHaveProperty(
    'result.entries',
    0,
  );
});

test('a request by HTTP gets the bare result, or 400 and the cause', async () => {
  const socketPath = readRecord((await testHost()).dataDir)!.socket;
  async function post(method: string, body: string, headers = {}) {
    const sent = http.request({ socketPath, method: 'POST', path: `/${method}`, headers });
    const [response] = await once(sent.end(body), 'response');
    return `${response.statusCode} ${await text(response)}`;
  }
  expect(await post('storage.usage', '{}')).toMatch(/^200 \{"entries":0,/);
  expect(await post('history.list', '{"limit":"ten"}')).toMatch(/^400 .*limit/);
  expect(await post('history.list', '{"limit":')).toMatch(/^400 .*not JSON/);
  const huge = { 'content-length': MAX_MESSAGE_BYTES + 1 };
  expect(await post('history.list', '{}', huge)).toMatch(/^400 .*8 MB/);
});

test('the window is held to the same contract as the socket', async () => {
  const { host } = await testHost();
  await expect(host.call('history.list', { limit: 0 })).rejects.toThrow(/limit/);
});

test('an unexpected fault and an answer that breaks the contract are logged', async () => {
  const handlers = {
    demo: () => Promise.reject(new TypeError('oops')),
    targets: () => ({}) as never,
  };
  const { dataDir, logged } = await testHost({ handlers });
  const raw = await rawClient(dataDir);
  expect(await raw.ask(request('demo'))).toHaveProperty('error.code', -32603);
  await raw.ask(request('targets'));
  expect(logged).toEqual(['demo failed', expect.stringMatching(/breaks the contract: targets/)]);
});

test('no parameters make a history method fail unexpectedly', async () => {
  const raw = await rawClient((await testHost()).dataDir);
  const methods = Object.keys(contract).filter((name) =>
    /^(history\.(?!report)|review|ignore|settings|storage)/.test(name),
  );
  const key = fc.constantFrom(
    'id',
    'cursor',
    'search',
    'project',
    'region',
    'retention_mb',
    'limit',
  );
  const value = fc.oneof(fc.jsonValue(), fc.string({ unit: 'binary' }), fc.integer());
  const params = fc.oneof(fc.dictionary(key, value, { maxKeys: 2 }), value);
  const property = fc.asyncProperty(fc.constantFrom(...methods), params, async (method, given) => {
    const { error } = await raw.ask(request(method, given));
    expect([undefined, -32602, -32000]).toContain(error?.code);
  });
  await fc.assert(property, { seed: 7, numRuns: 500 });
});

test('a message over 8 MB is refused before it ends, and one of 8 MB is served', async () => {
  const { dataDir } = await testHost();
  const raw = await rawClient(dataDir);
  raw.socket.write(' '.repeat(MAX_MESSAGE_BYTES + 1));
  expect((await raw.next()).error).toEqual({
    code: -32600,
    message: expect.stringMatching('8 MB'),
  });
  const largest = request('storage.usage').padEnd(MAX_MESSAGE_BYTES);
  expect(await raw.ask(`the rest\n${largest}`)).toHaveProperty('result');
  const id = 'x'.repeat(MAX_MESSAGE_BYTES);
  await expect((await testClient(dataDir)).call('history.get', { id })).rejects.toThrow('8 MB');
});

test('requests run side by side, and are answered after the client stops writing', async () => {
  const slow = Promise.withResolvers<{ targets: [] }>();
  const { dataDir } = await testHost({ handlers: { targets: () => slow.promise } });
  const raw = await rawClient(dataDir);
  const notification = request('settings.set', { vision: false }, { id: undefined });
  raw.socket.end(
    [request('targets'), notification, request('settings.get', {}, { id: 2 })].join('\n'),
  );
  expect(await raw.next()).toMatchObject({ id: 2, result: { vision: false } });
  slow.resolve({ targets: [] });
  expect(await raw.next()).toMatchObject({ id: 1, result: { targets: [] } });
});

test('a subscriber that stops reading is dropped', async () => {
  const { dataDir, host } = await testHost();
  const socket = net.connect({ path: readRecord(dataDir)!.socket });
  socket.write(`${request('subscribe')}\n`);
  await once(socket, 'data');
  const id = 'x'.repeat(MAX_MESSAGE_BYTES);
  for (let n = 0; n < 6; n++) host.events.emit({ type: 'entry.changed', id });
  await once(socket.resume(), 'close');
  expect(socket.bytesRead).toBeLessThan(6 * MAX_MESSAGE_BYTES);
});

test('where a token is required, nothing runs without it', async () => {
  const ran: string[] = [];
  const dispatch = async (method: string) => ({ ran: ran.push(method) });
  const service = { token: 'secret', events: new Events(), dispatch };
  const raw = await rawClient(await standIn((socket) => new Connection(socket, service)));
  for (const line of [
    request('stop'),
    request('subscribe'),
    request('status', {}, { token: 'x' }),
  ]) {
    expect((await raw.ask(line)).error.message).toMatch(/token/);
  }
  await raw.ask(request('status', {}, { token: 'secret' }));
  expect(ran).toEqual(['status']);
});

test.each([
  ['talks nonsense', 'hello\n', /makes no sense/],
  ['answers another request', '{"id":77,"result":{}}\n', /makes no sense/],
  ['dies mid-answer', '{"id":1,"res', /stopped before it answered/],
])('a client says so when the app %s', async (_, answer, message) => {
  const dataDir = await standIn((socket) => socket.once('data', () => socket.end(answer)));
  await expect((await testClient(dataDir)).call('status', {})).rejects.toThrow(message);
});

test('a newer app of another protocol is named, and left running', async () => {
  const dataDir = await standIn((socket) => socket.resume(), { protocol: 99 });
  await expect(connect(dataDir, { start: true })).rejects.toThrow(/99\.0\.0 is running/);
});

test.for([
  ['JSON-RPC', `${request('targets')}\n`],
  ['HTTP', 'POST /targets HTTP/1.1\r\nHost: app\r\nContent-Length: 2\r\n\r\n{}'],
])('a client that hangs up cancels its request, in %s', async ([, text]) => {
  const begun = Promise.withResolvers<AbortSignal>();
  const targets = (_params, signal) => (begun.resolve(signal), once(signal, 'abort') as never);
  const { socket } = await rawClient((await testHost({ handlers: { targets } })).dataDir);
  socket.write(text);
  const signal = await begun.promise;
  socket.destroy();
  await expect.poll(() => signal.aborted).toBe(true);
});

test('a client that only stops writing cancels nothing', async () => {
  const targets = (_params, signal) => sleep(50, { targets: [] }, { signal });
  const { socket, next } = await rawClient((await testHost({ handlers: { targets } })).dataDir);
  socket.end(request('targets'));
  expect((await next()).result).toEqual({ targets: [] });
});
