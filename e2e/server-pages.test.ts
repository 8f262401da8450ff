// Which pages of a site that its server draws get a browser, and what is told of the others.
import { expect, test, vi } from 'vitest';
import { APP, FORM, route, startFerries } from './support/targets/ferries.ts';
import { answer } from './support/targets/site.ts';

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
