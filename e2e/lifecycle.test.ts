import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { existsSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect, stopApp } from '../src/main/host/client.ts';
import { readRecord } from '../src/main/rpc/record.ts';
import { version } from '../src/main/system/layout.ts';
import { testClient, testHost } from './support/host.ts';
import { appFolder, spawnHeadless } from './support/app-process.ts';

async function running(dataDir = appFolder()) {
  const { child, listening } = spawnHeadless(dataDir);
  await listening();
  return { dataDir, child };
}

test('four clients that start together share one app', { timeout: 240_000 }, async () => {
  const dataDir = appFolder();
  const spawned: ChildProcess[] = [];
  const note = (message: unknown) => spawned.push((message as { process: ChildProcess }).process);
  subscribe('child_process', note);
  onTestFinished(() => void unsubscribe('child_process', note));
  const clients = await Promise.all(Array.from({ length: 4 }, () => testClient(dataDir, true)));
  const statuses = await Promise.all(clients.map((client) => client.call('status', {})));
  expect(new Set(statuses.map(({ pid }) => pid))).toEqual(new Set([readRecord(dataDir)!.pid]));
  // Those that lost may still be loading, and would take the folder as soon as it was free.
  const alive = () => spawned.filter((child) => child.exitCode === null).map(({ pid }) => pid);
  await expect.poll(alive, { timeout: 120_000 }).toEqual([statuses[0].pid]);
});

test('after kill -9 a client gets past the stale socket, to all that was acknowledged', async () => {
  const { dataDir, child } = await running();
  const client = await testClient(dataDir, true);
  await client.call('settings.set', { attach: false });
  child.kill('SIGKILL');
  await child;
  expect(readRecord(dataDir)?.pid).toBe(child.pid);
  expect(await stopApp(dataDir)).toBe(false);
  expect(await client.call('settings.get', {})).toMatchObject({ attach: false });
});

test('two profiles run side by side, and a window takes over only its own', async () => {
  const [work, home] = await Promise.all([running(), running()]);
  await (await testClient(work.dataDir)).call('settings.set', { vision: false });
  const { host } = await testHost({ dataDir: work.dataDir, host: 'window' });
  expect((await work.child).exitCode).toBe(0);
  expect(await host.call('settings.get', {})).toMatchObject({ vision: false });
  const other = await testClient(home.dataDir);
  expect(await other.call('settings.get', {})).toMatchObject({ vision: true });
});

test.for([
  ['version', { version: '0.1.0', build: undefined }],
  ['build of this version', { build: `${version}+1` }],
])('a running app of an older %s is replaced', async ([, named]) => {
  const { dataDir, child } = await running();
  const older = { ...readRecord(dataDir), ...named };
  writeFileSync(path.join(dataDir, 'app.json'), JSON.stringify(older));
  const { pid } = await (await testClient(dataDir, true)).call('status', {});
  expect(pid).not.toBe(child.pid);
  expect((await child).exitCode).toBe(0);
});

test('a start that fails tells the client why', async () => {
  const dataDir = appFolder();
  new Sqlite(path.join(dataDir, 'history.db')).exec('PRAGMA user_version = 999').close();
  await expect(connect(dataDir, { start: true })).rejects.toThrow(/newer version of Glance/);
  const { exitCode, stderr } = await spawnHeadless(dataDir).child;
  expect(exitCode).toBe(2);
  expect(readFileSync(path.join(dataDir, 'start-error.txt'), 'utf8')).toBe(`${stderr}\n`);
});

describe.runIf(process.platform !== 'win32')('with signals', () => {
  test('SIGTERM closes the app cleanly', async () => {
    const { dataDir, child } = await running();
    child.kill('SIGTERM');
    expect((await child).exitCode).toBe(0);
    const left = ['app.json', 'app.sock', 'history.db-wal'];
    expect(left.filter((name) => existsSync(path.join(dataDir, name)))).toEqual([]);
  });

  test('a frozen app is reported to a caller, and can be stopped', async () => {
    const { dataDir, child } = await running();
    child.kill('SIGSTOP');
    await expect((await testClient(dataDir)).call('status', {})).rejects.toThrow(/not answering/);
    expect(await stopApp(dataDir)).toBe(true);
    expect((await child).signal).toBe('SIGKILL');
  });
});

test.runIf(process.platform === 'linux')('the app holds no TCP or UDP socket', async () => {
  const { child } = await running();
  const descriptors = `/proc/${child.pid}/fd`;
  const sockets = readdirSync(descriptors).flatMap(
    (name) =>
      /^socket:\[(\d+)/.exec(quietly(() => readlinkSync(`${descriptors}/${name}`)))?.[1] ?? [],
  );
  const inodes = ['tcp', 'tcp6', 'udp', 'udp6']
    .flatMap((table) => quietly(() => readFileSync(`/proc/net/${table}`, 'utf8')).split('\n'))
    .map((row) => row.trim().split(/\s+/)[9]);
  expect(sockets.length).toBeGreaterThan(0);
  expect(sockets.filter((inode) => inodes.includes(inode))).toEqual([]);
});

test.runIf(process.platform === 'linux')("the app holds none of its starter's keys", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('OPENAI_API_KEY', 'made up');
  vi.stubEnv('ANDROID_HOME', '/absent/sdk');
  const { pid } = await (await testClient(appFolder(), true)).call('status', {});
  const environment = readFileSync(`/proc/${pid}/environ`, 'utf8');
  expect(environment).toContain('ANDROID_HOME=/absent/sdk');
  expect(environment).not.toContain('made up');
});

/** For what may vanish between being listed and being read. */
function quietly(read: () => string): string {
  try {
    return read();
  } catch {
    return '';
  }
}
