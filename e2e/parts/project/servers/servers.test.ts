import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, realpathSync, symlinkSync } from 'node:fs';
import os from 'node:os';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { isAtWork } from '../../../../src/main/project/servers/at-work.ts';
import { findServers } from '../../../../src/main/project/servers/index.ts';
import { listWithLsof, runningWithLsof } from '../../../../src/main/project/servers/lsof.ts';
import { pagePorts, roleOf } from '../../../../src/main/project/servers/programs.ts';
import { makeFolder, packageUsing } from '../../../../src/testing/folder.ts';
import { startViteApp } from '../../../support/targets/vite-app.ts';

const hasIpv6 = Object.values(os.networkInterfaces())
  .flat()
  .some((each) => each?.address === '::1');
const never = new AbortController().signal;
const serving = (type: string) => `
  const server = require('http').createServer((_, response) => {
    require('fs').writeFileSync(__filename + '.asked', '');
    response.writeHead(200, { 'content-type': '${type}' }).end('{}');
  }).listen(0, '127.0.0.1', () => console.log(server.address().port));`;
const [PAGE, API] = [serving('text/html'), serving('application/json')];

/** Runs a script in a folder, and gives the URL at which it listens. */
async function start(cwd: string, ...args: string[]) {
  const [program, ...rest] = args[0]!.endsWith('/node') ? args : [process.execPath, ...args];
  const child = spawn(program!, rest, { cwd, stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void child.kill());
  const [port] = await once(child.stdout, 'data');
  return `http://localhost:${parseInt(port)}/`;
}
const urlsIn = (root: string, list?: typeof listWithLsof) =>
  expect.poll(async () => (await findServers(root, never, list)).map(({ url }) => url));

describe.skipIf(process.platform === 'win32')('running servers', () => {
  test('finds a real Vite server, under its base', async () => {
    const app = await startViteApp({ 'vite.config.js': `export default { base: '/shop/' };` });
    onTestFinished(() => app.close());
    await expect
      .poll(() => findServers(app.dir, never))
      .toEqual([{ url: `${app.url}shop/`, folder: app.dir, api: false }]);
    await app.stop();
    expect(await findServers(app.dir, never)).toEqual([]);
  });

  test('puts pages before an API, and leaves out the debugger of either', async () => {
    const { root, at } = makeFolder({ 'api/main.js': API, 'web/main.js': PAGE });
    const api = await start(at('api'), '--inspect=0', 'main.js');
    await urlsIn(root).toEqual([api]);
    const web = await start(at('web'), 'main.js');
    await urlsIn(root).toEqual([web, api]);
  });

  test('finds the server of a folder that was typed in another case, as a Mac allows', async () => {
    const { at } = makeFolder({ 'Shop/main.js': PAGE });
    const url = await start(at('Shop'), 'main.js');
    // There only the system's own call gives the disk's case.
    const { native } = realpathSync;
    const asOnMac = vi.spyOn(realpathSync, 'native');
    asOnMac.mockImplementation((file) => native(String(file).replace(/shop$/, 'Shop')));
    onTestFinished(() => asOnMac.mockRestore());
    await urlsIn(at('shop')).toEqual([url]);
  });

  test.runIf(hasIpv6)('finds a server that listens on IPv6 alone', async () => {
    const { root } = makeFolder({ 'main.js': PAGE.replace('127.0.0.1', '::1') });
    await urlsIn(root).toEqual([await start(root, 'main.js')]);
  });

  test('sends nothing to a tool that merely runs in the project', async () => {
    const scripts = ['node_modules/some-agent/cli.js', 'oauth-login.js'];
    const { root, at } = makeFolder(Object.fromEntries(scripts.map((name) => [name, PAGE])));
    for (const script of scripts) await start(root, script, 'fix', 'vite');
    expect(await findServers(root, never)).toEqual([]);
    expect(scripts.filter((script) => existsSync(at(`${script}.asked`)))).toEqual([]);
  });

  test("in a monorepo, takes the app's own, then the top's, and no sibling's or worktree's", async () => {
    const { root, at } = makeFolder({
      '.git/HEAD': '',
      'main.js': PAGE,
      'apps/shop/package.json': packageUsing('vite'),
      'apps/shop/main.js': PAGE,
      'apps/admin/package.json': packageUsing('vite'),
      'apps/admin/main.js': PAGE,
      'apps/shop/.trees/fix/.git': 'gitdir: ../../../../.git/worktrees/fix',
      'apps/shop/.trees/fix/main.js': PAGE,
    });
    const [top, shop, fix] = await Promise.all([
      start(root, 'main.js'),
      start(at('apps/shop'), 'main.js'),
      start(at('apps/shop/.trees/fix'), 'main.js'),
      start(at('apps/admin'), 'main.js'),
      start(root, 'main.js', 'apps/admin'),
    ]);
    await urlsIn(at('apps/shop')).toEqual([shop, top]);
    await urlsIn(at('apps/shop/.trees/fix')).toEqual([fix]);
  });

  test.runIf(['/usr/sbin/lsof', '/usr/bin/lsof'].some(existsSync))(
    'finds the same through lsof, with spaces and an accent in every path',
    async () => {
      const { at } = makeFolder({
        'my café/.git/HEAD': '',
        'my café/shop/package.json': packageUsing('vite'),
        'my café/node_modules/vite/bin/vite.js': PAGE,
        'Application Support/fnm/.keep': '',
      });
      const node = at('Application Support/fnm/node');
      symlinkSync(process.execPath, node);
      const url = await start(
        at('my café/shop'),
        node,
        at('my café/node_modules/vite/bin/vite.js'),
      );
      await urlsIn(at('my café/shop'), listWithLsof).toEqual([url]);
    },
  );
});

test.runIf(['/usr/sbin/lsof', '/usr/bin/lsof'].some(existsSync))(
  'ps and lsof tell the folder in which a program computes',
  async () => {
    const { at } = makeFolder({ 'busy/.keep': '', 'idle/.keep': '' });
    const child = spawn('sh', ['-c', 'i=0; while [ $i -lt 50000000 ]; do i=$((i+1)); done'], {
      cwd: at('busy'),
    });
    onTestFinished(() => void child.kill());
    expect(await isAtWork(at('busy'), never, runningWithLsof)).toBe(true);
    expect(await isAtWork(at('idle'), never, runningWithLsof)).toBe(false);
  },
);

test('finds nothing where the folder is gone or the system does not answer', async () => {
  const { root, at } = makeFolder();
  expect(await findServers(at('gone'), never)).toEqual([]);
  expect(await findServers(root, never, () => Promise.reject(new Error('no')))).toEqual([]);
});

const listener = (command: string, rest = {}) => ({
  ...{ pid: 1, cwd: '/app', address: '::', port: 3000, shadowed: false, parentCommand: [] },
  command: command.split(' '),
  ...rest,
});

test.each([
  ['node /app/node_modules/.bin/vite --host', 'front-end'],
  ['node /app/node_modules/.pnpm/astro@5/node_modules/astro/astro.js dev', 'front-end'],
  ['node /app/node_modules/.bin/../vite/bin/vite.js', 'front-end'],
  ['next-server (v16.5.3)', 'front-end'],
  ['ng serve (shop)', 'front-end'],
  ['/usr/bin/python3.12 -u -m http.server 8000', 'web server'],
  ['/app/.venv/bin/python /app/.venv/bin/flask run', 'web server'],
  ['python manage.py runserver', 'web server'],
  ['puma 6.4.2 (tcp://localhost:3000) [shop]', 'web server'],
  ['php8.3 -S 127.0.0.1:8000 server.php', 'web server'],
  ['/tmp/go-build123/b001/exe/main', 'own program'],
  ['node /app/node_modules/.bin/storybook dev', 'catalogue'],
  ['node /app/node_modules/vitest/vitest.mjs', undefined],
  ['python -m debugpy --listen 5679 app.py', undefined],
  ['postgres -D data', undefined],
  ['/opt/chrome/chrome --remote-debugging-port=9333', undefined],
  ['claude start vite', undefined],
  ['nc -l 3000', undefined],
])('%s is a %s', (command, role) => {
  expect(roleOf(listener(command), '/app')).toBe(role);
});

test("a Python project's own command is its program, and other installed ones are not", () => {
  const { root } = makeFolder({ 'pyproject.toml': '[project.scripts]\nshop = "shop.cli:main"' });
  const roleOfCommand = (name: string) =>
    roleOf(listener(`/venv/bin/python /venv/bin/${name} run`, { cwd: root }), root);
  expect(['shop', 'jupyter'].map(roleOfCommand)).toEqual(['own program', undefined]);
});

test("leaves out a server's ports for debuggers and workers", () => {
  const kept = (command: string, ports: number[], parentCommand: string[] = []) =>
    pagePorts(ports.map((port) => listener(command, { port, parentCommand }))).map((l) => l.port);
  expect(kept('node --inspect=127.0.0.1:7000 app.js', [7000, 9229, 3000, 41000])).toEqual([3000]);
  expect(kept('next-server', [41000, 42000], ['next', 'dev', '-p', '42000'])).toEqual([42000]);
});
