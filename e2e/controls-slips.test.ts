// Controls that still do something, but not what they are for.
import { expect, test } from 'vitest';
import { outcomesOf, startPage } from './support/plain-page.ts';
import { answer } from './support/targets/site.ts';

const PORTS = `<h1>Ports</h1><ul id="list"></ul><script>
  let ports = ['Hull', 'Kiel', 'Oban', 'Riga'];
  function drop(at) { ports.splice(at, 1); draw(); }
  function draw() {
    while (list.children.length > ports.length) list.lastChild.remove();
    ports.forEach((port, at) => {
      if (!list.children[at]) list.insertAdjacentHTML('beforeend', '<li><b></b><button onclick="drop(' + at + ')">Drop</button>');
      list.children[at].firstChild.textContent = port;
    });
  }
  draw();</script>`;

test.each([
  ['ports.splice(at - 1, 1)', 'dead'],
  ['ports = ports.toSpliced(at, 1); list.replaceChildren()', 'same'],
])("a row's button that now runs %s is %s", async (code, outcome) => {
  const { agent, edit } = await startPage(PORTS);
  await edit(['ports.splice(at, 1)', code]);
  const check = await agent.check();
  expect(outcomesOf(check)).toEqual({ 'button "Drop"': outcome });
  expect(/removes "Riga" elsewhere/.test(check.reason)).toBe(outcome === 'dead');
});

test.each([
  ['2 - at', 'dead'],
  ['at', 'new'],
])("a row's new button that removes row %s is %s", async (index, outcome) => {
  const { agent, edit } = await startPage(
    '<ul id="list"><li>Hull</li><li>Kiel</li><li>Oban</li></ul>',
  );
  const add = `[...list.children].forEach((row, at, rows) => row.appendChild(Object.assign(
    document.createElement('button'), { textContent: 'Drop', onclick: () => rows[${index}].remove() })))`;
  await edit(['</ul>', `</ul><script>${add}</script>`]);
  expect((await agent.check()).controls[0].outcome).toBe(outcome);
});

test.each([
  ['Seite 2 von 2', 'broken'],
  ['Woche 2', 'new'],
])('a new button that leads to an empty list called %s is %s', async (second, outcome) => {
  const { agent, edit } = await startPage('<ul id="list"><li>Hull<li>Kiel<li>Oban</ul>');
  const turn = `list.replaceChildren(); place.textContent = '${second}'`;
  const pager = `<p id="place">${second.replace('2', '1')}</p><button onclick="${turn}">Weiter</button>`;
  await edit(['</ul>', `</ul>${pager}`]);
  expect(outcomesOf(await agent.check())).toEqual({ 'button "Weiter"': outcome });
});

test('a new button that marks its own row removes no other', async () => {
  const { agent, edit } = await startPage('<ul><li>Hull<!-- 1 --><li>Kiel<!-- 2 --></ul>');
  const star = `<button onclick="className = 'starred'; style.color = 'navy'">Star</button>`;
  await edit(['<!-- 1 -->', star], ['<!-- 2 -->', star]);
  expect((await agent.check()).verdict).toBe('PASS');
});

test('a toggle that now starts closed is not blamed for what the open page always had', async () => {
  const { agent, edit } =
    await startPage(`<button onclick="ways.hidden = !ways.hidden">Menu</button>
    <p id="ways">Ferries to undefined</p>`);
  await edit(['id="ways"', 'id="ways" hidden']);
  const check = await agent.check();
  expect([check.verdict, outcomesOf(check)]).toEqual(['PASS', { 'button "Menu"': 'changed' }]);
});

test('a width with neither links nor a menu button fails until they give way together', async () => {
  const links = ['Fares', 'Crew', 'News'].map((name) => `<a href="/${name}">${name}</a> `).join('');
  const { agent, edit } = await startPage(
    `<meta name="viewport" content="width=device-width"><style>nav { display: none }
    @media (min-width: 700px) { .from7 { display: block } .to7 { display: none } }
    @media (min-width: 900px) { .from9 { display: block } .to9 { display: none } }</style>
    <button class="to7">Menu</button><nav class="from7">${links}</nav><h1>Ferries</h1>`,
    { viewport: '1000x300' },
  );
  await edit(['"from7"', '"from9"']);
  expect((await agent.check()).reason).toMatch(/At 700 px.* lacks 3 controls.* button "Menu"/);
  await agent.turn();
  await edit(['Ferries', 'Boats']);
  expect((await agent.check()).verdict).toBe('BROKEN');
  await edit(['"to7"', '"to9"']);
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', failing: false });
});

test('a tab whose panel no longer comes is dead', async () => {
  const { agent, edit } =
    await startPage(`<p role="tablist"><button role="tab" aria-selected="false"
    onclick="for (const it of panels.children) it.hidden = it.id !== 'fares'">Fares</button></p>
    <div id="panels"><p>Every hour</p><ul id="fares" hidden><li>Adult<li>Child<li>Dog</ul></div>`);
  await edit(["'fares'", "'prices'"]);
  expect((await agent.check()).reason).toMatch(
    /now only hides "Every hour": it used to show "Adult"/,
  );
});

test.each([
  ['first.value = value', 'BROKEN'],
  ['', 'PASS'],
])('a new field that fills an old one which runs "%s" in turn', async (back, verdict) => {
  const form = `<form><input id="last" type="password" aria-label="Surname" oninput="${back}"><!-- more --></form>`;
  const { agent, edit } = await startPage(form);
  await edit([
    '<!-- more -->',
    '<input id="first" aria-label="Name" oninput="last.value = value">',
  ]);
  const check = await agent.check();
  expect([check.verdict, /both hold one value/.test(check.reason)]).toEqual([verdict, back !== '']);
});

test('a field is lost if an edit lists all the others and never names it', async () => {
  const fields = ['town', 'street', 'floor', 'bell'];
  const inputs = (names: string[]) => names.map((name) => `<input name="${name}">`).join('');
  const form = (inner: string) => `<form method="post">\n${inner}\n<button>Save</button></form>`;
  const { agent, site } = await startPage(form('{{ all_fields }}'), undefined, {
    '/': form(inputs(fields)),
  });
  const next = form(inputs(fields.slice(0, 3)));
  await agent.edit('index.html', next, () => (site.pages['/'] = next));
  expect((await agent.check()).reason).toMatch(
    /no longer sends the field "bell", which the edit left out/,
  );
});

test('a new button in an old dialog is tried', async () => {
  const { agent, edit } = await startPage(`<button onclick="box.showModal()">Share</button>
    <dialog id="box"><p>Copy the link</p>\n<!-- foot -->\n</dialog>`);
  await edit(['<!-- foot -->', '<button data-dismiss="box">Done</button>']);
  expect((await agent.check()).unseen).toMatchObject([{ why: expect.stringContaining('"Done"') }]);
  expect((await agent.check({ steps: ['click Share', 'click Done'] })).verdict).toBe('BROKEN');
});

test('a submit button that stands outside its form is dead, on a new page too', async () => {
  const { agent, site } = await startPage('<h1>Ferries</h1>');
  const html =
    '<div><form><input aria-label="Port"></form><button type="submit">Book</button></div>';
  await agent.edit('book.html', html, () => (site.pages['/book.html'] = html));
  const check = await agent.check({ route: '/book.html', steps: ['click Book'] });
  expect(check.reason).toMatch(/"Book".* stands outside its form/);
});

test.each(['', "matchMedia('(prefers-color-scheme: dark)');"])(
  'a colour is judged in a dark theme that only a switch turns on, after "%s"',
  async (asking) => {
    const { agent, edit } = await startPage(`<style>.night { background: #111; color: #eee }</style>
    <button onclick="toggleTheme()">Mond</button>\n<p>Night boat to Hull</p>
    <script>${asking} function toggleTheme() { document.body.classList.toggle('night'); }</script>`);
    await edit(['<p>', '<p style="background: #ecebff">']);
    expect((await agent.check()).reason).toMatch(
      /"click Mond".*"Night boat to Hull".* cannot be told/,
    );
  },
);

test("a phone's menu button may go only if something else leads to its links", async () => {
  const { agent, edit } = await startPage(
    `<meta name="viewport" content="width=device-width"><style>@media (max-width: 600px) { nav:not(.open), .gone, .lost { display: none } }</style>
    <button class="bell" onclick="this.append('!')">Bell</button> <button class="menu" onclick="ways.className = 'open'">Menu</button>
    <nav id="ways"><a href="/fares">Fares</a> <a href="/#crew">Crew</a> <a href="/#news">News</a></nav><h1>Ferries</h1>`,
    { viewport: '800x300' },
  );
  await edit(['"bell"', '"gone"']);
  expect((await agent.check()).verdict).toBe('PASS');
  await edit(['"menu"', '"lost"']);
  expect((await agent.check()).reason).toMatch(/At 390 px.* has lost the button "Menu".* 3 links/);
  await edit(['"lost"', '"menu"']);
  expect((await agent.check()).views.map(({ verdict }) => verdict)).not.toContain('BROKEN');
  await edit(['"menu"', '"lost"']);
  expect((await agent.check()).verdict).toBe('BROKEN');
  await agent.reply();

  await agent.turn();
  await edit(['Ferries', 'Boats']);
  expect((await agent.check()).verdict).toBe('BROKEN');
  await edit(['"lost"', '"menu"']);
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', failing: false });
});

test.each([
  ['hidden', 'dead'],
  ['visible', 'new'],
])('a new menu in a bar whose overflow is %s is %s', async (overflow, outcome) => {
  const { agent, edit } = await startPage(
    `<nav style="overflow: ${overflow}; position: relative">Ferries\n<!-- menu -->\n</nav><p style="height: 90px">`,
  );
  const menu =
    '<div style="position: absolute; top: 100%"><a href="/">Fares</a> <a href="/">Crew</a></div>';
  await edit(['<!-- menu -->', `<details><summary>More</summary>${menu}</details>`]);
  expect(outcomesOf(await agent.check())).toMatchObject({ 'button "More"': outcome });
});

test('a new button that does not open its menu is dead until it does', async () => {
  const { agent, edit } = await startPage(`<h1>Ferries</h1><!-- more --><script>
    for (const it of document.querySelectorAll('[data-toggle]'))
      it.onclick = () => (it.nextElementSibling.hidden = false);</script>`);
  const menu = '<nav hidden><a href="/about.html">Tickets</a></nav>';
  await edit(['<!-- more -->', `<a href="#" role="button" data-bs-toggle="menu">Ada</a>${menu}`]);
  expect((await agent.check()).reason).toMatch(/"Ada".* does not open "Tickets"/);
  await edit(['Ferries', 'Boats']);
  expect((await agent.check()).reason).toMatch(/"Ada".* does not open "Tickets"/);
  await edit(['data-bs-toggle', 'data-toggle']);
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', failing: false });
});

test.each([
  ['', 'dead'],
  ['event.stopPropagation(), ', 'new'],
  ["event.stopPropagation(), history.pushState(0, '', '?menu'), ", 'new'],
])('a new menu in a row that leads away, whose button runs "%s", is %s', async (stop, outcome) => {
  const { agent, edit } = await startPage(
    `<table><tr onclick="location = '/about.html'"><td width="300">Ada<td><!-- more --></table>`,
  );
  const button = `<button data-toggle="menu" onclick="${stop}nextSibling.hidden = false">More</button>`;
  await edit(['<!-- more -->', `${button}<p role="menu" hidden>Rename</p>`]);
  expect(outcomesOf(await agent.check())).toMatchObject({ 'button "More"': outcome });
});

test("a form's button is tried though its fields hide the form's own properties", async () => {
  const fields = ['children', 'elements', 'attributes', 'matches', 'style', 'id', 'action'].map(
    (name) => `<input name="${name}" aria-label="${name}">`,
  );
  const { agent, edit } = await startPage(
    `<form method="post" style="height: 30px; overflow: auto"><button>Book</button>${fields.join('<br>')}</form>`,
  );
  await edit(['<button>', '<button type="button">']);
  expect(outcomesOf(await agent.check())).toMatchObject({ 'button "Book"': 'dead' });
});

test("a dialog's button does not change by coming to lie under the pointer", async () => {
  const { agent, edit } = await startPage(`<style>dialog button:hover { background: gold }</style>
    <button style="position: absolute; top: 10px" onclick="seat.showModal()">Book</button>
    <dialog id="seat" style="margin: 0; padding: 0"><button style="width: 200px; height: 60px">Hold</button></dialog>`);
  await edit(['top: 10px" onclick="', 'top: 200px" onclick="void 0; ']);
  const check = await agent.check({ steps: ['click Book'] });
  expect(check.reason).toMatch(/"Book"/);
  expect(check.reason).not.toMatch(/"Hold"/);
});

test('a styled checkbox is dead once its label names no field', async () => {
  const { agent, edit } = await startPage(
    '<h1>Seats</h1><p><input type="checkbox" id="quiet"><label for="quiet">Quiet deck</label></p>',
  );
  await edit(['id="quiet"', 'id="calm" style="position: absolute; opacity: 0; z-index: -1"']);
  expect((await agent.check()).reason).toMatch(/"Quiet deck".* points at the id "quiet"/);
  await edit(['for="quiet"', 'for="calm"']);
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', failing: false });
});

test('a button that now only scrolls the page is dead', async () => {
  const { agent, edit } = await startPage(`<p style="height: 500px">Trip</p>
    <button onclick="fares.hidden = false">Next</button><ul id="fares" hidden><li>Adult<li>Child<li>Dog</ul>`);
  await edit(['fares.hidden = false', 'fares.hidden; scrollTo(0, 0)']);
  expect((await agent.check()).reason).toMatch(
    /"Next".* now only scrolls: it used to show "Adult"/,
  );
});

test('the side of a new switch that is chosen already need not be shown', async () => {
  const { agent, edit } = await startPage('<p id="fare">9 euros</p><!-- more -->');
  const side = (name, fare) =>
    `<button onclick="fare.innerText = '${fare} euros'">${name}</button>`;
  await edit(['<!-- more -->', side('Single', 9) + side('Return', 16)]);
  const check = await agent.check();
  expect(outcomesOf(check)).toEqual({ 'button "Single"': 'new', 'button "Return"': 'new' });
  expect(check.unseen).toBeUndefined();
});

test('an edit is found in a menu whose frame has the role of a tooltip', async () => {
  const { agent, edit } = await startPage(`<button onclick="ways.hidden = false">Ada</button>
    <div role="tooltip" id="ways" hidden><p role="menuitem">Tickets</p></div>`);
  await edit(['Tickets', 'Passes']);
  expect((await agent.check()).reason).toMatch(/"click Ada": "Tickets" became "Passes"/);
});

test("a theme's switch is found in a closed menu", async () => {
  const { agent, edit } = await startPage(`<style>.night { background: #111; color: #eee }</style>
    <button aria-haspopup="menu" onclick="nextSibling.hidden = false">Mehr</button><div role="menu" hidden><button onclick="toggleTheme()">Mond</button></div>
    <p>Night boat to Hull</p>
    <script>function toggleTheme() { document.body.classList.toggle('night'); }</script>`);
  await edit(['<p>', '<p style="background: #ecebff">']);
  expect((await agent.check()).reason).toMatch(
    /"click Mond".*"Night boat to Hull".* cannot be told/,
  );
});

test('a control is tried when the script that it names is no longer loaded', async () => {
  const { agent, edit } = await startPage(
    `<h1>Ferries</h1>\n<button onclick="fares.show()">Fares</button>\n<script src="/fares.js"></script>`,
    undefined,
    {
      '/fares.js': answer(
        'text/javascript',
        () => "var fares = { show: () => document.body.append('Nine euros') }",
      ),
    },
  );
  await edit(['Ferries', 'Boats'], ['<script src="/fares.js"></script>', '']);
  expect((await agent.check()).reason).toMatch(/fares is not defined/);
});

test('a page that asks again at each answer is broken, and one that polls is not', async () => {
  const { agent, edit } = await startPage(
    `<h1>Ferries</h1><script>const ask = () => fetch('/api/trips').then(() => {}); ask()</script>`,
    undefined,
    { '/api/trips': answer('application/json', () => '[]') },
  );
  await edit(['Ferries', 'Trips'], ['() => {}', '() => setTimeout(ask, 100)']);
  expect((await agent.check()).verdict).toBe('PASS');
  await edit(['() => setTimeout(ask, 100)', 'ask']);
  expect((await agent.check()).reason).toMatch(/request for \/api\/trips is sent again and again/);
});
