// Projects that are not one app on one dev server, through the agents' methods.
import { readFileSync } from 'node:fs';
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

test("a monorepo's package shows in the app that runs, and the user is told if it does not", async () => {
  const project = makeFolder({
    '.git/HEAD': '',
    'examples/basic/package.json': packageUsing('vite', '@acme/ui'),
    'packages/ui/package.json': { name: '@acme/ui', ...packageUsing('react-dom') },
    'packages/mail/package.json': { name: '@acme/mail', ...packageUsing('react-dom') },
    'shop/.glance.json': SMALL,
    'shop/package.json': packageUsing('vite'),
    'shop/App.tsx': "import { Title } from '@acme/ui';",
    'shop/index.html': page('Shop'),
  });
  const { url } = await serveFolder(project.at('shop'));
  const agent = startApp().agent(project);
  await agent.turn();
  await agent.edit('packages/mail/Letter.tsx', 'export const Letter = () => <p>Hello</p>;');
  expect(await agent.reply()).toMatch(/Not seen on any screen: Letter\.tsx\. The app that runs/);

  await agent.turn();
  await agent.edit('packages/ui/Title.tsx', 'export const Title = () => <h1>Store</h1>;');
  expect(new URL((await agent.check()).target.device_id).port).toBe(new URL(url).port);
});

test("a traceback reaches the agent with its message and the app's own frame", async () => {
  const frames = Array.from(
    { length: 60 },
    (_, at) =>
      `  File "/venv/lib/site-packages/web/app.py", line ${at}, in call\n    return next()`,
  );
  frames[50] = '  File "/srv/shop/views.py", line 31, in basket\n    total = prices[code]';
  const trace = ['Traceback (most recent call last):', ...frames, "KeyError: 'tea'"].join('\n');
  const { site, agent } = await startWebProject({});
  await agent.edit('views.py', 'prices = {}', () => {
    site.pages['/'] = (_, response) => response.writeHead(500).end(trace);
  });
  expect((await agent.check()).reason).toMatch(/KeyError: 'tea'.*views\.py', line 31/);
});

test('a route that a constant gives, with a parameter and under a base, is looked at', async () => {
  const files = {
    'package.json': packageUsing('vite', 'react-dom', 'react-router'),
    'src/paths.ts': `export const paths = { home: '/', app: { user: '/users/:id' } };`,
    'src/main.tsx': `import { createBrowserRouter } from 'react-router';
      import { paths } from './paths.ts'; import { Home } from './Home.tsx'; import { User } from './User.tsx';
      createBrowserRouter([{ path: paths.home, element: <Home /> }, { path: paths.app.user, element: <User /> }]);`,
    'src/Home.tsx': '',
    'src/User.tsx': '',
  };
  const site = await startSite({
    '/site/': page('Home', '<a href="/site/users/7">Ada</a>'),
    '/site/users/7': page('Ada'),
  });
  const project = makeFolder({
    ...files,
    '.glance.json': { ...SMALL, target: `${site.url}site/` },
  });
  const agent = startApp().agent(project);
  await agent.turn();
  await agent.edit(
    'src/User.tsx',
    'edited',
    () => (site.pages['/site/users/7'] = page('Ada', '<p>Aged NaN</p>')),
  );
  expect(await agent.check()).toMatchObject({
    verdict: 'BROKEN',
    reason: expect.stringMatching(/^On \/site\/users\/7/),
  });
});

test("each story of an edited component is checked alone, from Storybook's index", async () => {
  const stories = { 'price--low': 5, 'price--free': 0, 'logo--plain': 1 };
  const entries = Object.keys(stories).map((id) => ({
    id,
    type: 'story',
    importPath: `./${id.split('--')[0]}.stories.js`,
  }));
  const price = (sum: string) => `export const draw = (cost) => 'Each ' + ${sum};`;
  // A stand-in that has only Storybook's two addresses.
  const site = await startSite({
    '/index.json': answer('application/json', () => JSON.stringify({ entries: { ...entries } })),
    '/iframe.html': `<h1 id="out"></h1><script type="module">import { draw } from '/price.js';
      out.textContent = draw(${JSON.stringify(stories)}[new URLSearchParams(location.search).get('id')] ?? 1)</script>`,
    '/price.js': answer('text/javascript', () => readFileSync(project.at('price.js'))),
  });
  const project = makeFolder({
    'package.json': packageUsing('vite'),
    '.glance.json': { ...SMALL, target: `${site.url}iframe.html` },
    '.storybook/main.js': '',
    'price.js': price('cost'),
    'price.stories.js': `import './price.js';`,
    'logo.stories.js': '',
  });
  const agent = startApp().agent(project);
  await agent.turn();
  await agent.edit('price.js', price('cost / cost'));
  const { views } = await agent.check();
  expect(views.map(({ route, verdict }) => `${/id=([\w-]+)/.exec(route)?.[1]} ${verdict}`)).toEqual(
    ['price--free BROKEN', 'price--low PASS'],
  );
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
