import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findProgram } from '../../../../src/main/system/programs.ts';
import { tempFolder } from '../../../../src/testing/folder.ts';
import { descendantsOf, isAlive } from '../../../../src/testing/processes.ts';
import { writeScript } from '../../../../src/testing/scripts.ts';
import { look, never, targetsForTest, useEnv } from '../../../support/targets/harness.ts';
import { startSite } from '../../../support/targets/site.ts';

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
  await expect(look(target)).rejects.toThrow(/shutting down/);
});

test('a page whose process crashes is opened again, but its steps are not taken again', async () => {
  const { site, targets, target } = await setUp();
  const crash = () => {
    const renderers = browserProcesses().filter(({ command }) =>
      command.includes('--type=renderer'),
    );
    for (const { pid } of renderers) process.kill(pid, 'SIGKILL');
  };
  site.pages['/'] = `<script>fetch('/crash')</script>`;
  site.pages['/crash'] = () => {
    site.pages['/'] = 'Hello';
    crash();
  };
  expect((await look(target)).words).toEqual(['Hello']);

  site.pages['/pay'] = `<button onclick="fetch('/charge')">Pay</button>`;
  site.pages['/charge'] = crash;
  const paying = await targets.get(`${site.url}pay`, { steps: ['click Pay'] });
  await expect(look(paying)).rejects.toThrow(/browser failed to show/);
  await expect(paying.capture(never)).rejects.toThrow(/steps .* have not been taken/);
  expect(site.requests.filter((path) => path === '/charge')).toHaveLength(1);
});

test('a frozen browser holds no caller past its signal, and is replaced', async () => {
  const { target } = await setUp();
  await look(target);
  // The browser itself, below any script that started it.
  const frozen = browserProcesses().findLast(({ command }) => !command.includes('--type='));
  process.kill(frozen.pid, 'SIGSTOP');
  await expect(target.refresh({}, AbortSignal.timeout(200))).rejects.toThrow(
    /not captured in time/,
  );
  expect((await look(target)).words).toEqual(['Hello']);
  await expect.poll(() => isAlive(frozen.pid)).toBe(false);
});

test('a page stuck in a loop and a silent server are each told, hold up no other page, and recover', async () => {
  const { site, targets, target } = await setUp();
  site.pages['/loop'] = '<script>for (;;);</script>';
  site.pages['/silent'] = () => {};
  const loop = await targets.get(`${site.url}loop`);
  site.pages['/press'] = '<button onclick="(async () => { for (;;) await 0 })()">Go</button>';
  const pressed = await targets.get(`${site.url}press`, { steps: ['click Go'] });
  const silent = await targets.get(`${site.url}silent`);
  await Promise.all([
    expect(look(loop)).resolves.toMatchObject({ hung: true, status: 200 }),
    expect(look(pressed)).resolves.toMatchObject({ hung: true }),
    expect(look(silent)).resolves.toMatchObject({ unreachable: 'ERR_TIMED_OUT' }),
    expect(look(target)).resolves.toMatchObject({ words: ['Hello'] }),
  ]);
  site.pages['/loop'] = site.pages['/silent'] = 'Fixed';
  for (const page of [loop, silent]) {
    const fixed = await look(page);
    expect([fixed.unreachable, fixed.hung, fixed.words]).toEqual([undefined, undefined, ['Fixed']]);
  }
});

test('a page that gets no CPU for longer than a loop may run is not called hung', async () => {
  const { site, target } = await setUp();
  site.pages['/'] = `Hello<script>fetch('/starve')</script>`;
  site.pages['/starve'] = (_, response) => {
    const renderers = browserProcesses().filter(({ command }) =>
      command.includes('--type=renderer'),
    );
    for (const { pid } of renderers) process.kill(pid, 'SIGSTOP');
    setTimeout(
      () => renderers.forEach(({ pid }) => isAlive(pid) && process.kill(pid, 'SIGCONT')),
      5000,
    );
    response.end();
  };
  const seen = await look(target);
  expect([seen.hung, seen.words]).toEqual([undefined, ['Hello']]);
});

/** Gives a function that moves this process's clock on, until the test ends. */
function skippableClock() {
  const realNow = Date.now;
  let skipped = 0;
  const now = vi.spyOn(Date, 'now').mockImplementation(() => realNow() + skipped);
  onTestFinished(() => now.mockRestore());
  return (ms: number) => (skipped += ms);
}

test('a page whose script is slow to build is waited for, and never taken for blank', async () => {
  const { site, target } = await setUp();
  const skip = skippableClock();
  site.pages['/'] = '<script src="/app.bundle" defer></script>';
  site.pages['/app.bundle'] = (_, response) => {
    setTimeout(() => skip(30_000), 1000);
    setTimeout(() => response.end('document.body.append("Built")'), 2000);
  };
  expect((await look(target)).words).toEqual(['Built']);

  let skipping: NodeJS.Timeout;
  site.pages['/app.bundle'] = () => (skipping = setInterval(() => skip(10_000), 100));
  onTestFinished(() => clearInterval(skipping));
  await expect(look(target)).rejects.toThrow(/still building \/app.bundle/);
});

test('slow data is waited for, and a request that is never answered is named and then spared', async () => {
  const { site, target } = await setUp();
  const skip = skippableClock();
  site.pages['/'] = `Rows<script>
    fetch('/rows').then((answer) => answer.text()).then((text) => document.body.append(text))
  </script>`;
  site.pages['/rows'] = (_, response) => {
    setTimeout(() => skip(10_000), 300);
    setTimeout(() => response.end(' arrived'), 1500);
  };
  expect((await look(target)).words.join('')).toMatch(/arrived/);

  site.pages['/rows'] = () => void setTimeout(() => skip(21_000), 300);
  expect((await look(target)).cut).toMatch('The server had not answered /rows after 20 s');
  expect((await look(target)).cut).toBeUndefined();
});

test('a page that floods the console, throws without end and polls is captured all the same', async () => {
  const { site, target } = await setUp();
  site.pages['/'] = `Busy<script>let n = 0; setInterval(() => {
    console.log('x'.repeat(10000)); fetch('/poll'); throw new Error('tick ' + n++);
  }, 100)</script>`;
  const shot = await look(target);
  expect(shot.words).toEqual(['Busy']);
  expect(shot.exceptions[0]).toBe('Error: tick 0');
  expect(shot.exceptions.length).toBeLessThanOrEqual(200);
});

test('a browser that is missing or will not start is named, until the setting is right', async () => {
  const settings = { browser: '/absent/chrome' as string | null };
  const { targets, target } = await setUp(settings);
  await expect(look(target)).rejects.toThrow('names /absent/chrome, which does not exist');
  expect((await targets.list(never)).problems).toHaveLength(1);
  settings.browser = writeScript(tempFolder(), 'chrome', 'exit 1');
  await expect(look(target)).rejects.toThrow(/chrome did not start/);
  settings.browser = null;
  expect((await look(target)).words).toEqual(['Hello']);
});

test('a browser that hangs as it starts holds no caller, and is not left behind', async () => {
  const browser = writeScript(
    tempFolder(),
    'chrome',
    'while :; do echo noise >&2; sleep 0.01; done',
  );
  const { targets, target } = await setUp({ browser });
  target.capture(AbortSignal.timeout(60_000)).catch(() => {});
  await expect.poll(() => browserProcesses().length).toBeGreaterThan(0);
  await expect(target.capture(AbortSignal.timeout(200))).rejects.toThrow(/not captured in time/);
  const [{ pid }] = browserProcesses();
  await targets.close();
  await expect.poll(() => isAlive(pid)).toBe(false);
});

test('the sandbox is tried first, and dropped only where it cannot work', async () => {
  const folder = tempFolder();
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

test('no page runs between captures', async () => {
  const { site, target } = await setUp();
  let connected = 0;
  site.pages['/'] = `Hello<script>new EventSource('/alive')</script>`;
  site.pages['/alive'] = (_, response) => {
    connected++;
    response.on('close', () => connected--).writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(':\n\n');
  };
  await look(target);
  expect(site.requests).toContain('/alive');
  await expect.poll(() => connected).toBe(0);
});
