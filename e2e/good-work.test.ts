// Good work is not sent back for what the agent did not do.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { answer } from './support/targets/site.ts';
import { page, startWebProject, THROWS } from './support/web-project.ts';

test('an app that was already broken sends nobody back, and the user hears of it', async () => {
  const down = (_, response) => response.writeHead(500).end('The database is not running');
  const { agent } = await startWebProject({ '/': down });
  await agent.edit('App.tsx');
  const { check, next } = await agent.ask('check');
  expect(check).toMatchObject({ verdict: 'ERROR_SCREEN', failing: false });
  expect(next).toContain('It was broken before your edit');
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toMatch(
    /Not seen on any screen: App\.tsx\. The app was broken before/,
  );
});

test("a defect that the user's own edit brought is a warning, and the agent's own still fails", async () => {
  const total = (sum) => `<p class="total">Total ${sum}</p>`;
  const files = { 'templates/total.html': total('{{ sum }}') };
  const { agent, site, project } = await startWebProject(
    { '/': page('Home', total('$5')) },
    {},
    files,
  );
  const write = (html, sum) =>
    agent.edit('templates/home.html', html, () => (site.pages['/'] = html + total(sum)));
  await write(page('Shop'), '$5');
  await sleep(300);
  project.write('templates/total.html', total('{{ sum / 0 }}'));
  site.pages['/'] = page('Shop', total('$NaN'));
  await sleep(300);
  const check = await agent.check();
  expect(check.verdict).toBe('PASS');
  expect(check.warnings.join()).toMatch(/a change that the agent did not make.*NaN/);

  await write(page('Shop', '<p>Sent to undefined</p>'), '$NaN');
  expect((await agent.check()).verdict).toBe('BROKEN');
});

test('a defect that another branch brought between two turns is an old one', async () => {
  const { agent, serve, site, project } = await startWebProject(
    { '/a': page('A') },
    { routes: ['/a'] },
  );
  await serve('/', page('Shop'), 'site.css');
  await agent.check();
  await agent.reply();
  project.write('Total.tsx', 'from another branch');
  site.pages['/a'] = page('A', '<p>Total $NaN</p>');
  await sleep(300);
  await agent.turn();
  await serve('/', page('Store'), 'site.css');
  expect((await agent.check()).verdict).toBe('PASS');
  expect(await agent.verify()).toBeUndefined();
});

test('an edit that is seen with no before, after a NO_CHANGE, is let go', async () => {
  const { agent, serve, site } = await startWebProject(
    { '/terms': page('Terms') },
    {},
    { 'templates/terms.html': page('Terms') },
  );
  await serve('/terms', page('Returns within a month'), 'templates/terms.html');
  expect(await agent.check()).toMatchObject({ verdict: 'NO_CHANGE', failing: true });
  expect(site.requests).not.toContain('/terms');
  expect(await agent.check({ route: '/terms' })).toMatchObject({
    verdict: 'NO_BASELINE',
    failing: false,
  });
  expect(await agent.verify()).toBeUndefined();
});

test('an exception on another page, which has no before, is a warning', async () => {
  const { agent, serve, site } = await startWebProject(
    { '/a': page('A', THROWS) },
    { routes: ['/a'] },
  );
  await site.stop();
  await agent.turn();
  await serve('/', page('Shop'), 'layout.html');
  await site.start();
  const check = await agent.check();
  expect(check.failing).toBe(false);
  expect(check.warnings.join()).toMatch(/may be older than the edit.*No price/);
});

test.for([
  ['once', 1, 'PASS'],
  ['at every load', 9, 'ERROR_SCREEN'],
] as const)(
  "what Next's badge counts %s fails only if it comes again",
  async ([, loads, verdict]) => {
    const badge = `<nextjs-portal><template shadowrootmode="open">
    <div data-next-badge-root data-next-badge data-error="true" style="position: fixed; bottom: 0">1</div></template></nextjs-portal>
    <script>console.error('The component has not mounted yet')</script>`;
    const { site, agent } = await startWebProject({});
    let left: number = loads;
    const racing = answer(
      'text/html',
      () => `<!doctype html><body style="margin: 0">${page('Basket', left-- > 0 ? badge : '')}`,
    );
    await agent.edit('App.tsx', 'Basket', () => (site.pages['/'] = racing));
    const check = await agent.check();
    expect(check.verdict).toBe(verdict);
    expect([check.reason, ...check.warnings].join()).toContain('has not mounted yet');
  },
);

test("Next.js 15.1's sign of a static page is no change", async () => {
  const { agent, serve } = await startWebProject({});
  const sign = `<nextjs-portal><template shadowrootmode="open"><div class="nextjs-static-indicator-toast-wrapper"
    style="position: fixed; bottom: 9px; padding: 15px; background: navy"></div></template></nextjs-portal>`;
  await serve('/', page('Home', sign));
  expect((await agent.check()).verdict).toBe('NO_CHANGE');
});

test("a page that throws only since its clock is behind its server's sends nobody back", async () => {
  const { site, agent } = await startWebProject({});
  await agent.edit('App.tsx', 'Basket', () => {
    const check = `<script>if (Date.now() < ${Date.now()}) throw new Error('Other time')</script>`;
    site.pages['/'] = page('Basket', check);
  });
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', failing: false });
});

test('an exception that a second load does not bring is a warning', async () => {
  const { site, agent } = await startWebProject({});
  let loads = 0;
  const racing = answer(
    'text/html',
    () => `<!doctype html><body style="margin: 0">${page('Basket', loads++ === 0 ? THROWS : '')}`,
  );
  await agent.edit('App.tsx', 'Basket', () => (site.pages['/'] = racing));
  expect(await agent.check()).toMatchObject({
    verdict: 'PASS',
    warnings: [expect.stringContaining('No price')],
  });
});
