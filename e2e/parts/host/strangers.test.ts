// An app.json may lead to a process or an app that is not this folder's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { connect, stopApp } from '../../../src/main/host/client.ts';
import { holdsFolder } from '../../../src/main/host/holder.ts';
import { readRecord } from '../../../src/main/rpc/record.ts';
import { version } from '../../../src/main/system/layout.ts';
import { tempFolder } from '../../../src/testing/folder.ts';
import { isAlive } from '../../../src/testing/processes.ts';
import { testClient, testHost } from '../../support/host.ts';

test('a frozen app in a container costs no process outside that has its pid', async () => {
  const dataDir = tempFolder();
  const bystander = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
  onTestFinished(() => void bystander.stdin.end());
  const socket = path.join(dataDir, 'app.sock');
  const silent = net.createServer((client) => client.resume()).listen(socket);
  onTestFinished(() => void silent.close());
  await once(silent, 'listening');
  const record = { pid: bystander.pid, socket, token: 't', version, protocol: 1, host: 'headless' };
  writeFileSync(path.join(dataDir, 'app.json'), JSON.stringify(record));
  writeFileSync(path.join(dataDir, 'app.lock'), '');

  await expect(stopApp(dataDir)).rejects.toThrow(/is not answering.*container/);
  expect(isAlive(bystander.pid!)).toBe(true);
});

test('a process holds the folder only while it is its host', async () => {
  const { dataDir, host } = await testHost();
  expect(await holdsFolder(process.pid, dataDir)).toBe(true);
  expect(await holdsFolder(process.ppid, dataDir)).toBe(false);
  await host.close();
  expect(await holdsFolder(process.pid, dataDir)).toBe(false);
});

test.for([
  ['its socket in its folder', 'data', {}],
  ['its socket elsewhere', 'deep'.repeat(40), {}],
  ['a record that names no folder', 'data', { data_dir: undefined }],
] as const)('a cloned profile leaves alone an original with %s', async ([, name, changes]) => {
  const { dataDir } = await testHost({ dataDir: path.join(tempFolder(), name) });
  const clone = tempFolder();
  const record = readRecord(dataDir)!;
  writeFileSync(path.join(clone, 'app.json'), JSON.stringify({ ...record, ...changes }));

  expect(await connect(clone, { start: false })).toBeUndefined();
  expect(await stopApp(clone)).toBe(false);
  await testHost({ dataDir: clone, host: 'window' });
  await (await testClient(clone)).call('settings.set', { vision: false });
  expect(existsSync(record.socket)).toBe(true);
  expect(await (await testClient(dataDir)).call('settings.get', {})).toHaveProperty('vision', true);
});

test('a link to the data folder leads to its app', async () => {
  const { dataDir } = await testHost();
  const link = path.join(tempFolder(), 'link');
  symlinkSync(dataDir, link, 'junction');
  expect(await (await testClient(link)).call('settings.get', {})).toHaveProperty('vision');
});
