// `glance check --base` and `--base-url`, through the built command.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { readRecord } from '../src/main/rpc/record.ts';
import { packageRoot } from '../src/main/system/layout.ts';
import { tempFolder } from '../src/testing/folder.ts';
import { isAlive } from '../src/testing/processes.ts';
import { appFolder, spawnHeadless } from './support/app-process.ts';
import { makeRepository } from './support/repository.ts';
import { NO_DEVICES } from './support/targets/no-devices.ts';
import { answer, startSite } from './support/targets/site.ts';

/** Serves its folder and writes in it, and logs its process, its folder and each request. */
const SERVER = `
const fs = require('fs');
const log = (line) => fs.appendFileSync(process.env.LOG, [process.pid, process.cwd(), line].join('\\t') + '\\n');
log('started');
fs.writeFileSync('started.txt', String(process.pid));
require('http').createServer((request, response) => {
  log(request.method + ' ' + request.url);
  const file = request.url === '/' ? 'index.html' : request.url.slice(1);
  if (!fs.existsSync(file)) return response.writeHead(request.method === 'POST' ? 204 : 404).end();
  response.setHeader('content-type', file.endsWith('.css') ? 'text/css' : 'text/html');
  response.end(fs.readFileSync(file, 'utf8').replace('HOST', request.headers.host));
}).listen(process.argv[2]);`;

const page = (body: string) => `<!doctype html><link rel="stylesheet" href="shop.css">${body}`;
const SHOP = {
  'server.cjs': SERVER,
  'shop.css': 'body { font: 18px sans-serif }',
  'menu.css': '.menu { color: red }',
  'old.html': page('<h1>Our old offers</h1>'),
  'about.html': page('<h1>About the shop</h1><p class="story">We have sold tea since 1990.</p>'),
  'index.html': page(`<h1>Tea shop</h1><p>Served by HOST</p><a href="/empty-cart">Start again</a>
    <script>fetch('/visits', { method: 'POST' }); navigator.sendBeacon('/beacon')</script>`),
};
const START = ['--base', 'main', '--start', 'node server.cjs {port}'];

function commandIn(cwd: string) {
  const [home, temporary] = [appFolder(), tempFolder()];
  const log = path.join(tempFolder(), 'log');
  const env = { ...NO_DEVICES, GLANCE_HOME: home, TMPDIR: temporary, LOG: log };
  const program = path.join(packageRoot, 'bin/glance.cjs');
  const logged = () =>
    (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []).map((line) =>
      line.split('\t'),
    );
  return {
    home,
    logged,
    check: (...args: string[]) =>
      execa(process.execPath, [program, 'check', ...args], { cwd, env, reject: false }),
    leftovers: () => [
      ...logged().filter(([pid]) => isAlive(Number(pid))),
      ...readdirSync(temporary).filter((name) => name.startsWith('glance-base')),
      ...(existsSync(path.join(cwd, '.git/worktrees')) ? ['a worktree'] : []),
      ...(readRecord(home) ? ['the app'] : []),
    ],
  };
}

test('a fault on any page that the diff reaches fails, with a report and no harm', async () => {
  const { root, at, git, write } = makeRepository(SHOP);
  write('shop.css', `${SHOP['shop.css']}\n@media (max-width: 500px) { .story { color: white } }`);
  write('menu.css', '.menu { color: blue }');
  rmSync(at('old.html'));
  const status = git('status', '--porcelain');
  const { check, logged, leftovers } = commandIn(root);
  const report = tempFolder();

  const { exitCode, stdout, stderr } = await check(...START, '--report', report, '--json');
  expect(stderr).toContain('Looking at /about.html at 390 px');
  const { verdict, reason, views, unseen, warnings } = JSON.parse(stdout);
  expect([exitCode, verdict], reason).toEqual([1, 'BROKEN']);
  expect(views[0]).toMatchObject({ route: '/about.html', viewport: { width: 390 } });
  expect(views.slice(1).map((view) => view.verdict)).toEqual(Array(3).fill('NO_CHANGE'));
  expect(unseen).toMatchObject([{ file: 'menu.css' }]);
  expect(warnings).toContain('The diff takes away /old.html.');

  const sent = logged().filter(([, , line]) => /POST|empty-cart/.test(line));
  expect(sent.map(([, , line]) => line)).toEqual(['POST /visits', 'POST /visits']);
  expect(new Set([root, ...sent.map(([, folder]) => folder)]).size).toBe(3);
  expect(readdirSync(report)).toEqual(['report-1.png', 'report.html', 'report.md']);
  expect(readFileSync(path.join(report, 'report.md'), 'utf8')).toMatch(/^## Glance: Broken/);
  expect([leftovers(), git('status', '--porcelain')]).toEqual([[], status]);
});

test('a control that the diff kills fails, and is tried without a word to either server', async () => {
  const shop = (id: string) =>
    page(`<h1>Tea shop</h1><p>Served by HOST</p><p id="${id}" hidden>Green and black</p>
      <button onclick="document.getElementById('teas')?.toggleAttribute('hidden')">Teas</button>
      <button onclick="fetch('/orders', { method: 'POST' }) // ${id}">Order</button>`);
  const { root, write } = makeRepository({ ...SHOP, 'index.html': shop('teas') });
  write('index.html', shop('kinds'));
  const { check, logged } = commandIn(root);
  const { exitCode, stdout } = await check(...START, '--viewport', '600x400', '--json');
  const { reason, controls } = JSON.parse(stdout);
  expect(reason).toMatch(/"Teas".* now does nothing: it used to show "Green and black"/);
  expect(controls).toContainEqual(
    expect.objectContaining({ name: 'button "Order"', outcome: 'same' }),
  );
  expect(exitCode).toBe(1);
  expect(logged().flat()).not.toContain('POST /orders');
});

test('two running servers that differ only in their address show no change', async () => {
  let visits = 0;
  const api = await startSite({
    '/visits': (request, response) =>
      void response
        .writeHead(200, { 'access-control-allow-origin': request.headers.origin })
        .end(`You are visitor ${++visits}`),
  });
  const pages = () => ({
    '/logo.svg': answer('image/svg+xml', () => '<svg xmlns="http://www.w3.org/2000/svg"/>'),
    '/': `<h1>Tea shop</h1><img src="/logo.svg"><p id="port"></p><p id="visits"></p><input size="40">
      <script>
        port.append('On port ', location.port);
        document.querySelector('input').value = location.href;
        fetch('${api.url}visits', { method: 'POST' }).then(async (it) => visits.append(await it.text()));
      </script>`,
  });
  const [base, head] = [await startSite(pages()), await startSite(pages())];
  const { check, home } = commandIn(tempFolder());
  const app = spawnHeadless(home, NO_DEVICES);
  await app.listening();
  const both = ['--base-url', base.url, '--target', head.url];
  expect(await check(...both, '--viewport', '600x400')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^NO_CHANGE/),
  });
  expect(visits).toBe(1);
  // An app that was running is someone else's.
  expect(readRecord(home)?.pid).toBe(app.child.pid);

  delete (base.pages as Record<string, unknown>)['/'];
  expect(await check(...both, '--viewport', '600x400')).toMatchObject({
    exitCode: 2,
    stdout: expect.stringContaining("none of the app's pages"),
  });

  await base.stop();
  expect(await check(...both)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(`nothing answers at ${base.url}`),
  });
});

test('a server that fails is quoted, and Ctrl-C leaves nothing behind', async () => {
  const { root, write } = makeRepository(SHOP);
  write('server.cjs', 'console.error("No database here"); process.exit(3)');
  const { check, logged, leftovers } = commandIn(root);
  const report = tempFolder();
  expect(await check(...START, '--report', report)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(
      /work tree's server stopped with exit code 3[^]*No database here/,
    ),
  });
  expect(readFileSync(path.join(report, 'report.md'), 'utf8')).toContain('Not checked');
  expect(leftovers()).toEqual([]);

  write(
    'server.cjs',
    SERVER.replace('const file', 'if (request.url === "/shop.css") return;\nconst file'),
  );
  const running = check(...START);
  await expect.poll(() => logged().flat(), { timeout: 60_000 }).toContain('GET /shop.css');
  running.kill('SIGINT');
  expect((await running).exitCode).toBe(130);
  expect(leftovers()).toEqual([]);
});

test('a diff of tests and docs starts no server, and a shallow clone is told its fix', async () => {
  const { root, git, write, commit } = makeRepository(SHOP);
  git('switch', '--quiet', '--create', 'work');
  write('cart.test.js', '');
  write('docs/guide.md', '');
  commit();
  const { check, logged } = commandIn(root);
  expect(await check(...START)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('The diff changes no screen'),
  });
  expect(logged()).toEqual([]);

  const clone = tempFolder();
  git('clone', '--quiet', '--depth', '1', '--no-single-branch', `file://${root}`, clone);
  expect(await commandIn(clone).check(...START.with(1, 'origin/main'))).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('fetch-depth: 0'),
  });
});
