// What a check does while a server restarts or a tool builds the edit, and when that fails.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { STILL_BUILDING } from '../src/main/check/sentences.ts';
import { packageUsing } from '../src/testing/folder.ts';
import { page, startWebProject } from './support/web-project.ts';

test('a restart that falls in the middle of a check is no fault', async () => {
  const { site, agent, serve } = await startWebProject({});
  const mended = page('Basket');
  await serve('/', mended, 'views.py');
  site.pages['/'] = ({ socket }) => {
    site.pages['/'] = mended;
    socket.destroy();
  };
  expect((await agent.check()).verdict).toBe('PASS');
});

test('a restart that never comes up is a fault, and a server that was only stopped is not', async () => {
  const { site, agent, serve } = await startWebProject({});
  await serve('/', page('Basket'));
  await site.stop();
  await agent.after('terminal', { command: 'pkill vite' }, { output: '' });
  expect(await agent.verify()).toBeUndefined();
  await agent.after('terminal', { command: 'pkill vite; npm run dev &' }, { output: '' });
  expect(await agent.verify()).toMatch(/glance_check/);
  expect(await agent.verify()).toMatch(/ERROR_SCREEN/);
});

/** A project whose watcher takes 5 s to build the edit that has just been made. */
async function editWhileWatched(waits: object) {
  const { site, project, agent } = await startWebProject({}, {}, {}, waits);
  const build = `console.log('go');
    while (!fs.existsSync('site.scss') && process.uptime() < 120);
    for (const end = Date.now() + 5000; Date.now() < end; );
    console.log('built')`;
  const watcher = spawn(process.execPath, ['-e', build], { cwd: project.root });
  onTestFinished(() => void watcher.kill());
  await once(watcher.stdout, 'data');
  watcher.stdout.once('data', () => (site.pages['/'] = page('Home', '<hr>')));
  await agent.edit('site.scss', 'h1 { border: 0 }');
  return agent;
}

test.for([
  ['in the usual time', { restart: 60_000 }],
  ['past it', { slowBuild: 60_000 }],
] as const)('a watcher that is building a style sheet is waited for, %s', async ([, waits]) => {
  const agent = await editWhileWatched(waits);
  expect((await agent.check()).verdict).toBe('PASS');
});

test('steps are not taken again for a watcher, so their check says that it came too soon', async () => {
  const agent = await editWhileWatched({ slowBuild: 60_000 });
  expect((await agent.check({ steps: ['hover Home'] })).warnings).toContain(STILL_BUILDING);
});

test('a server that is still compiling is waited for, and one that has given up is not', async () => {
  const { site, project, agent, serve } = await startWebProject({}, {}, {}, { slowBuild: 300_000 });
  const start = (code: string) => {
    const child = spawn(process.execPath, ['-e', code], { cwd: project.root });
    onTestFinished(() => void child.kill());
    return child;
  };
  start('setTimeout(() => {}, 120_000)');
  const compiler = start('while (process.uptime() < 120);');
  await serve('/', page('Basket'));
  await site.stop();
  await expect(agent.ask('check', {}, 6000)).rejects.toThrow(/still waiting for a build/);
  const checking = agent.check();
  await sleep(1500);
  await site.start();
  expect((await checking).verdict).toBe('PASS');

  compiler.kill();
  await serve('/', page('Cart'));
  await site.stop();
  expect((await agent.check()).verdict).toBe('ERROR_SCREEN');
});

test("a commit's message does not excuse a server that the edit killed", async () => {
  const { site, agent } = await startWebProject({});
  await agent.edit('server.py');
  await site.stop();
  await agent.after(
    'terminal',
    { command: 'git commit -m "Scale down; kill the banner"' },
    { output: '' },
  );
  expect(await agent.verify()).toMatch(/ERROR_SCREEN/);
});

test('a generator that has not built an edit fails it, until it has', async () => {
  const { site, project, agent } = await startWebProject(
    {},
    {},
    {
      'package.json': packageUsing('@11ty/eleventy'),
      'index.md': '# Home',
      '_site/index.html': page('Home'),
    },
  );
  await agent.edit('index.md', '# Basket {% if %}');
  expect(await agent.verify()).toMatch(/ERROR_SCREEN.*Eleventy has built no page since index\.md/);
  await agent.edit('index.md', '# Basket', () => {
    project.write('_site/index.html', (site.pages['/'] = page('Basket')));
  });
  expect((await agent.check()).verdict).toBe('PASS');
});
