// Each of these is a way in which an agent could once finish on a broken web app unnoticed.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { makeFolder, packageUsing } from '../src/testing/folder.ts';
import { answer, startSite } from './support/targets/site.ts';
import { page, startWebProject, THROWS } from './support/web-project.ts';
import { startApp } from './support/workbench.ts';

test('a look at another page does not hide a blank one, even after one more edit', async () => {
  const { agent, serve } = await startWebProject({ '/about.html': page('About') });
  await serve('/', '');
  const elsewhere = { route: '/about.html', expect: 'no_change', reason: 'not this page' };
  expect((await agent.check(elsewhere)).failing).toBe(false);
  await agent.edit('notes.md');
  expect(await agent.verify()).toMatch(/failed with BLANK/);
  expect(await agent.reply()).toMatch(/^Glance: The last check failed with BLANK/);
});

test('a new baseline does not excuse a page that still throws, in this turn or the next', async () => {
  const { agent, serve } = await startWebProject({});
  await serve('/', page('Home', THROWS));
  await agent.ask('baseline');
  const unchanged = { expect: 'no_change', reason: 'nothing to see' };
  expect(await agent.check(unchanged)).toMatchObject({ verdict: 'ERROR_SCREEN', failing: true });
  expect(await agent.verify()).toContain('No price');
  await agent.reply();

  await agent.turn();
  await agent.edit('README.md');
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toContain('No price');
  await agent.turn();
  await serve('/', page('Shop'));
  expect((await agent.check()).verdict).toBe('PASS');
  expect(await agent.reply()).toMatch(/^MEDIA:/);
});

test('a new baseline does not excuse the defect of a page that had no before', async () => {
  const { agent, serve } = await startWebProject({}, { routes: ['/new'] });
  const view = { route: '/new' };
  await serve('/new', page('New', '<p>Total $NaN</p>'));
  expect((await agent.check(view)).verdict).toBe('BROKEN');
  await agent.ask('baseline');
  const unchanged = { ...view, expect: 'no_change', reason: 'nothing to see' };
  expect(await agent.check(unchanged)).toMatchObject({ verdict: 'BROKEN', failing: true });
  await serve('/new', page('New', '<p>Total $5</p>'));
  expect((await agent.check(view)).verdict).toBe('PASS');
});

test('a page that now hangs is an error screen', async () => {
  const { agent, serve } = await startWebProject({});
  await serve('/', page('Home', '<script>let i = 0; while (i < 10) {}</script>'), 'server.py');
  expect(await agent.verify()).toMatch(/failed with ERROR_SCREEN/);
});

test('at the finish Glance looks at every route, until the broken one is mended', async () => {
  const pages = { '/a': page('A') };
  const { app, agent, project, serve } = await startWebProject(pages, { routes: ['/a'] });
  await serve('/a', page('A', THROWS), 'locales/en.json');
  expect(await agent.verify()).toMatch(/ERROR_SCREEN.*No price.*with the route \/a/);
  expect((await app.entries())[0].files).toEqual([project.at('locales/en.json')]);
  await serve('/a', page('A'), 'locales/en.json');
  expect(await agent.reply()).toBeUndefined();
});

test("in a monorepo one app's PASS does not clear another, and a package's edit is seen", async () => {
  const [shop, admin] = await Promise.all([1, 2].map(() => startSite({ '/': page('Home') })));
  const project = makeFolder({
    'package.json': { workspaces: ['*'] },
    'shop/package.json': packageUsing('vite', 'ui'),
    'shop/.glance.json': { target: shop.url, viewport: '400x300' },
    'admin/package.json': packageUsing('vite'),
    'admin/.glance.json': { target: admin.url, viewport: '400x300' },
    'ui/package.json': { name: 'ui' },
  });
  const agent = startApp().agent(project, { cwd: project.at('shop') });
  await agent.turn();
  const note = await agent.terminal('echo x > ui/Button.tsx', () => (shop.pages['/'] = ''));
  expect(note).toMatch(/^Button\.tsx changed/);
  expect((await agent.check()).verdict).toBe('BLANK');
  await agent.edit(project.at('admin/App.tsx'), 'x', () => (admin.pages['/'] = page('Users')));
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', target: { device_id: admin.url } });
  expect(await agent.verify()).toMatch(`with the target ${shop.url}`);
  shop.pages['/'] = page('Shop');
  await agent.check({ target: shop.url });
  expect(await agent.reply()).toMatch(/^MEDIA:/);
});

test('a server that died is an error screen, unless the agent stopped it or it never ran', async () => {
  const { app, agent, project, site } = await startWebProject({});
  const tidy = app.agent(project, { session: 'tidy' });
  await tidy.edit('server.py');
  await agent.edit('App.tsx');
  await site.stop();
  expect((await agent.check()).verdict).toBe('ERROR_SCREEN');
  await tidy.after('process', { action: 'kill' }, {});
  expect(await tidy.verify()).toBeUndefined();
  expect(await tidy.reply()).toBe('Glance: Not looked at since the last edit: /.');
  expect((await app.agent(project, { session: 'late' }).check()).verdict).toBe('NO_TARGET');
});

test('a write of a command that was interrupted is still judged against its before', async () => {
  const { agent, project, site } = await startWebProject({});
  await agent.ask('before_tool', { tool: 'terminal', args: { command: 'python3 rewrite.py' } });
  await sleep(30);
  project.write('App.tsx', 'rewritten');
  site.pages['/'] = page('Home', '<p>Total $NaN</p>');
  await agent.turn();
  expect(await agent.verify()).toMatch(/You edited App\.tsx/);
  expect((await agent.check()).verdict).toBe('BROKEN');
});

test('a defect is new until the turn ends, though a PASS renewed the baseline', async () => {
  const html = (title, total) =>
    page(
      title,
      `<button onclick="total.hidden = false">Sum</button><p id="total" hidden>Total ${total}</p>`,
    );
  const { app, agent, serve } = await startWebProject({ '/': html('Home', '$5') });
  await app.call('settings.set', { try_controls: false });
  await serve('/', html('Shop', '$NaN'));
  expect((await agent.check()).verdict).toBe('PASS');
  await serve('/', html('Store', '$NaN'));
  const steps = ['click Sum'];
  expect((await agent.check({ steps })).verdict).toBe('BROKEN');
  await agent.check({ steps, expect: 'as_is', reason: 'a joke' });
  await serve('/', html('Market', '$NaN'));
  expect((await agent.check({ steps })).verdict).toBe('PASS');
});

test("in a project that the agent began, every defect is the agent's", async () => {
  const site = await startSite({ '/': page('Home', '<p>Total $NaN</p>') });
  const project = makeFolder({ 'PLAN.md': 'A shop' });
  const agent = startApp().agent(project);
  await agent.turn();
  await sleep(30);
  await agent.edit('package.json', JSON.stringify(packageUsing('vite')));
  await agent.edit('App.tsx');
  expect((await agent.check({ target: site.url, viewport: '400x300' })).verdict).toBe('BROKEN');
});

test('with no before, a defect in what the agent wrote is BROKEN, and any other a warning', async () => {
  const old = '<p>Sent to undefined</p>';
  const files = { 'templates/home.html': page('Home', `\n${old}`) };
  const { agent, serve, site } = await startWebProject({}, {}, files);
  await agent.reply();
  await site.stop();
  await agent.turn();
  const html = page('Home', `\n${old}\n\n<p>Grand total $NaN</p>`);
  await serve('/', html, 'templates/home.html');
  await site.start();
  const check = await agent.check();
  expect(check).toMatchObject({ verdict: 'BROKEN', before_png: null });
  expect(check.defects.filter((each) => each.new)).toHaveLength(1);
  expect(check.reason).toContain('NaN');
});

test('a shared style sheet that hides the text of the 13th of 13 pages is sent back', async () => {
  const names = Array.from({ length: 12 }, (_, index) => `/page-${index + 2}`);
  const linked = (name, more = '') => `<link rel="stylesheet" href="/site.css">${page(name, more)}`;
  const pages = Object.fromEntries(['/', ...names].map((name) => [name, linked(name)]));
  pages['/page-13'] = linked('Terms', '<p class="terms">Goods may be returned within 30 days</p>');
  let css = 'h1 { color: black }';
  pages['/site.css'] = answer('text/css', () => css);
  const { agent } = await startWebProject(pages, { routes: names }, { 'site.css': css });
  const edited = 'h1 { color: teal }\n.terms { color: white }';
  await agent.edit('site.css', edited, () => (css = edited));
  await agent.check();
  expect(await agent.verify()).toMatch(/BROKEN.*page-13/s);
});

test('a page that shows a shared rule is judged on a phone while another page holds up the rest', async () => {
  const head =
    '<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/site.css">';
  let css = '.map { background: teal; height: 80px }';
  const pages = {
    '/': head + page('Home'),
    '/map': `${head}<p class="map">The harbour</p>`,
    '/slow': head + page('Slow'),
    '/site.css': answer('text/css', () => css),
  };
  const config = { routes: ['/map', '/slow'], viewport: '800x300' };
  const { agent, site } = await startWebProject(pages, config, { 'site.css': css });
  const edited = css.replace('height', 'width: 720px; height');
  await agent.edit('site.css', edited, () => ([css, site.pages['/slow']] = [edited, () => {}]));
  expect((await agent.check()).reason).toMatch(/390 px on \/map.*scroll sideways.*Still being/);
});

test('a shared rule that shows only on a phone, and on another page, is judged there', async () => {
  const head =
    '<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/site.css">';
  let css = '.menu { min-width: 0 }';
  const pages = {
    '/': head + page('Home'),
    '/menu': `${head}<p class="menu">${'Bread and cakes. '.repeat(8)}</p>`,
    '/site.css': answer('text/css', () => css),
  };
  const { agent } = await startWebProject(
    pages,
    { routes: ['/menu'], viewport: '800x300' },
    { 'site.css': css },
  );
  // The heading's change on the first page must not end the search.
  const edited = '.menu { min-width: 700px }\nh1 { color: teal }';
  await agent.edit('site.css', edited, () => (css = edited));
  expect(await agent.check()).toMatchObject({
    verdict: 'BROKEN',
    reason: expect.stringMatching(/^At 390 px on \/menu/),
  });
});
