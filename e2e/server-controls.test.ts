// The links, pagers and forms of a site that its server draws.
import { expect, test } from 'vitest';
import { APP, FORM, startFerries } from './support/targets/ferries.ts';
import { answer } from './support/targets/site.ts';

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

test.each([
  ['/crew', '/crew', /^The link "More" now leads to "\/crew", and no longer to "\/news"/],
  ['{{ pick }}', '/crew', /^Nothing on the screen changed/],
  ['/cre', '/cre', /no route of the app/],
])('a link that is only given the address %s', async (written, drawn, says) => {
  const html = (href: string) => `<h1>Ferries</h1><a href="${href}">More</a>`;
  const files = { 'templates/home.html': html('/news') };
  const { agent, serve } = await startFerries({ '/': html('/news') }, files);
  await serve('templates/home.html', html(written), { '/': html(drawn) });
  expect((await agent.check()).reason).toMatch(says);
  expect(!!(await agent.verify())).toBe(written !== '/crew');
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

test.each([
  ['<button class="big">Keep</button>', true],
  ['<button name="save">Keep</button>', false],
  ['<button name=save>Keep</button>', false],
  ['<p>Saved as you type</p>', false],
])(
  "a form whose server asks for its button's name, and which now has %s",
  async (button, fails) => {
    const form = (end: string) =>
      `<form method="post"><input aria-label="Note" name="desc">\n${end}\n</form>`;
    const old = form('<input type="submit" name="save" value="Save">');
    const { agent, serve } = await startFerries(
      { '/crew': old },
      { 'templates/crew.html': old, 'notes.py': `if 'save' in request.form:\n    keep()\n` },
    );
    const isBlamed = async (html: string) => {
      await serve('templates/crew.html', html, { '/crew': html });
      return /button's name "save", for which notes.py/.test((await agent.check()).reason);
    };
    expect(await isBlamed(form(button))).toBe(fails);
    await agent.turn();
    expect(await isBlamed(`<h1>Crew</h1>\n${form(button)}`)).toBe(fails);
  },
);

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
])('a new link to %s, far from any route, is %s', async (href, verdict) => {
  const { agent, page, serve } = await startFerries();
  const html = `<h1>Boat 1</h1><a href="/fares">Fares</a> <a href="${href}">Routes</a>`;
  await serve('templates/boat.html', html, { '/boats/1': page(html.replace('{{ id }}', '1')) });
  expect((await agent.check()).verdict).toBe(verdict);
});

test.each([400, 403])(
  "the agent is asked to send a new form to the server's edited code, which may refuse it with %i",
  async (status) => {
    let form = '';
    const { agent } = await startFerries({
      '/fares': (request, response) =>
        request.method === 'POST'
          ? response.writeHead(status).end('No CSRF token')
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
    expect((await agent.check({ route: '/fares', steps })).reason).toContain(
      `refused the form with status ${status}`,
    );
  },
);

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
