import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { descendantsOf, isAlive } from '../../../../e2e/support/processes.ts';
import { scratchFolder, writeScript } from '../../../../e2e/support/scripts.ts';
import { findProgram } from '../../system/programs.ts';
import { look, never, targetsForTest, useEnv } from '../../../../e2e/support/targets/harness.ts';
import { startSite } from '../../../../e2e/support/targets/site.ts';
import { MAX_PAGES } from './index.ts';

const browserProcesses = () =>
  descendantsOf(process.pid).filter(({ command }) =>
    /--remote-debugging-pipe|--type=/.test(command),
  );

async function setUp(settings: Parameters<typeof targetsForTest>[0] = {}) {
  useEnv({});
  const site = await startSite({ '/': 'Hello' });
  const targets = targetsForTest(settings);
  return { site, targets, target: await targets.get(site.url) };
}

test('a browser that was killed is started again, and closing leaves no process', async () => {
  const { targets, target } = await setUp();
  await look(target);
  const first = browserProcesses();
  process.kill(first[0].pid, 'SIGKILL');
  expect((await look(target)).words).toEqual(['Hello']);
  const all = [...first, ...browserProcesses()];
  await targets.close();
  await expect.poll(() => all.filter(({ pid }) => isAlive(pid))).toEqual([]);
  await expect(target.capture(never)).rejects.toThrow(/shutting down/);
});

test('a page whose process crashed is opened again', async () => {
  const { target } = await setUp();
  await look(target);
  const renderers = browserProcesses().filter(({ command }) => command.includes('--type=renderer'));
  for (const { pid } of renderers) process.kill(pid, 'SIGKILL');
  expect((await look(target)).words).toEqual(['Hello']);
});

test('a frozen browser holds no caller past its signal, and is replaced', async () => {
  const { target } = await setUp();
  await look(target);
  const [frozen] = browserProcesses();
  process.kill(frozen.pid, 'SIGSTOP');
  await expect(target.capture(AbortSignal.timeout(200))).rejects.toThrow(/out of time/);
  expect((await look(target)).words).toEqual(['Hello']);
  expect(isAlive(frozen.pid)).toBe(false);
});

test('a page stuck in a loop and a silent server are each told, hold up no other page, and recover', async () => {
  const { site, targets, target } = await setUp();
  site.pages['/loop'] = '<script>for (;;);</script>';
  site.pages['/silent'] = () => {};
  const loop = await targets.get(`${site.url}loop`);
  const silent = await targets.get(`${site.url}silent`);
  await Promise.all([
    expect(look(loop)).rejects.toThrow(/page did not answer within/),
    expect(look(silent)).resolves.toMatchObject({ unreachable: 'ERR_TIMED_OUT' }),
    expect(look(target)).resolves.toMatchObject({ words: ['Hello'] }),
  ]);
  site.pages['/loop'] = site.pages['/silent'] = 'Fixed';
  for (const page of [loop, silent]) {
    expect(await look(page)).toMatchObject({ unreachable: undefined, words: ['Fixed'] });
  }
});

test('a page whose script is slow to build is waited for, and never taken for blank', async () => {
  const { site, targets } = await setUp();
  site.pages['/slow'] = '<script src="/slow.bundle" defer></script>';
  site.pages['/slow.bundle'] = (_, response) =>
    void setTimeout(() => response.end('document.body.append("Built")'), 12_000);
  site.pages['/stuck'] = '<script src="/stuck.bundle" defer></script>';
  site.pages['/stuck.bundle'] = () => {};
  const slow = await targets.get(`${site.url}slow`);
  const stuck = await targets.get(`${site.url}stuck`);
  await Promise.all([
    expect(look(slow)).resolves.toMatchObject({ words: ['Built'] }),
    expect(look(stuck)).rejects.toThrow(/still building \/stuck.bundle/),
  ]);
});

test('a page that floods the console, throws without end and polls is captured all the same', async () => {
  const { site, target } = await setUp();
  site.pages['/'] = `Busy<script>let n = 0; setInterval(() => {
    console.log('x'.repeat(10000)); fetch('/poll'); throw new Error('tick ' + n++);
  }, 20)</script>`;
  const shot = await look(target);
  expect(shot.words).toEqual(['Busy']);
  expect(shot.exceptions[0]).toBe('Error: tick 0');
  expect(shot.exceptions.length).toBeLessThanOrEqual(20);
});

test('a browser that is missing or will not start is named, until the setting is right', async () => {
  const settings = { browser: '/absent/chrome' as string | null };
  const { targets, target } = await setUp(settings);
  await expect(look(target)).rejects.toThrow('names /absent/chrome, which does not exist');
  expect((await targets.list(never)).problems).toHaveLength(1);
  settings.browser = writeScript(scratchFolder(), 'chrome', 'exit 1');
  await expect(look(target)).rejects.toThrow(/chrome did not start/);
  settings.browser = null;
  expect((await look(target)).words).toEqual(['Hello']);
});

test('a browser that hangs as it starts holds no caller, and is not left behind', async () => {
  const browser = writeScript(
    scratchFolder(),
    'chrome',
    'while :; do echo noise >&2; sleep 0.01; done',
  );
  const { targets, target } = await setUp({ browser });
  target.capture(AbortSignal.timeout(60_000)).catch(() => {});
  await expect.poll(() => browserProcesses().length).toBeGreaterThan(0);
  await expect(target.capture(AbortSignal.timeout(200))).rejects.toThrow(/out of time/);
  const [{ pid }] = browserProcesses();
  await targets.close();
  await expect.poll(() => isAlive(pid)).toBe(false);
});

test('the sandbox is tried first, and dropped only where it cannot work', async () => {
  const folder = scratchFolder();
  const browser = writeScript(
    folder,
    'chrome',
    `case "$*" in *--no-sandbox*) exec '${await findProgram('browser')}' "$@" ;; esac
    touch '${folder}/tried'; echo 'No usable sandbox!' >&2; exit 1`,
  );
  const { target } = await setUp({ browser });
  vi.spyOn(process as { getuid(): number }, 'getuid').mockReturnValueOnce(1000);
  expect((await look(target)).words).toEqual(['Hello']);
  expect(fs.existsSync(path.join(folder, 'tried'))).toBe(true);
});

test('the pool is bounded, and a page that left it opens again', async () => {
  const { site, targets, target } = await setUp();
  await look(target);
  for (let page = 0; page < MAX_PAGES; page++) await look(await targets.get(`${site.url}?${page}`));
  const open = (await targets.list(never)).targets.map(({ device_id }) => device_id);
  expect(open).toHaveLength(MAX_PAGES);
  expect(open).not.toContain(site.url);
  expect((await look(target)).words).toEqual(['Hello']);
});
