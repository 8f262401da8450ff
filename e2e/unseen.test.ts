// Each edited file is seen, or the agent and then the user are told that it was not.
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { answer } from './support/targets/site.ts';
import { startViteApp } from './support/targets/vite-app.ts';
import { page, startWebProject } from './support/web-project.ts';
import { startApp } from './support/workbench.ts';

const app = (title) => `import { useState } from 'react';
import { Title } from './Title.tsx';
import { Help } from './Help.tsx';
import { Theme } from './Theme.tsx';
export function App() {
  const [isOpen, open] = useState(false);
  return (
    <Theme>
      <h1>${title}</h1>
      <Title words="Hats of the ${title}" />
      <button onClick={() => open(true)}>Help</button>
      <Help isOpen={isOpen} />
    </Theme>
  );
}`;
const help = (words) => `export const Help = ({ isOpen }) =>
  isOpen && (
    <p className="help">${words}</p>
  );`;
const theme = (name) => `import { createContext } from 'react';
const Context = createContext('');
export const Theme = ({ children }) => <Context value="${name}">{children}</Context>;`;

/** An agent in a React app, whose closed parts Glance does not open by itself. */
async function startShop(files) {
  const shop = await startViteApp(files);
  onTestFinished(shop.close);
  shop.write('.glance.json', JSON.stringify({ target: shop.url, viewport: '400x300' }));
  const write = (name, text) => (shop.write(name, text), path.join(shop.dir, name));
  const glance = startApp({}, { reload: 2000 });
  await glance.call('settings.set', { try_controls: false });
  const agent = glance.agent({ root: shop.dir, write });
  await agent.turn();
  await agent.ask('baseline');
  return agent;
}

test('a change in one component does not vouch for another that is closed', async () => {
  const agent = await startShop({
    'src/App.tsx': app('Shop'),
    'src/Help.tsx': help('Call us'),
    'src/Theme.tsx': theme('light'),
    'src/Title.tsx': 'export const Title = ({ words }) => <p>{words}</p>;',
  });
  await agent.edit('src/App.tsx', app('Store'));
  await agent.edit('src/Theme.tsx', theme('dark'));
  await agent.edit('src/Help.tsx', help('Wait {0 / 0} days'));

  const { check, next } = await agent.ask('check');
  expect(check).toMatchObject({
    verdict: 'PASS',
    changes: [9, 10].map((line) => ({ source: { file: 'src/App.tsx', line } })),
    unseen: [{ file: 'src/Help.tsx', why: 'No view has an element that it draws.' }],
  });
  expect(next).toContain('Your edit of Help.tsx has not been seen.');
  expect(await agent.verify()).toMatch(/Help\.tsx has not been seen.*used on \/,.*"unseen"/);

  const opened = await agent.check({ steps: ['click Help'] });
  expect([opened.verdict, opened.unseen]).toEqual(['BROKEN', undefined]);
  expect(opened.reason).toContain('(src/Help.tsx:3)');
  await agent.edit('src/Help.tsx', help('Wait 2 days'));
  await agent.check({ steps: ['click Help'] });
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).not.toMatch(/seen|fail/);
});

const cart = (title, total) => `import { useState } from 'react';
export function App() {
  const [isOpen, open] = useState(false);
  return (
    <main>
      <h1>${title}</h1>
      <button onClick={() => open(true)}>Pay</button>
      {isOpen && (
        <section>
          ${total}
        </section>
      )}
    </main>
  );
}`;

test('the open part of a file does not vouch for its closed part', async () => {
  const agent = await startShop({ 'src/App.tsx': cart('Cart', '<b>{1}</b>') });
  await agent.edit('src/App.tsx', cart('Basket', '<b>{2}</b>\n<i>{3}</i>'));

  const why = 'No view shows what the edit wrote at lines 10 to 11.';
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', unseen: [{ why }] });
  expect(await agent.verify()).toContain(why);
  expect((await agent.check({ steps: ['click Pay'] })).unseen).toBeUndefined();
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).not.toMatch(/seen/);
});

const zoom = (title, out) => `import { useState } from 'react';
export function App() {
  const [size, setSize] = useState(10);
  return (
    <main>
      <h1>${title} at {size}</h1>
      <button onClick={() => setSize(size + 1)}>In</button>
      <button onClick={() => setSize(${out})}>Out</button>
    </main>
  );
}`;

test('an edited handler is unseen until it has run, whatever else the steps do', async () => {
  const agent = await startShop({ 'src/App.tsx': zoom('Map', 'size - 1') });
  await agent.edit('src/App.tsx', zoom('Map', 'size * 2'));
  const unseen = [{ why: 'No view has run what the edit wrote at line 8.' }];
  expect(await agent.check({ steps: ['click In'] })).toMatchObject({ unseen });
  expect((await agent.check({ steps: ['click Out'] })).unseen).toBeUndefined();
  await agent.reply();

  await agent.turn();
  await agent.edit('src/App.tsx', zoom('Map', 'size * 2').replace('}>Out', '} title={size}>Less'));
  expect((await agent.check()).unseen).toBeUndefined();
});

const keys = (action) => `document.title = 'Notes of today';
addEventListener('keydown', (event) => {
  if (event.key === 'Escape') {
    ${action}
  }
});`;

test("the user is told of a plain script's function that never ran", async () => {
  let script = keys("document.body.append('Closed');");
  const pages = {
    '/': page('Home', '<script src="/js/all.js"></script>'),
    '/js/all.js': answer('text/javascript', () => script),
  };
  const { agent } = await startWebProject(pages, {}, { 'assets/keys.js': script });
  const edited = keys("document.body.append('Shut');");
  await agent.edit('assets/keys.js', edited, () => (script = edited));
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toContain(
    'part of keys.js. No view has run what the edit wrote at line 4.',
  );

  await agent.turn();
  const again = keys("document.body.append('Gone');");
  await agent.edit('assets/keys.js', again, () => (script = again));
  expect((await agent.check({ steps: ['press a'] })).unseen).toMatchObject([
    { file: 'assets/keys.js' },
  ]);
  expect((await agent.check({ steps: ['press Escape'] })).unseen).toBeUndefined();
  expect(await agent.reply()).not.toMatch(/seen/);
});

const views = (greeting, farewell) => `@app.get("/")
def home():
    return page("${greeting}")

@app.post("/leave")
def leave():
    return page("${farewell}")`;

test("the user is told of a server's function of which a PASS holds no sign", async () => {
  const files = { 'app.py': views('Hello', 'Bye') };
  const { agent, site } = await startWebProject({ '/': page('Hello') }, {}, files);
  const serve = (title) => () => (site.pages['/'] = page(title));
  await agent.edit(
    'app.py',
    views('Welcome', 'Farewell').replaceAll('page(', 'draw('),
    serve('Welcome'),
  );
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toContain(
    "part of app.py. Nothing shows that the edit's code at line 7 has run.",
  );

  await agent.turn();
  await agent.edit(
    'app.py',
    views('Greetings', 'Farewell').replace('page("F', 'draw("F'),
    serve('Greetings'),
  );
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).not.toMatch(/seen/);
});

test('a small part that no view shows reaches the user, and sends nobody back', async () => {
  const { agent, site } = await startWebProject({});
  const template = '<h1>Store</h1>\n<p>Open daily</p>\n{% if error %}<p>Try later</p>{% endif %}';
  await agent.edit('templates/home.html', template, () => {
    site.pages['/'] = page('Store', '<p>Open daily</p>');
  });
  expect((await agent.check()).unseen).toMatchObject([{ file: 'templates/home.html' }]);
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toContain(
    'Not seen on any screen: part of home.html. No view shows what the edit wrote at line 3.',
  );
});

test('what stays unseen reaches the user, with the reason if the agent gave one', async () => {
  const { agent, serve } = await startWebProject({});
  await serve('/', page('Store'), 'templates/home.html');
  await agent.edit('templates/receipt.html', '<p>Thank you, {{ name }}</p>');
  const check = await agent.check();
  expect(check.changes[0].source).toEqual({ file: 'templates/home.html', line: 1 });
  expect(await agent.verify()).toContain('Your edit of receipt.html has not been seen.');
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toContain('Not seen on any screen: receipt.html.');

  await agent.turn();
  await agent.edit('print.css', '.receipt { color: red }');
  await expect(agent.check({ expect: 'unseen' })).rejects.toThrow('needs a reason');
  await agent.check({ expect: 'unseen', reason: 'It takes a payment' });
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toMatch(
    /^[^\n"]*The agent could not bring print\.css on screen: "It takes a payment"$/m,
  );
});

test('a template that only loses markup is unseen, until a page shows the rest of it', async () => {
  const invite = '<h2 class="invite">{{ title }}</h2>\n<p class="share">{{ link }}</p>';
  const { agent } = await startWebProject(
    { '/join': page('Invite', invite.replace(/{{|}}/g, '')) },
    {},
    { 'templates/invite.html': `${invite}\n{{ code }}` },
  );
  await agent.edit('templates/invite.html', invite);
  expect((await agent.check()).unseen).toMatchObject([{ file: 'templates/invite.html' }]);
  expect((await agent.check({ route: '/join' })).verdict).toBe('NO_BASELINE');
  expect(await agent.reply()).not.toMatch(/NO_CHANGE|Not seen/);
});

test('a page whose route has a parameter that nothing fills is unseen, until it is named', async () => {
  const { agent, site } = await startWebProject(
    { '/tasks/7': page('Task') },
    {},
    {
      'package.json': { dependencies: { vite: '*', 'react-dom': '*' } },
      'routes.tsx': `import { Home } from './Home.tsx'; import { Task } from './Task.tsx';
      createBrowserRouter([{ path: '/', element: <Home /> }, { path: '/tasks/:id', element: <Task /> }]);`,
      'Home.tsx': '',
      'Task.tsx': '',
    },
  );
  await agent.edit('Home.tsx', 'edited', () => (site.pages['/'] = page('Tasks')));
  await agent.edit('Task.tsx', 'edited', () => (site.pages['/tasks/7'] = page('Errand')));
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', unseen: [{ file: 'Task.tsx' }] });
  expect((await agent.check({ route: '/tasks/7' })).unseen).toBeUndefined();
  expect(await agent.verify()).toBeUndefined();
});

test('an edit in a part of the page that nothing opens is unseen', async () => {
  const html = (words: string) =>
    page('Home', `\n<div class="panel" hidden>Ring us\n<b class="${words}">today</b></div>`);
  const { agent, serve } = await startWebProject({ '/': html('plain') }, {}, { 'Panel.tsx': '' });
  await serve('/', html('loud'), 'Panel.tsx');
  expect(await agent.check()).toMatchObject({
    verdict: 'NO_CHANGE',
    unseen: [{ file: 'Panel.tsx' }],
  });
});

test("a login page's own message does not pass for the edit", async () => {
  const wall = '<script>location.replace("/login")</script>';
  const { agent, site } = await startWebProject({ '/': wall, '/login': page('Sign in') });
  await agent.edit('Orders.tsx', 'export const Orders = () => <Table rows={rows} />;', () => {
    site.pages['/login'] = page('Sign in to see that page');
  });
  const { unseen } = await agent.check();
  expect(unseen).toMatchObject([{ file: 'Orders.tsx' }, { route: '/' }]);
  expect(await agent.verify()).toContain('/ leads to a login page');
});

test("an edit to a server's code that met only a login page is not passed in silence", async () => {
  const wall = '<script>location.replace("/login")</script>';
  const { agent } = await startWebProject({ '/': wall, '/login': page('Sign in') });
  await agent.edit('forms.py', 'FIELDS = []');
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toContain('Not seen on any screen: /. It leads to a login page.');
});

test('a fault with one typed text is not mended by a pass with another', async () => {
  const form = (title, sum) =>
    page(title, `<input aria-label="Count" oninput="out.innerText = ${sum}"><p id="out"></p>`);
  const { agent, serve } = await startWebProject({ '/': form('Home', "'Each ' + value") });
  await serve('/', form('Split', "'Each ' + value / value"));
  expect((await agent.check({ steps: ['fill Count=0'] })).verdict).toBe('BROKEN');
  expect((await agent.check({ steps: ['fill Count=5'] })).verdict).toBe('PASS');
  expect(await agent.verify()).toMatch(/failed with BROKEN.*fill Count=0/);
});
