import { symlinkSync } from 'node:fs';
import http from 'node:http';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { makeFolder, packageUsing } from '../../testing/folder.ts';
import { plainHomeOf } from './plain-site.ts';
import { findProject } from './project.ts';
import { FolderServers } from './servers/folder-servers.ts';

function homeOf(files: Record<string, string | object>, edited = Object.keys(files)[0]!) {
  const { at } = makeFolder({ '.git/HEAD': '', ...files });
  return plainHomeOf(findProject(at(`${edited}/..`), at()), [at(edited)]);
}

test.each([
  [{ 'index.html': '<script>const a = `{{ b }} <%`;</script>' }, '/'],
  [{ 'site/index.html': '<script src="vue.js"></script>{{ count }}' }, '/'],
  [{ 'tide table.html': '' }, '/tide%20table.html'],
  [{ 'index.html': '', 'package.json': packageUsing('vite') }, undefined],
  [{ 'index.html': '<script type="module" src="/src/main.ts"></script>' }, undefined],
  [{ 'index.html': '<h1>{{ title }}</h1>' }, undefined],
  [{ 'index.html': '', '_config.yml': '' }, undefined],
  [{ 'index.html': '', 'cart.php': '' }, undefined],
  [{ 'templates/index.html': '' }, undefined],
  [{ 'front/index.html': '', 'app.py': 'app = Flask(__name__)' }, undefined],
])('the page to serve of %j is %s', (files, home) => expect(homeOf(files)).toBe(home));

function startServers() {
  const servers = new FolderServers();
  onTestFinished(() => servers.close());
  return servers;
}

test("serves a folder's own pages, to its own address only", async () => {
  const { at } = makeFolder({
    'outside.html': '',
    ...{ 'site/docs/index.html': 'Docs', 'site/.hidden/a.json': '', 'site/key.pem': '' },
  });
  symlinkSync(at('outside.html'), at('site/out.html'));
  symlinkSync(at('site/.hidden/a.json'), at('site/a.json'));
  const origin = await startServers().serve(at('site'));
  const statusOf = (path: string, options = {}) =>
    new Promise((resolve) =>
      http.get(origin, { path, ...options }, (response) => resolve(response.resume().statusCode)),
    );

  const docs = await fetch(`${origin}/docs`);
  expect([await docs.text(), docs.headers.get('cache-control')]).toEqual(['Docs', 'no-store']);
  const kept = ['/', '/.hidden/a.json', '/a.json', '/key.pem', '/out.html', '/..%2foutside.html'];
  for (const path of [...kept, '/%00', '/%']) expect(await statusOf(path), path).toBe(404);
  expect(await statusOf('/docs/', { headers: { host: 'shop.invalid' } })).toBe(403);
  expect(await statusOf('/docs/', { method: 'POST' })).toBe(405);
});

test.runIf(process.getuid?.() === 0)("gives another user's process nothing", async () => {
  const origin = await startServers().serve(makeFolder({ 'index.html': 'Mine' }).root);
  const get = `process.setuid(+process.argv[1]); fetch('${origin}').then((it) => it.text()).then(console.log)`;
  const as = async (uid: number) => (await execa(process.execPath, ['-e', get, `${uid}`])).stdout;
  expect(await Promise.all([as(0), as(65534)])).toEqual(['Mine', 'Forbidden']);
});

test('takes another port if its own is taken, and ends when it is closed', async () => {
  const { root } = makeFolder({ 'index.html': '' });
  const [first, second] = [startServers(), startServers()];
  const origin = await first.serve(root);
  expect(await second.serve(root)).not.toBe(origin);
  first.close();
  await expect(fetch(origin)).rejects.toThrow();
});
