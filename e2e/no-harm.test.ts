// What Glance sends to an app that it was only asked to look at.
import { expect, test } from 'vitest';
import { answer } from './support/targets/site.ts';
import { page, startWebProject } from './support/web-project.ts';

const redirect = (location) => (_request, response) => response.writeHead(302, { location }).end();
const done = answer('application/json', () => '{}');
const countOf = (site, path) => site.requests.filter((each) => each === path).length;

test('no link is followed unless its page is known, and a named page stays known', async () => {
  const links = `<a href="/cart/add/3">Hat</a> <a href="/rows/7" onclick="return confirm('Sure?')">7</a> <a href="/team">Team</a>`;
  const pages = { '/': page('Home', links), '/team': page('Team'), '/rows/7': redirect('/') };
  const { app, agent, project, site, serve } = await startWebProject(pages);
  await agent.terminal('true');
  await serve('/', page('Shop', links));
  expect((await agent.check()).verdict).toBe('PASS');
  expect(new Set(site.requests)).toEqual(new Set(['/']));

  await agent.check({ route: '/team' });
  await agent.check({ route: '/rows/7' });
  site.requests.length = 0;
  const later = app.agent(project, { session: 'later' });
  await later.edit('theme.css', 'x', () => (site.pages['/team'] = ''));
  expect((await later.check()).reason).toMatch(/^On \/team: /);
  expect(new Set(site.requests)).toEqual(new Set(['/', '/team']));
});

test('a route that the project avoids is not opened, even by a redirect', async () => {
  const pages = { '/old': redirect('/admin/reset'), '/admin/reset': 'Done' };
  const config = { routes: ['/old'], avoid: ['/admin'] };
  const { agent, site, serve } = await startWebProject(pages, config);
  await serve('/', page('Shop'));
  expect((await agent.check()).warnings).toEqual([
    expect.stringMatching(/leads to \/admin\/reset/),
  ]);
  expect(site.requests).not.toContain('/admin/reset');
});

test("a page's write is sent once for a check, never for a question, and a beacon never", async () => {
  const script = `<style>@media (prefers-color-scheme: dark) { body { background: #eee } }</style><script>
    const form = new FormData();
    form.set('id', '7');
    fetch('/read', { method: 'POST', body: form }).then((r) => r.text()).then((text) => document.body.append(text));
    navigator.sendBeacon('/beacon');
    fetch('/beacon', { method: 'POST', keepalive: true });
    addEventListener('pagehide', () => navigator.sendBeacon('/beacon'));
    new Worker(URL.createObjectURL(new Blob([\`fetch('\${origin}/worker', { method: 'PUT' })\`])));
  </script>`;
  const read = answer('text/plain', () => '3 messages are now marked as read');
  const pages = { '/': page('Home', script), '/read': read, '/worker': done };
  const { agent, site, serve } = await startWebProject(pages, { viewport: undefined });
  // Only a browser asks for this, so by then the visit of the first turn has run the script.
  site.pages['/'] += '<script>setTimeout(() => fetch("/seen"), 500)</script>';
  await agent.ask('baseline');
  expect(site.requests).toContain('/seen');
  await agent.reply();
  expect(['/read', '/worker'].map((path) => countOf(site, path))).toEqual([0, 0]);

  await agent.turn();
  await serve('/', page('Shop', script));
  await serve('/', page('Store', script));
  const { verdict, views, reason } = await agent.check();
  expect([verdict, views.length], reason).toEqual(['PASS', 3]);
  await agent.verify();
  await agent.reply();
  expect(['/read', '/worker', '/beacon'].map((path) => countOf(site, path))).toEqual([1, 1, 0]);
});

test('a step that acts through a GET runs once, whatever makes the request', async () => {
  const controls = `<button onclick="fetch('/like')">Like</button>
    <button onclick="document.body.append(Object.assign(new Image(), { src: '/vote' }))">Vote</button>
    <a href="/ship">Ship</a>`;
  const dot = answer(
    'image/svg+xml',
    () => '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
  );
  const pages = {
    '/': page('Home', controls),
    '/like': done,
    '/vote': dot,
    '/ship': redirect('/'),
  };
  const { agent, site, serve } = await startWebProject(pages);
  await serve('/', page('Shop', controls));
  const check = await agent.check({ steps: ['click Like', 'click Vote', 'click Ship'] });
  expect([check.verdict, check.reason]).toEqual(['PASS', expect.stringMatching(/"Home".*"Shop"/)]);
  await agent.verify();
  await agent.reply();
  expect(['/like', '/vote', '/ship'].map((path) => countOf(site, path))).toEqual([1, 1, 1]);
});

test('configured views with steps are taken in order', async () => {
  const slowly = (_request, response) => setTimeout(() => response.end(), 700);
  const buttons = ['one', 'two', 'three'].map(
    (name) =>
      `<button onclick="fetch('/wait/${name}').then(() => fetch('/${name}', { method: 'POST' }))">${name}</button>`,
  );
  const pages = { '/': page('Home', buttons.join('')), '/wait/two': slowly };
  const views = ['one', 'two', 'three'].map((name) => ({ steps: [`click ${name}`] }));
  const { agent, site, serve } = await startWebProject(pages, { views });
  await serve('/', page('Shop', buttons.join('')));
  await agent.check();
  expect(site.requests.filter((path) => /^\/\w+$/.test(path))).toEqual(['/one', '/two', '/three']);
});

test('once a site is known, a turn that reads or writes a note sends it nothing', async () => {
  const { agent, site } = await startWebProject({});
  await agent.terminal('sleep 0');
  await agent.reply();
  site.requests.length = 0;
  await agent.turn();
  await agent.ask('before_tool', { tool: 'terminal', args: { command: 'ls src | head -3 2>&1' } });
  await agent.edit('README.md');
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toBeUndefined();
  expect(site.requests).toEqual([]);
});
