import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect, stopApp } from '../../../src/main/host/client.ts';
import { closeWhenIdle } from '../../../src/main/host/headless.ts';
import { readRecord } from '../../../src/main/rpc/record.ts';
import { tempFolder } from '../../../src/testing/folder.ts';
import { filesUnder } from '../../../src/testing/store.ts';
import { rawClient, request, testClient, testHost } from '../../support/host.ts';

const region = { x: 0, y: 0, w: 1, h: 1 };

/** A `targets` method that runs until the test lets it end. */
function slowMethod() {
  const [begun, ended] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const targets = async () => {
    begun.resolve();
    await ended.promise;
    return { targets: [] };
  };
  return { handlers: { targets }, begun: begun.promise, end: ended.resolve };
}

test('one host owns a data folder, and a window yields to no one', async () => {
  const { dataDir, host } = await testHost({ host: 'window' });
  expect((await testHost({ dataDir })).host).toBeUndefined();
  expect((await testHost({ dataDir, host: 'window' })).host).toBeUndefined();
  await host.close();
  expect((await testHost({ dataDir })).host).toBeDefined();
});

test('a window gives way to a newer build, and an older build takes over from none', async () => {
  const { dataDir, host } = await testHost({ host: 'window' });
  const pose = (build: string) =>
    writeFileSync(
      path.join(dataDir, 'app.json'),
      JSON.stringify({ ...readRecord(dataDir), build }),
    );
  pose('0.0.1+1');
  expect((await testHost({ dataDir })).host).toBeDefined();
  await host.closed;

  pose('99.0.0+1');
  await expect(testHost({ dataDir, host: 'window' })).rejects.toThrow('A newer Glance is running');
  const { token } = readRecord(dataDir)!;
  await (await testClient(dataDir, true)).call('settings.get', {});
  expect(readRecord(dataDir)!.token).toBe(token);
});

test('a window takes over without losing or repeating a request', async () => {
  const slow = slowMethod();
  const { dataDir, host } = await testHost({ handlers: slow.handlers });
  const clients = await Promise.all([1, 2, 3, 4].map(() => testClient(dataDir)));
  const running = clients[0].call('targets', {});
  await slow.begun;
  const acknowledged: string[] = [];
  let sending = true;
  const senders = [...clients, ...clients].map(async (client) => {
    while (sending)
      acknowledged.push((await client.call('ignore.add', { project: '/p', region })).id);
  });
  const more = async () => {
    const target = acknowledged.length + 40;
    await expect.poll(() => acknowledged.length).toBeGreaterThan(target);
  };

  const takeover = testHost({ dataDir, host: 'window' });
  await more();
  expect(readRecord(dataDir)?.host).toBe('headless');
  slow.end();
  const { host: window } = await takeover;
  await host.closed;
  await more();
  sending = false;
  await Promise.all(senders);

  expect(await running).toEqual({ targets: [] });
  const { regions } = await window.call('ignore.list', {});
  expect(regions.map(({ id }) => id).sort()).toEqual(acknowledged.sort());
});

test('a subscription follows the app to its next host', async () => {
  const { dataDir } = await testHost();
  const client = await testClient(dataDir);
  const heard: string[] = [];
  await client.subscribe(({ type }) => heard.push(type));
  await client.call('settings.set', { vision: false });
  await testHost({ dataDir, host: 'window' });
  await client.call('settings.set', { vision: true });
  expect(heard).toEqual(['settings', 'settings']);
});

test('stopping cuts a request short, and says that nothing else was run', async () => {
  const slow = slowMethod();
  const { dataDir } = await testHost({ handlers: slow.handlers });
  const raw = await rawClient(dataDir);
  const answer = raw.ask(request('targets'));
  await slow.begun;
  expect(await stopApp(dataDir)).toBe(true);
  expect(await answer).toMatchObject({ id: 1, error: { code: -32000 } });
  expect(await raw.next()).toMatchObject({ id: null, error: { code: -32001 } });
  expect(await stopApp(dataDir)).toBe(false);
  expect(await connect(dataDir, { start: false })).toBeUndefined();
});

test('a request that a live app never answers has a deadline', async () => {
  const slow = slowMethod();
  const client = await testClient((await testHost({ handlers: slow.handlers })).dataDir);
  onTestFinished(() => slow.end());
  const stuck = client.call('targets', {});
  await slow.begun;
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 301_000);
  onTestFinished(() => clock.mockRestore());
  await expect(stuck).rejects.toThrow('did not answer targets within 300 s');
  expect(await client.call('settings.get', {})).toHaveProperty('vision');
});

test("an agent's request waits only a little past the agent's own deadline", async () => {
  const handlers = { 'agent.verify': () => new Promise<never>(() => {}) };
  const { dataDir } = await testHost({ handlers });
  const caller = { session: 's', cwd: dataDir, hermes_home: dataDir, deadline: Date.now() };
  const verify = (await testClient(dataDir)).call('agent.verify', { caller });
  await expect(verify).rejects.toThrow('did not answer agent.verify within 2 s');
});

test('work keeps an idle-exiting host alive, and a quiet connection does not', async () => {
  const slow = slowMethod();
  const { dataDir, host } = await testHost({ handlers: slow.handlers });
  const running = (await testClient(dataDir)).call('targets', {});
  await slow.begun;
  closeWhenIdle(host, 20);
  const background = Promise.withResolvers<void>();
  // Longer than a host that had begun to close would go on accepting.
  await sleep(1800);
  void host.events.during({ kind: 'measure', subject: '', session: '' }, () => background.promise);
  slow.end();
  await running;
  await sleep(1800);
  expect(await host.call('storage.usage', {})).toEqual({ entries: 0, bytes: 0 });
  background.resolve();
  await host.closed;
});

test('the folder, the socket and every file belong to the user alone', async () => {
  const dataDir = path.join(tempFolder(), 'data');
  mkdirSync(dataDir, 0o755);
  await testHost({ dataDir });
  const paths = [dataDir, readRecord(dataDir)!.socket, ...filesUnder(dataDir)];
  expect(paths.length).toBeGreaterThan(5);
  if (process.platform === 'win32') return;
  expect(paths.filter((file) => statSync(file).mode & 0o077)).toEqual([]);
});

test.each([
  ['spaces and other scripts', 'my données 数据 #?%'],
  ['a path too long for a socket', 'deep'.repeat(40)],
])('a data folder with %s works, and its socket is cleared away', async (_, name) => {
  const { dataDir, host } = await testHost({ dataDir: path.join(tempFolder(), name) });
  const { socket } = readRecord(dataDir)!;
  expect(await (await testClient(dataDir)).call('history.projects', {})).toEqual({ projects: [] });
  await host.close();
  expect(existsSync(socket)).toBe(false);
  expect(existsSync(path.dirname(socket))).toBe(path.dirname(socket) === dataDir);
});

test('junk in the place of the socket, the lock and the record is no obstacle', async () => {
  const dataDir = tempFolder();
  for (const name of ['app.sock', 'app.lock', 'app.json', 'start-error.txt']) {
    writeFileSync(path.join(dataDir, name), 'junk'.repeat(500));
  }
  expect(await connect(dataDir, { start: false })).toBeUndefined();
  await testHost({ dataDir });
  expect(await (await testClient(dataDir)).call('settings.get', {})).toHaveProperty('vision');
  expect(existsSync(path.join(dataDir, 'start-error.txt'))).toBe(false);
});

test('a host restores its deleted socket, and closes when its folder is deleted', async () => {
  const { dataDir, host } = await testHost();
  rmSync(readRecord(dataDir)!.socket);
  rmSync(path.join(dataDir, 'app.json'));
  await expect.poll(() => readRecord(dataDir)).toBeDefined();
  expect(await (await testClient(dataDir)).call('settings.get', {})).toHaveProperty('vision');
  rmSync(dataDir, { recursive: true });
  await host.closed;
  expect(existsSync(dataDir)).toBe(false);
});

test('a start that fails leaves its reason, and the folder free', async () => {
  const dataDir = tempFolder();
  writeFileSync(path.join(dataDir, 'scratch'), '');
  await expect(testHost({ dataDir })).rejects.toThrow(/a file is in the place of a folder/);
  expect(readFileSync(path.join(dataDir, 'start-error.txt'), 'utf8')).toMatch(/cannot write/);
  rmSync(path.join(dataDir, 'scratch'));
  expect((await testHost({ dataDir })).host).toBeDefined();
});
