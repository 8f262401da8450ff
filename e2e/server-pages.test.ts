// Which pages of a site that its server draws get a browser, and what is told of the others.
import { expect, test, vi } from 'vitest';
import { makeFolder } from '../src/testing/folder.ts';
import { answer, startSite } from './support/targets/site.ts';
import { startApp } from './support/workbench.ts';

const route = (path: string, name: string, first = '') =>
  `@app.route('${path}')\ndef ${name}(id=0):\n${first}    return render_template('${name}.html')\n`;
const APP = [
  'from flask import Flask, render_template\napp = Flask(__name__)\n',
  route('/', 'home'),
  route('/fares', 'fares'),
  route('/news', 'news'),
  route('/crew', 'crew'),
  route('/boats/<int:id>', 'boat'),
  route('/inbox', 'inbox', '    db.session.commit()\n'),
].join('\n');
const SHEET = '.fare {\n  color: navy;\n}\n.is-late {\n  color: maroon;\n}\n';
const FORM =
  '<form method="post"><input aria-label="Note" name="desc"><button>Save</button></form>';

async function startFerries(pages = {}, files = {}) {
  const page = (html: string) => `<link rel="stylesheet" href="/static/site.css">${html}`;
  const project = makeFolder({
    'requirements.txt': 'flask',
    'app.py': `${APP}\nNOTE = lambda: request.form['desc']\n`,
    'static/site.css': SHEET,
    'templates/home.html': '<h1>Ferries</h1>',
    'templates/fares.html': '<p class="fare">Nine euros</p>',
    'templates/news.html': '<p id="news">No delays</p>',
    'templates/crew.html': `{% include "_card.html" %}${FORM}`,
    'templates/inbox.html': '{% include "_card.html" %}',
    'templates/_card.html': '<p>Ada</p>',
    'templates/boat.html': '<h1>Boat {{ id }}</h1>',
    ...files,
  });
  let sheet = SHEET;
  const site = await startSite({
    '/': page('<h1>Ferries</h1><a href="/boats/1">One</a> <a href="/boats/2">Two</a>'),
    '/fares': page('<p class="fare">Nine euros</p>'),
    '/news': page(`<p id="news">No delays</p><script>news.className = 'is-' + 'late'</script>`),
    '/crew': page(`<p>Ada</p>${FORM}`),
    '/boats/1': page('<h1>Boat 1</h1>'),
    '/boats/2': page('<h1>Boat 2</h1>'),
    '/static/site.css': answer('text/css', () => sheet),
    ...pages,
  });
  project.write('.glance.json', JSON.stringify({ target: site.url, viewport: '400x300' }));
  const agent = startApp().agent(project);
  await agent.turn();
  const restyle = (from: string, to: string) => {
    const next = sheet.replace(from, to);
    return agent.edit('static/site.css', next, () => (sheet = next));
  };
  const serve = (file: string, text: string, pages: object) =>
    agent.edit(file, text, () => Object.assign(site.pages, pages));
  return { agent, site, page, restyle, serve };
}

const routesOf = ({ views }) => [...new Set(views.map((view) => view.route))].sort();

test('a page in which no changed rule can match gets no browser, and counts as judged', async () => {
  const { agent, restyle, site } = await startFerries();
  // Once the sheet is known to be the home page's, only the HTML of the others is recorded.
  await vi.waitUntil(() => site.requests.includes('/static/site.css'), 20_000);
  await restyle('navy', 'green');
  expect(routesOf(await agent.check())).toEqual(['/', '/fares']);
  expect(await agent.verify()).toBeFalsy();
  expect(await agent.reply()).not.toMatch(/Not looked/);

  await restyle('maroon', 'red');
  expect(routesOf(await agent.check())).toEqual(['/', '/news']);
  await restyle('green;\n}', 'green;');
  expect(routesOf(await agent.check())).toContain('/crew');
});

test('nor does one get a browser for a token that its script is given anew at each load', async () => {
  const html = () =>
    `<link rel="stylesheet" href="/static/site.css"><p>No delays</p><script>const csrfToken = "${crypto.randomUUID()}"</script>`;
  const { agent, restyle, site } = await startFerries({ '/news': answer('text/html', html) });
  await vi.waitUntil(() => site.requests.includes('/static/site.css'), 20_000);
  await restyle('navy', 'green');
  expect(routesOf(await agent.check())).toEqual(['/', '/fares']);
});

test('a list that its server shuffles is no change, though one item keeps its place', async () => {
  let ports = ['Riga', 'Hull', 'Kiel', 'Oban', 'Visby', 'Turku', 'Cork', 'Bari', 'Split'];
  let isShuffled = false;
  const html = () => {
    if (isShuffled) ports = [...ports.slice(3, 8), ...ports.slice(0, 3), ports[8]];
    const card = (port) => `<p style="width: 30%; height: 80px; background: #cde">${port}</p>`;
    return `<div style="display: flex; flex-wrap: wrap; gap: 0 3%">${ports.map(card).join('')}</div>`;
  };
  const { agent } = await startFerries({ '/': answer('text/html', html) });
  await agent.edit('templates/home.html', '<h1>Ferries</h1>{# shuffled #}', () => {
    [ports, isShuffled] = [ports.toReversed(), true];
  });
  expect((await agent.check({ route: '/' })).verdict).toBe('NO_CHANGE');
});

const pagerTo = (path: string) =>
  [1, 2].map((n) => `<a href="${path}?page=${n}">${n}</a> `).join('');

test.each([
  ['?page={{ n }}', 'BROKEN'],
  ['?page={{ n }}{% if q %}&q={{ q }}{% endif %}', 'PASS'],
])('a new search over a list whose pages are linked as %s is %s', async (href, verdict) => {
  const template = `<p>Nine euros</p>{% for n in pages %}<a href="${href}">{{ n }}</a>{% endfor %}`;
  const html = `<p>Nine euros</p>${pagerTo('')}`;
  const { agent, serve } = await startFerries(
    { '/fares': html },
    { 'templates/fares.html': template },
  );
  const form = '<form><input name="q" aria-label="Port"></form>\n';
  await serve('templates/fares.html', form + template, { '/fares': form + html });
  await serve('app.py', `${APP}\nPORT = lambda: request.args.get('q')\n`, {});
  const check = await agent.check({ route: '/fares' });
  expect([check.verdict, /drop the new parameter "q"/.test(check.reason)]).toEqual([
    verdict,
    verdict === 'BROKEN',
  ]);
  await agent.turn();
  const [shown, written] = [html, template].map((each) => form + each.replace('Nine', 'Ten'));
  await serve('templates/fares.html', written, { '/fares': shown });
  expect((await agent.check({ route: '/fares' })).verdict).toBe(verdict);
});

test.each([
  ['<a href="?by=port">Port</a> <a href="?by=fare">Fare</a>', 'BROKEN'],
  ['<a href="?by=print">Print</a>', 'PASS'],
])('new links %s over a list whose pages drop them are %s', async (links, verdict) => {
  const template = '<p>Nine euros</p><a href="?page={{ n }}">{{ n }}</a>';
  const html = `<p>Nine euros</p>${pagerTo('')}`;
  const { agent, serve } = await startFerries(
    { '/fares': html },
    { 'templates/fares.html': template },
  );
  await serve('templates/fares.html', `${links}\n${template}`, { '/fares': links + html });
  await serve('app.py', `${APP}\nORDER = lambda: request.args.get('by')\n`, {});
  expect((await agent.check({ route: '/fares' })).verdict).toBe(verdict);
});

test("a list fails if its pages' links now lead to another list's", async () => {
  const { agent, serve } = await startFerries({
    '/fares': `<p>Nine euros</p>${pagerTo('/fares')}`,
  });
  const reasonWith = async (fare: string, pager: string) => {
    await agent.turn();
    const html = `<p class="fare">${fare} euros</p>`;
    await serve('templates/fares.html', html, { '/fares': html + pager });
    return (await agent.check({ route: '/fares' })).reason;
  };
  const lost = /now lead to those of "\/news"/;
  expect(await reasonWith('Two', pagerTo('/fares').replaceAll('">', '#">'))).not.toMatch(lost);
  expect(await reasonWith('Ten', pagerTo('/news'))).toMatch(lost);
  expect(await reasonWith('Six', pagerTo('/news'))).toMatch(lost);
  expect(await reasonWith('One', pagerTo('/fares'))).not.toMatch(lost);
});

test.each([
  ['/fare', 'BROKEN'],
  ['/créw', 'BROKEN'],
  ['/jobs', 'PASS'],
])('a new link to %s, which is no route, is %s', async (route, verdict) => {
  const { agent, serve, page } = await startFerries();
  const html = `<meta charset="utf-8"><h1>Ferries</h1><a href="/news">News</a> <a href="${route}">More</a>`;
  await serve('templates/home.html', html, { '/': page(html) });
  expect((await agent.check()).verdict).toBe(verdict);
});

test.each([
  ['{{ key }}', 'BROKEN'],
  ['', 'PASS'],
])('a link to "/news?=2" that is written "/news?%s=2" is %s', async (key, verdict) => {
  const { agent, serve } = await startFerries();
  const html = (name: string) => `<h1>Ferries</h1><a href="/news?${name}=2">More</a>`;
  await serve('templates/home.html', html(key), { '/': html('') });
  expect((await agent.check()).verdict).toBe(verdict);
});

test('a link may begin to lead to a part of its page', async () => {
  const link = (href: string) => `<h1>Ferries</h1><a href="${href}">To ${href}</a>`;
  const { agent, serve } = await startFerries({ '/': link('/news') });
  await serve('templates/home.html', link('/news#news'), { '/': link('/news#news') });
  const check = await agent.check();
  expect([check.verdict, check.warnings.join()]).toEqual([
    'PASS',
    expect.not.stringContaining('no route'),
  ]);
});

test("the agent's steps find a button outside its form on a page with no before", async () => {
  const { agent, serve } = await startFerries({ '/inbox': '<h1>Inbox</h1>' });
  const html =
    '<div><form method="post"><input name="desc"><button>Add a file</button></form><button type="submit">Keep</button></div>';
  await serve('templates/inbox.html', html, { '/inbox': html });
  const check = await agent.check({ route: '/inbox', steps: ['click Keep'] });
  expect(check.reason).toMatch(/"Keep".* stands outside its form/);
});

test('a page that the agent names is looked at, though the edit spares it', async () => {
  const { agent, restyle } = await startFerries();
  await restyle('navy', 'green');
  expect(routesOf(await agent.check({ route: '/crew' }))).toEqual(['/crew']);
});

test("a crash on another of a template's pages is found", async () => {
  const { agent, page, serve } = await startFerries();
  await serve('templates/boat.html', '<h1>Ship {{ id }}</h1>', {
    '/boats/1': page('<h1>Ship 1</h1>'),
    '/boats/2': (_request, response) => response.writeHead(500).end('No captain'),
  });
  expect((await agent.check()).reason).toMatch(/^On \/boats\/2: .*500/);
});

test.each([
  ['that the first page does not take', '<h1>Boat 1</h1>'],
  ['beside a change that all pages show', '<h1>Ship 1</h1>'],
])('a fault is found in a branch of a template %s', async (_, first) => {
  const { agent, page, serve } = await startFerries();
  const branch = '{% if late %}<p class="late">{{ delay }} minutes late</p>{% endif %}';
  await serve('templates/boat.html', first.replace('1<', '{{ id }}<') + branch, {
    '/boats/1': page(first),
    '/boats/2': page(`${first.replace('1<', '2<')}<p class="late">NaN minutes late</p>`),
  });
  expect((await agent.check()).reason).toMatch(/^On \/boats\/2: .*NaN/);
});

test.each(['<a href="/boats/2">Two</a>', '<table><tr data-href="/boats/2"><td>Two</table>'])(
  'a page to which only a distant one links has a before at the first edit: %s',
  async (link) => {
    const { agent, page, serve } = await startFerries({
      '/': '<h1>Ferries</h1>',
      '/fares': link,
    });
    await serve('templates/boat.html', '<h1>Ship {{ id }}</h1>', {
      '/boats/2': page('<h1>Ship 2</h1>'),
    });
    expect((await agent.check()).reason).toBe('On /boats/2: "Boat 2" became "Ship 2".');
  },
);

test('the user is told of a route that draws the edit, and that may act', async () => {
  const { agent, page, serve, site } = await startFerries();
  await serve('templates/_card.html', '<p>Captain Ada</p>', {
    '/crew': page(`<p>Captain Ada</p>${FORM}`),
  });
  expect((await agent.check()).unseen).toMatchObject([{ route: '/inbox' }]);
  expect(await agent.verify()).toBeFalsy();
  expect(await agent.reply()).toContain('Not seen on any screen: /inbox.');
  expect(site.requests).not.toContain('/inbox');
});

test('a page that failed already is no news, though its error page has the time', async () => {
  const { agent, page, site } = await startFerries();
  site.pages['/news'] = (_, response) =>
    void response
      .writeHead(500, { 'content-type': 'text/html' })
      .end(`<h1>No template</h1><p>Server time: ${Date.now()}`);
  await agent.edit(
    'app.py',
    `${APP}\nLATE = 5\n`,
    () => (site.pages['/'] = page('<h1>Boats</h1>')),
  );
  const check = await agent.check();
  expect(check).toMatchObject({ verdict: 'PASS', failing: false });
  expect(check.warnings.join()).toMatch(/On \/news: It was so before/);
});

test.each([
  ['shows elsewhere', '<p>Captain Ada</p>', 'PASS'],
  ['shows nowhere', '<p>Ada</p>', 'NO_CHANGE'],
])(
  'the fault of a page with no before and no tie to an edit that %s only warns',
  async (_, card, verdict) => {
    let isEdited = false;
    // Before the edit it hangs up, so nothing is recorded of it.
    const lost = (_, response) =>
      isEdited ? response.writeHead(500).end('No template') : response.destroy();
    const { agent, page, site } = await startFerries(
      { '/lost': lost },
      {
        'app.py': `${APP}\n${route('/lost', 'lost')}`,
        'templates/news.html': '{% include "_card.html" %}',
      },
    );
    await agent.edit('templates/_card.html', `${card}\n`, () => {
      isEdited = true;
      site.pages['/crew'] = page(card + FORM);
    });
    const check = await agent.check();
    expect(check.verdict).toBe(verdict);
    expect(check.warnings.join()).toMatch(/On \/lost: This may be older than the edit/);
  },
);

test.each([
  ['has no verdict, though other pages are unchanged', '<p>Captain Ada is late</p>', 'NO_BASELINE'],
  ['is not compared with itself while the edit is sought', '<p>No delays</p>', 'NO_CHANGE'],
])('a page with no before %s', async (_, news, first) => {
  let isEdited = false;
  const { agent } = await startFerries(
    {
      '/news': (_, response) =>
        isEdited ? answer('text/html', () => news)(_, response) : response.destroy(),
    },
    {
      'templates/news.html': '{% include "_card.html" %}',
      'templates/home.html': '{% include "_card.html" %}',
    },
  );
  const card = '<p>Ada</p>\n{% if late %}<p>Captain Ada is late</p>{% endif %}';
  await agent.edit('templates/_card.html', card, () => (isEdited = true));
  expect((await agent.check()).verdict).toBe(first);
  if (first === 'NO_CHANGE')
    expect((await agent.check({ route: '/news' })).verdict).toBe('NO_BASELINE');
});

test('a field that is renamed fails until the server reads the new name', async () => {
  const { agent, page, serve } = await startFerries();
  await agent.edit('static/vendor/tips.js', 'export const kinds = ["note"];');
  await agent.edit('log.py', 'def add(book):\n    note = book.note("Saved")\n');
  const form = FORM.replace('desc', 'note').replace('Save', 'Keep');
  await serve('templates/crew.html', `{% include "_card.html" %}${form}`, {
    '/crew': page(`<p>Ada</p>${form}`),
  });
  expect((await agent.check()).reason).toMatch(/"desc".* now sent as "note".* app\.py has the old/);
  await agent.turn();
  await serve('templates/crew.html', `<p>Bea</p>${form}`, { '/crew': page(`<p>Bea</p>${form}`) });
  expect((await agent.check()).reason).toMatch(/"note".* still has a name that no code reads/);
  await agent.edit('app.py', `${APP}\nNOTE = lambda: request.form['note']\n`);
  expect((await agent.check()).failing).toBe(false);
});

test('a link that lacks its first slash is dead on a page below the top', async () => {
  const { agent, page, serve } = await startFerries();
  const html = '<h1>Boat 1</h1><a href="fares">Fares</a>';
  await serve('templates/boat.html', html, { '/boats/1': page(html) });
  expect(await agent.check()).toMatchObject({
    verdict: 'BROKEN',
    reason: expect.stringMatching(
      /"\/boats\/fares", which is no route of the app, though "\/fares" is/,
    ),
  });
});

test.each([
  ['/routes?from={{ id }}', 'BROKEN'],
  ['/routes?from=1', 'PASS'],
  ['/routes', 'PASS'],
])('a new link to %s, which is no route, is %s', async (href, verdict) => {
  const { agent, page, serve } = await startFerries();
  const html = `<h1>Boat 1</h1><a href="/fares">Fares</a> <a href="${href}">Routes</a>`;
  await serve('templates/boat.html', html, { '/boats/1': page(html.replace('{{ id }}', '1')) });
  expect((await agent.check()).verdict).toBe(verdict);
});

test("the agent is asked to send a new form to the server's edited code, which may refuse it", async () => {
  let form = '';
  const { agent } = await startFerries({
    '/fares': (request, response) =>
      request.method === 'POST'
        ? response.writeHead(403).end('No CSRF token')
        : answer('text/html', () => `<p class="fare">Nine euros</p>${form}`)(request, response),
  });
  const mail = FORM.replace('<input', '<input type="email" required');
  await agent.edit(
    'app.py',
    APP.replace('def fares(id=0):\n', "$&    note = request.form.get('desc')\n"),
  );
  await agent.edit(
    'templates/fares.html',
    `<p class="fare">Nine euros</p>${mail}`,
    () => (form = mail),
  );
  expect((await agent.check()).unseen).toMatchObject([
    {
      file: 'app.py',
      why: expect.stringMatching(/kept the form of the new button "Save"/),
    },
  ]);
  expect(await agent.verify()).toMatch(/app.py has not been seen/);
  const steps = ['fill Note=ada@ferries.test', 'click Save'];
  expect((await agent.check({ route: '/fares', steps })).reason).toMatch(
    /refused the form with status 403/,
  );
});

test('nobody is asked to send a new form that only acts', async () => {
  const { agent, page, serve } = await startFerries();
  const html =
    '<p class="fare">Nine euros</p><form method="post"><button>Cancel all</button></form>';
  await agent.edit('app.py', APP.replace('def fares(id=0):\n', '$&    wanted = request.form\n'));
  await serve('templates/fares.html', html, { '/fares': page(html) });
  expect((await agent.check()).controls).toMatchObject([
    { after: [{ text: 'sends POST /fares' }] },
  ]);
  expect(await agent.verify()).toBeFalsy();
});

test("a link below the page's folder may be for a handler that was not read", async () => {
  const { agent, page, serve } = await startFerries();
  const html = '<h1>Boat 1</h1><a href="/boats/fares">Fares</a>';
  await serve('templates/boat.html', html, { '/boats/1': page(html) });
  expect((await agent.check()).verdict).toBe('PASS');
});

test('one page stands for its template, though each links to another first', async () => {
  const { agent, site, page, serve } = await startFerries();
  const boat = (id: number) => page(`<h1>Boat ${id}</h1><a href="/boats/${id + 1}">Next</a>`);
  for (let id = 1; id < 7; id++) site.pages[`/boats/${id}`] = boat(id);
  await serve('templates/boat.html', '<h1>Ship {{ id }}</h1>', {
    '/': site.pages['/'],
    ...Object.fromEntries(
      [1, 2, 3, 4, 5, 6].map((id) => [`/boats/${id}`, boat(id).replace('Boat', 'Ship')]),
    ),
  });
  expect(routesOf(await agent.check())).toEqual(['/boats/1']);
});

const COLUMNS = (main: string, side = '<p>Timetable for the summer</p>') =>
  `<div style="display: flex"><div style="flex: 2"><h1>Crew</h1>${main}</div><aside style="flex: 1">${side}</aside></div>`;

test.each([
  [
    'is never closed',
    COLUMNS('<div><p>Ada and Bea</p>'),
    /slipped into another part.*<div> that is never closed/,
  ],
  [
    'is closed twice',
    COLUMNS('<p>Ada and Bea</p></div>'),
    /fallen out of its part.*<\/div> too many/,
  ],
  ['is left open at the end, and moves nothing', `${COLUMNS('<p>Ada</p>')}<div>Bea`, undefined],
  [
    'holds a part that was moved into it',
    COLUMNS('<p>Ada</p><p>Timetable for the summer</p>', ''),
    undefined,
  ],
])('a tag that %s', async (_, html, says) => {
  const { agent, site, serve } = await startFerries();
  site.pages['/crew'] = COLUMNS('<p>Ada</p>');
  await serve('templates/crew.html', html, { '/crew': html });
  expect(await agent.check()).toMatchObject(
    says ? { verdict: 'BROKEN', reason: expect.stringMatching(says) } : { verdict: 'PASS' },
  );
});
