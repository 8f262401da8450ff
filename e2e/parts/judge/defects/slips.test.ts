// Slips that leave a page looking tidy, each beside a design that comes near to it.
import { expect, test } from 'vitest';
import { reportDefects } from '../../../../src/main/judge/defects/index.ts';
import { useDrawing } from '../../../support/targets/drawn.ts';

const draw = useDrawing();

/** `html` is written as `«before|after»`. Gives the reason if the edit broke the page. */
async function reasonFor(html: string, removed: string, added: string, signals = {}) {
  const side = (part: string) => draw(html.replace(/«([^|]*)\|([^»]*)»/g, part), { signals });
  const [before, after] = [await side('$1'), await side('$2')];
  return reportDefects(before, after, { ignore: [], edit: { removed, added } }).reason;
}

const field = (label: string, value: string) => `<input aria-label=${label} value="«${value}|»">`;

test('fields that lose their values are emptied, unless the edit or a sent form clears them', async () => {
  const two = field('Von', 'Wien') + field('Nach', 'Linz');
  expect(await reasonFor(two, 'trip.from', 'trip.start')).toMatch(/"Von".* it held "Wien"/);
  expect(await reasonFor(two, "'Wien', 'Linz'", "'', ''")).toBeUndefined();
  expect(await reasonFor(two, 'useForm({ defaultValues })', 'useForm()')).toBeUndefined();
  expect(await reasonFor(two, '', 'reset()', { steps: ['fill Von=Wien'] })).toBeUndefined();
});

test('one field that loses its value is emptied only if the edit means to fill it', async () => {
  const one = field('Von', 'Wien');
  expect(await reasonFor(one, '{{ form.start }}', '<input name="start">')).toMatch(/now empty/);
  expect(await reasonFor(one, 'start: home', "start: ''")).toBeUndefined();
});

test('a select that loses its options is emptied, unless it now waits for another', async () => {
  const select = (more = '') =>
    `<select aria-label=Ziel ${more}><option>Alle«<option>Wien Meidling<option>Linz|»</select> Gleis`;
  expect(await reasonFor(select(), 'in stops', 'in halts')).toMatch(/"Ziel".* no options left/);
  expect(await reasonFor(select('«|disabled»'), 'in stops', 'in halts')).toBeUndefined();
});

test.each([
  ['«on|»', '', '.on{color:red}', /"Halte".* no longer stands out/],
  ['on', '«|on»', '.on{color:red}', /"Start".* is now marked as the open page too/],
  ['on', '', '.on{«color:red|font-weight:700»}', undefined],
  ['«|on»', '«|on»', '.on{color:red}', /"Start".* is now marked as the open page too/],
  ['«|on»', '', '.on{color:red}', undefined],
  ['on', '', '.on{«color:red|outline:solid»}', undefined],
  ['«on|»', '«|on»', '.on{color:red}', /"Halte".* no longer stands out/],
])('the open page is marked %j and the first %j under %s', async (own, home, style, says) => {
  const links = [
    `<a href="/" class="${home}">Start</a>`,
    `<a href="/stops" class="${own}">Halte</a>`,
    ...['Tarife', 'Hilfe'].map((name) => `<a href="/${name}">${name}</a>`),
  ];
  const html = `<style>${style}</style><ul>${links.map((link) => `<li>${link}`).join('')}</ul>`;
  const side = (part: string) =>
    draw(html.replace(/«([^|]*)\|([^»]*)»/g, part), { url: 'http://trains.test/stops' });
  const edit = { removed: 'path === to', added: 'path.startsWith(to)' };
  const { reason } = reportDefects(await side('$1'), await side('$2'), { ignore: [], edit });
  expect(reason).toEqual(says && expect.stringMatching(says));
});

const TAGS = '.tag-rot{background:#fbb} .tag-blau{background:#bbf} .tag-gelb{background:#ffb}';

test('a class that no rule has is a fault where it was to give a colour', async () => {
  const tag = (classes: string, more = '') =>
    `<style>${TAGS} ${more}</style><p>Wien <b class="${classes}">Voll</b></p>`;
  expect(await reasonFor(tag('«tag-rot|tag-Rot»'), 'lower', 'title')).toMatch(
    /"Voll".* has lost its background: no style rule has its class "tag-Rot"/,
  );
  expect(await reasonFor(tag('«tag-rot|js-state»'), 'tag-rot', 'js-state')).toBeUndefined();

  const added = `<style>${TAGS}</style><p>Wien «|<b class="tag-lila">Voll</b>»</p>`;
  expect(await reasonFor(added, '', '<b class="tag-{{ hue }}">')).toMatch(/lacks its colour/);
  expect(await reasonFor(added, '', '<b class="tag-lila">')).toBeUndefined();

  const renamed = tag('full', '«.full|.is-full»{background:#fbb}');
  expect(await reasonFor(renamed, '.full {', '.is-full {')).toMatch(/its class "full"/);
  const deleted = tag('full', '«.full{background:#fbb}|»');
  expect(await reasonFor(deleted, '.full { background: #fbb }', '')).toBeUndefined();
});

test.each([
  ['overflow-x:hidden', true],
  ['overflow-x:clip', false],
  ['overflow:auto;height:300px', false],
])('a sticky bar in a box with %s scrolls away: %s', async (style, isLost) => {
  const html = `<div style="«|${style}»"><h2 style="position:sticky;top:0">Halte</h2><p style="height:900px">Wien</div>`;
  expect(/scrolls away with the page/.test((await reasonFor(html, '', style)) ?? '')).toBe(isLost);
});

test.each([
  ['2', /The total of "Preis".* now stands under another column/],
  ['«2|3»', undefined],
])('a total after a cell of the span %s, when a column comes', async (span, says) => {
  const row = (name: string) => `<tr>«|<td>Zug»<td>${name}<td>Gleis<td>9 €`;
  const head = '<tr>«|<th>Art»<th>Ziel<th>Steig<th>Preis';
  const html = `<table>${head}${row('Wien')}${row('Linz')}<tr><td colspan=${span}>Summe<td>18 €</table>`;
  expect(await reasonFor(html, '', '<td>Zug')).toEqual(says && expect.stringMatching(says));
});

test("junk in the tab's title is a fault", async () => {
  const html = '<title>«Wien|undefined» – Züge</title><p>Halte«|n»</p>';
  expect(await reasonFor(html, 'stop.name', 'stop.title')).toMatch(/is the tab's title/);
});

test.each([
  ['«<div>Steig</div>|»', '«<div>4</div>|»', undefined],
  ['<div>Steig</div>', '«<div>4</div>|»', /"Steig".* no longer stands over its column/],
  ['«<div>Steig</div>|»', '<div>4</div>', /"Preis".* no longer stands over its column/],
])('a table of plain boxes with the heading %s over %s', async (heading, cell, says) => {
  const row = (name: string) => `<section><div>${name}</div>${cell}<div>9 €</div></section>`;
  const html = `<style>section, header { display: flex } div { width: 100px }</style>
    <header><div>Ziel</div>${heading}<div>Preis</div></header>
    <main>${['Wien', 'Linz', 'Graz'].map(row).join('')}</main>`;
  expect(await reasonFor(html, '<div>', '')).toEqual(says && expect.stringMatching(says));
});

test('a figure that goes from one of several like boxes is emptied, though markup was moved', async () => {
  const box = (name: string, figure: string) => `<p>${name} <b class="figure">${figure}</b></p>`;
  const html = box('Züge', '12') + box('Halte', '«48|»') + box('Linien', '3');
  expect(await reasonFor(html, '<p><b>{{ stops }}</b></p>', '{% include x %}')).toMatch(/"48"/);
  expect(await reasonFor(html, '<b>{{ stops }}</b>', '{% if staff %}')).toBeUndefined();
  expect(await reasonFor(html, '<Box stops={n} />', '<Box />')).toBeUndefined();
});

test('a link in an abridged title that its row crowds out is too narrow', async () => {
  const title = 'overflow:hidden;white-space:nowrap;text-overflow:ellipsis';
  const html = `<div style="display:grid;grid-template-columns:minmax(0,1fr) «90|430»px">
    <div style="${title}"><a href="#">Nachtzug von Wien nach Paris</a></div><div>Gleis 4</div></div>`;
  expect(await reasonFor(html, '90px', '430px')).toMatch(/is too narrow to show what it holds/);
});

test('a dialog that grows out of the top of the window is unreachable, though another says that it is out of use', async () => {
  const html = `<div role=dialog aria-hidden=true style="position:fixed;top:30%;translate:0 -50%;background:#eee">
    <button>Zurück</button><p style="height:«40|260»px">Halte</p></div>`;
  expect(await reasonFor(html, '40px', '260px')).toMatch(/"Zurück".* lies outside the window/);
});

test('cells that all leave their headings behind are a fault', async () => {
  const row = (name: string, time: string) =>
    `<tr>«<td>${name}<td>${time}<td>Mehr|<td>Mehr<td>${name}<td>${time}»`;
  const html = `<table><tr><th>Ziel<th>Zeit<th>Aktion${row('Wien', '7:15')}${row('Linz', '8:40')}</table>`;
  expect(await reasonFor(html, '<td>', '<td>')).toMatch(/"Ziel".* now stands over another column/);
});

test.each([
  ['«75|75»', '«25|33.3»', /has dropped below its row: the columns' widths come to 108%/],
  ['«75|66.6»', '«25|33.3»', undefined],
  ['«75|100»', '«25|100»', undefined],
])('columns of %s and %s per cent', async (first, second, says) => {
  const html = `<div style="display:flex;flex-wrap:wrap"><p style="width:${first}%">Wien</p><p style="width:${second}%">Gleis 4</p></div>`;
  expect(await reasonFor(html, 'col-3', 'col-4')).toEqual(says && expect.stringMatching(says));
});

test('a value that most rows lose is emptied, unless the edit gives it a condition', async () => {
  const rows = ['9', '14', '22', '31'].map(
    (fare, at) =>
      `<li><h4>Zug ${at}</h4><p>«${fare} €|<i>Nacht</i>${at ? '' : `<b>${fare} €</b>`}»</p>`,
  );
  const [html, removed] = [`<ul>${rows.join('')}</ul>`, '{{ fare }} €'];
  const added = '<i>{{ kind }}</i><b>{{ fare }} €</b>';
  expect(await reasonFor(html, removed, added)).toMatch(/"14 €".* is gone: 3 of 4 rows/);
  expect(await reasonFor(html, removed, `{% if cheap %}${added}`)).toBeUndefined();
  const raised = html.replaceAll('<i>Nacht</i>»', '<i>Nacht</i><b>5 €</b>»');
  expect(await reasonFor(raised, removed, added)).toBeUndefined();
});

test('Markdown that a template prints as it is, is junk', async () => {
  const html = '<p>Der Zug fährt «<b>täglich</b>|**täglich**» ab Wien</p>';
  expect(await reasonFor(html, '', '{{ post.raw }}')).toMatch(/its Markdown was not rendered/);
  expect(await reasonFor(html, '', 'Der Zug fährt **täglich** ab Wien {{ x }}')).toBeUndefined();
});

test.each([
  ['100', /now reaches over "Nachtzüge nach Wien"/],
  ['«100|160»', undefined],
])('a clear sidebar grows, beside a page that leaves it %s px', async (room, says) => {
  const html = `<nav style="position:fixed;inset:0 auto 0 0;width:«100|160»px;border-right:1px solid;pointer-events:none"><a href="#">Halte</a></nav>
    <h2 style="margin:60px 0 0 ${room}px">Nachtzüge nach Wien</h2>`;
  expect(await reasonFor(html, '100px', '160px')).toEqual(says && expect.stringMatching(says));
});

test('the body of a drawer that stops scrolling is no teaser, though a button follows it', async () => {
  const stops = Array.from({ length: 12 }, (_, at) => `<div style="height:36px">Halt ${at}</div>`);
  const html = `<div style="position:fixed;inset:0;display:flex;flex-direction:column;background:#eee">
    <div style="flex:1;overflow:«auto|hidden»">${stops.join('')}</div><button>Zu</button></div>`;
  expect(await reasonFor(html, 'auto', 'hidden')).toMatch(/cut off|out of sight/);
});
