// Projects that are not one app on one dev server, through the agents' methods.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { makeFolder, packageUsing } from '../src/testing/folder.ts';
import { serveFolder } from './support/targets/served-folder.ts';
import { answer, startSite } from './support/targets/site.ts';
import { page, startWebProject, THROWS } from './support/web-project.ts';
import { startApp } from './support/workbench.ts';

const SMALL = { viewport: '400x300' };

test('a page begun in an empty folder is served, also after a restart, until it needs a build', async () => {
  const project = makeFolder();
  const app = startApp();
  const agent = app.agent(project);
  await agent.turn();
  expect(await agent.edit('index.html', page('Tides'))).toBeUndefined();
  const first = await agent.check(SMALL);
  expect(first).toMatchObject({ verdict: 'PASS', failing: false });

  await agent.edit('index.html', page('Tides', THROWS));
  await app.restart();
  expect(await agent.check(SMALL)).toMatchObject({ verdict: 'ERROR_SCREEN', target: first.target });

  await agent.edit('package.json', JSON.stringify(packageUsing('vite')));
  expect((await agent.check()).verdict).toBe('NO_TARGET');
});

test("an edit to a back end is judged in the front end that calls it, once it's back", async () => {
  let price = '9 euros';
  const api = await startSite({
    '/price': (request, response) => {
      response.setHeader('access-control-allow-origin', '*');
      answer('application/json', () => JSON.stringify({ price }))(request, response);
    },
  });
  const project = makeFolder({
    '.git/HEAD': '',
    'api/requirements.txt': 'fastapi',
    'api/main.py': '',
    'web/.glance.json': SMALL,
    'web/package.json': packageUsing('vite'),
    'web/index.html': page(
      'Shop',
      '<p id="out"></p><script type="module" src="/main.js"></script>',
    ),
    'web/main.js': `out.textContent = (await (await fetch('${api.url}price')).json()).price;`,
  });
  await serveFolder(project.at('web'));
  const agent = startApp({}, { restart: 30_000 }).agent(project);
  await agent.turn();
  await agent.edit('api/main.py', 'PRICE = 12', () => {
    price = '12 euros';
    void api.stop().then(() => setTimeout(api.start, 1000));
  });
  const { verdict, reason } = await agent.check();
  expect({ verdict, reason }).toEqual({
    verdict: 'PASS',
    reason: expect.stringMatching(/9 euros.*12 euros/),
  });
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

test("a worktree's edit is not judged on the main checkout's server", async () => {
  const main = makeFolder({ '.git/HEAD': '', 'index.html': page('Shop') });
  const { url } = await serveFolder(main.root);
  const tree = makeFolder({
    '.git': `gitdir: ${main.at('.git/worktrees/feature')}\n`,
    '.glance.json': { target: url },
    'package.json': packageUsing('vite'),
  });
  const agent = startApp().agent(tree);
  await agent.turn();
  expect(await agent.edit('App.tsx')).toMatch(/Nothing shows the worktree/);
  expect(await agent.check()).toMatchObject({ verdict: 'NO_TARGET', failing: false });
  expect(await agent.verify()).toBeUndefined();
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

test("an app in a folder below the agent's has its pages, and a before in each turn", async () => {
  const html = { '/': page('Home'), '/bills': page('Bills') };
  const site = await startSite({ ...html });
  const project = makeFolder({
    'pyproject.toml': 'dependencies = ["flask"]',
    'shop/manage.py': '',
    'shop/app.py': 'from web import main\napp = Flask(__name__)\napp.register_blueprint(main)',
    'shop/web.py': `main = Blueprint('main', __name__)
@main.route('/bills')
def bills():
    return render_template('bills.html')`,
    'shop/templates/bills.html': html['/bills'],
  });
  const agent = startApp().agent(project, { device: site.url });
  for (const title of ['Invoices', 'Receipts']) {
    await agent.turn();
    await sleep(300);
    await agent.edit(
      'shop/templates/bills.html',
      page(title),
      () => (site.pages['/bills'] = page(title)),
    );
    expect(await agent.check()).toMatchObject({
      verdict: 'PASS',
      reason: expect.stringContaining(title),
    });
    await agent.reply();
  }
});
