// The built glance command, as a person or a script uses it.
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packageRoot } from '../src/main/system/layout.ts';
import { startDisplay } from './support/display.ts';
import { makeHermesHome } from './support/hermes/home.ts';
import { NO_DEVICES } from './support/targets/no-devices.ts';
import { startSite } from './support/targets/site.ts';
import { fixture } from './support/workbench.ts';

let home;
beforeAll(async () => void (home = await makeHermesHome(NO_DEVICES)));
afterAll(() => home[Symbol.asyncDispose]());

const glanceWith =
  (env) =>
  (...args) =>
    execa(process.execPath, [path.join(packageRoot, 'bin/glance.cjs'), ...args], {
      cwd: home.root,
      env: { ...home.env, DISPLAY: '', WAYLAND_DISPLAY: '', ...env },
      extendEnv: false,
      reject: false,
    });
const glance = glanceWith({});
const json = async (...args) => JSON.parse((await glance(...args, '--json')).stdout);
const pair = (name) => [fixture(name, 'before'), fixture(name)];

test('starts a windowless app when it needs one, reports it and stops it', async () => {
  await glance('stop');
  expect(await json('status')).toMatchObject({ running: false, pid: null, host: null });
  expect((await glance('history', '--session', 'none')).stdout).toBe('There are no entries.');
  expect(await json('status')).toMatchObject({ running: true, host: 'headless' });
  expect(await json('stop')).toEqual({ stopped: true });

  const server = glance('serve');
  await expect.poll(() => json('status')).toMatchObject({ running: true, pid: server.pid });
  await glance('stop');
  expect((await server).exitCode).toBe(0);
});

test('compare exits 0 for a change and 1 for a failing verdict', async () => {
  const passed = await glance('compare', ...pair('button-removed'), '--platform', 'ios', '--json');
  expect(passed.exitCode).toBe(0);
  const check = JSON.parse(passed.stdout);
  const fields = 'check_id verdict reason changed_ratio regions changes target settled warnings';
  const images = ['before_png', 'after_png', 'compare_png'];
  expect(Object.keys(check)).toEqual(
    expect.arrayContaining([...fields.split(' '), ...images, 'layout']),
  );
  for (const image of images) expect(existsSync(check[image])).toBe(true);

  const failed = await glance('compare', ...pair('only-the-clock-moved'));
  expect(failed).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(/^NO_CHANGE/) });
});

test('baseline and check judge a page, which check reloads', async () => {
  const site = await startSite({ '/': '<h1>Total 42.00</h1>' });
  const session = ['--session', "it's; mine"];
  expect((await glance('baseline', '--target', site.url, ...session)).exitCode).toBe(0);
  expect((await glance('check', ...session)).exitCode).toBe(1);
  const refactor = await glance('check', ...session, '--expect', 'no_change', '--reason', 'tidy');
  expect(refactor.exitCode).toBe(0);
  site.pages['/'] = '<h1>Total 47.00</h1>';
  expect((await json('check', ...session)).reason).toMatch(/42\.00.* became .*47\.00/);

  const elsewhere = await glance('check', '--session', 'empty');
  expect(elsewhere).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^NO_TARGET/) });
  const { entries } = await json('history', ...session, '--verdict', 'NO_CHANGE');
  expect(entries).toHaveLength(2);
  await glance('report', ...session, '--out', 'report.html');
  expect(readFileSync(path.join(home.root, 'report.html'), 'utf8')).toContain('Total 47.00');
});

test('look lists the defects of the view that its flags name, and exits 1 if there is any', async () => {
  const pay = `<button onclick="this.after('Total: $' + NaN)">Pay now</button>`;
  const { url } = await startSite({ '/cart': `<h1>Your cart</h1>${pay}` });
  const view = ['--target', url, '--route', '/cart', '--viewport', '400x300', '--scheme', 'light'];
  expect(await glance('look', ...view)).toMatchObject({ exitCode: 0 });
  const { exitCode, stdout } = await glance('look', ...view, '--step', 'click Pay now', '--json');
  expect(exitCode).toBe(1);
  const { views, defects } = JSON.parse(stdout);
  expect(views).toMatchObject([
    { route: '/cart', viewport: { width: 400 }, steps: ['click Pay now'] },
  ]);
  expect(defects).toMatchObject([{ kind: 'junk_text', view: views[0].key, new: false }]);
});

test('measure prints a note a file, and a bad file does not stop the rest', async () => {
  const black = path.join(home.root, 'promo.mp4');
  await execa('ffmpeg', ['-f', 'lavfi', '-i', 'color=c=black:s=640x360:d=3', black]);
  copyFileSync(fixture('button-removed'), path.join(home.root, 'a \x1b[2J.PNG'));
  expect(await glance('measure', 'promo.mp4')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/^\[eyes\] promo\.mp4: 3\.0 s, 640x360.*WARNING: almost black/),
  });
  const mixed = await glance('measure', 'gone.mp4', 'a \x1b[2J.PNG');
  expect(mixed).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('gone.mp4') });
  expect(mixed.stdout).toMatch(/^\[eyes\] a .*1206x2622/);
  expect(mixed.stdout).not.toContain('\x1b');
});

test('config lists, gets and sets', async () => {
  expect(await json('config')).toMatchObject({ vision: true, retention_days: 30 });
  await glance('config', 'attach', 'off');
  await glance('config', 'set', 'retention_days', 'null');
  await glance('config', 'allowed_hosts', 'a.test,b.test');
  expect((await glance('config', 'attach')).stdout).toBe('false');
  expect(await json('config')).toMatchObject({
    retention_days: null,
    allowed_hosts: ['a.test', 'b.test'],
  });
  expect(await json('prune', '--dry-run')).toMatchObject({ dry_run: true, entries: 0 });
});

test('doctor times a test capture, and gives a fault its fix', async () => {
  const site = await startSite({ '/': '<h1>Shop</h1>' });
  const capture = async () => (await json('doctor')).findings.find(({ id }) => id === 'capture');
  await glance('config', 'target', site.url);
  expect((await capture()).shot.data_url).toMatch(/^data:image/);
  await site.stop();
  expect(await capture()).toMatchObject({ status: 'fault', fix: expect.stringContaining('Start') });
  expect((await glance('doctor')).exitCode).toBe(2);
  await glance('config', 'target', 'null');
});

test.each([
  [['frobnicate'], /no command "frobnicate"/],
  [['check', '--colour'], /Unknown option '--colour'/],
  [['check', '--expect', 'no_change'], /needs a reason/],
  [['check', '--viewport', 'phone'], /390x844/],
  [['compare', 'gone.png', 'gone.png'], /gone\.png.*no such file/],
  [['compare', 'empty.png', 'empty.png'], /empty\.png/],
  [['compare', '.', '.'], /not a regular file/],
  [['compare', 'a', 'b', '--platform', 'tv'], /ios, android, web/],
  [['config', 'visoin', 'true'], /no setting "visoin"/],
  [['config', 'retention_mb', 'lots'], /whole number/],
  [['history', '--limit', '9999'], /limit/],
  [['install', 'cursor'], /hermes/],
])('refuses %j with exit 2 and one line', async (args, message) => {
  writeFileSync(path.join(home.root, 'empty.png'), '');
  const { exitCode, stdout, stderr } = await glance(...args);
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr).not.toContain('\n');
});

test('every command has help that offers --json', async () => {
  const { stdout } = await glance('--help');
  const commands = [...stdout.split('Commands:')[1].matchAll(/^ {2}(\w+)/gm)].map(
    (line) => line[1],
  );
  expect(commands).toEqual(expect.arrayContaining(['baseline', 'check', 'look', 'stop']));
  for (const command of commands) {
    const help = await glance(command, '--help');
    expect(help).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('--json') });
  }
});

test('the demo shows five verdicts, then opens the window on them', async () => {
  await using display = await startDisplay();
  const { stdout, stderr } = await glanceWith(display.env)('demo', '--json');
  try {
    const verdicts = JSON.parse(stdout).steps.map(({ check }) => check.verdict);
    expect(verdicts).toEqual(['NO_CHANGE', 'ERROR_SCREEN', 'BLANK', 'BROKEN', 'PASS']);
    expect(stderr).toBe('');
    expect(await json('status')).toMatchObject({ running: true, host: 'window' });
  } finally {
    await glance('stop');
  }
});
