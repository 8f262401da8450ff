import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { reportDefects } from '../../../../src/main/judge/defects/index.ts';
import { DESIGNS, MISTAKES } from '../../../../src/main/judge/defects/testing/edits.ts';
import type { EditedLines, Screen } from '../../../../src/main/judge/types.ts';
import { useDrawing } from '../../../support/targets/drawn.ts';

const draw = useDrawing();
const side = (html: string, part: '$1' | '$2') => draw(html.replace(/«([^|]*)\|([^»]*)»/g, part));
const drawEdit = async (html: string) => [await side(html, '$1'), await side(html, '$2')] as const;
const report = ([before, after]: readonly [Screen, Screen], edit?: EditedLines) =>
  reportDefects(before, after, { ignore: [], edit });

test.each(Object.entries(MISTAKES))('finds %s', async (_, [kind, html, says]) => {
  const { defects, reason } = report(await drawEdit(html));
  expect(defects).toMatchObject([{ kind, new: true, region: expect.any(Object) }]);
  expect(reason).toMatch(says);
});

test.each(Object.entries(DESIGNS))('leaves alone %s', async (_, html) => {
  expect(report(await drawEdit(html))).toEqual({ defects: [], warnings: [] });
});

test("a fade that takes a button's clicks only warns if it may be a teaser's", async () => {
  const fade = 'position:absolute;inset:0;background:linear-gradient(#0000,#eee)';
  const card = `<div style="position:relative;height:200px"><button>Buchen</button>«|<div style="${fade}"></div>»</div>`;
  expect(report(await drawEdit(card))).toMatchObject({
    defects: [],
    warnings: [{ text: expect.stringMatching(/"Buchen".* cannot be clicked/) }],
  });
  const glow = await drawEdit(card.replace('#eee', 'oklab(0.6 0 -0.2 / 0.15)'));
  expect(report(glow).reason).toMatch(/"Buchen".* cannot be clicked/);
});

describe("the edit's own lines", () => {
  const LOGIC = { removed: 'stops.filter(isOpen)', added: 'stops.filter(isOpen && isNear)' };
  const warns = (text: RegExp) => ({
    defects: [],
    warnings: [{ text: expect.stringMatching(text) }],
  });

  test.each([
    ['Lage', LOGIC, true],
    ['«Lage|Betreiber»', LOGIC, false],
    ['Lage', { removed: '', added: "'Unbekannt'" }, false],
    ['Lage', { removed: 'stop.state', added: "stop.status ?? 'Unbekannt'" }, true],
  ])('show whether one word in every row under %s is a fallback', async (heading, edit, isSlip) => {
    const rows = ['Wien<td>«Offen', 'Linz<td>«Voll', 'Graz<td>«Gestrichen'];
    const body = rows.map((row) => `<tr><td>${row}|Unbekannt»`).join('');
    const { defects } = report(await drawEdit(`<table><tr><th>Ziel<th>${heading}${body}`), edit);
    expect(defects.map(({ kind }) => kind)).toEqual(isSlip ? ['distorted'] : []);
  });

  test.each([
    ['22/49/2026', true],
    ['03.00.2026', true],
    ['2026-49-22', true],
    ['09/22/2026', false],
    ['22/09/2026', false],
  ])('show whether %s is no date', async (date, isJunk) => {
    const sides = await drawEdit(`<p>Ab «2026-09-22|${date}»</p>`);
    const { defects } = report(sides, { removed: "'%Y-%m-%d'", added: "'DD/mm/YYYY'" });
    expect(defects.map(({ kind }) => kind)).toEqual(isJunk ? ['junk_text'] : []);
    expect(report(sides, LOGIC)).toEqual({ defects: [], warnings: [] });
    const old = await drawEdit(`<p>Nr. ${date}</p>«|<p>Neu</p>»`);
    expect(report(old, { removed: '', added: 'YYYY-MM-DD' }).reason).toBeUndefined();
  });

  test.each([
    ["format(leaves, 'HH:MM')", true],
    ["leaves.strftime('%H:%m')", true],
    ["format(leaves, 'HH:mm')", false],
    ['<input placeholder="HH:MM">', false],
  ])('show whether a time from %s has the month for its minutes', async (added, isJunk) => {
    const { defects } = report(await drawEdit('<p>Ab «9:30 PM|21:01»</p>'), { removed: '', added });
    expect(defects.map(({ kind }) => kind)).toEqual(isJunk ? ['junk_text'] : []);
  });

  test.each([
    ['{ "name": "Linz", "gleis": 3 }', '{{ stop }}', true],
    ["{'name': 'Linz'}", '{{ stop }}', true],
    ['{ "name": "Linz" }', '{{ JSON.stringify(stop) }}', false],
    ['30 16, 2026', "{{ day.strftime('%M %d, %Y') }}", true],
    ['09 16, 2026', "{{ day.strftime('%m %d, %Y at %H:%M') }}", false],
    ['Halt object (5)', '{{ stop }}', true],
    ['Linz ()', '{{ name }} ({{ stop.platform }})', true],
    ['Linz ()', '{name} ({stop.platform})', true],
    ['Linz <small>()</small>', '<small>({{ stop.platform }})</small>', true],
    ['halt ()', '{{ name }} ()', false],
  ])('show whether %s, from %s, is a slip', async (text, added, isJunk) => {
    const { defects } = report(await drawEdit(`<p>«Linz|${text}»</p>`), { removed: '', added });
    expect(defects.map(({ kind }) => kind)).toEqual(isJunk ? ['junk_text'] : []);
  });

  test.each([
    ['von {{ stop.city }} &middot; {{ stop.trains }} Züge', 'von · Züge', 'fails'],
    ['{stop.name}: Gleis {stop.track}, heute', 'Linz: Gleis , heute', 'fails'],
    ['<b>{{ stop.trains.count }}</b> Züge', '<b></b> Züge', 'fails'],
    ['<b>{{ stop.trains.count }}</b> Züge', '<b>4</b> Züge', 'passes'],
    ['{{ if .Late }}Spät{{ end }}', 'Spät', 'passes'],
    ['Gleis:&nbsp;{stop.track}.', 'Gleis:&nbsp;4.', 'passes'],
    ['Gleis {{ stop.track }}', 'Gleis 4', 'passes'],
    ['{{ stop.fare }} € {{ stop.note }}', '9 €', 'passes'],
    ['Zug{{ stop.trains|pluralize }} heute', 'Zug heute', 'passes'],
    ['Gleis {stop.icon}', 'Gleis <b>4</b>', 'passes'],
    ['Öffnen</p><h2>Öffnen {{ stop.name }}', 'Öffnen', 'passes'],
  ])('show whether %s lacks a value in rows of %s', async (source, shown, outcome) => {
    const sides = await drawEdit(`<h2>Halte</h2>«|${`<p>${shown}</p>`.repeat(3)}»`);
    const { reason = '', warnings } = report(sides, { removed: '', added: `<p>${source}</p>` });
    expect([/prints nothing in all 3/.test(reason), warnings]).toEqual([outcome === 'fails', []]);
  });

  test('make a warning of an item that they write without its icon', async () => {
    const sides = await drawEdit(MISTAKES['a new item without the icon of its like'][1]);
    const added = '<li><div class="plate"></div>Graz</li>';
    expect(report(sides, { removed: '', added })).toMatchObject(warns(/is empty/));
  });

  test('tell a chart that is no longer drawn from one that they take out', async () => {
    const chart =
      '<svg width=200 height=120><rect width=40 height=90 /><text y=110>Mai</text></svg>';
    const card = (left) => drawEdit(`<section><h2>Züge</h2>«<p>${chart}</p>|${left}»</section>`);
    const sides = await card('<div style="height:120px"></div>');
    const sizing = { removed: 'height: 120', added: 'minHeight: 120' };
    expect(report(sides, sizing).reason).toMatch(/is no longer drawn, and its place is empty/);
    expect(report(sides, { removed: '<Chart />', added: '<div />' }).defects).toEqual([]);
    expect(report(await card(''), sizing).defects).toEqual([]);
    const boxed = (style) =>
      drawEdit(
        `<h2>Züge</h2><div id="box" style="«height:130px|${style}»">«${chart}|»</div><p>Wien`,
      );
    expect(report(await boxed('flex:1'), sizing).reason).toMatch(/its place has no height/);
    expect(
      report(await drawEdit(`<div id="box">«${chart}|»</div><p>Wien`), sizing).defects,
    ).toEqual([]);
    expect(report(await boxed('height:0'), sizing).defects).toEqual([]);
  });

  test('make a fault of items that are all the same, unless they type them', async () => {
    const item = (name, fare) => `<li><b>${name}</b> <i>${fare} Euro</i>`;
    const sides = await drawEdit(
      `<ul>«${item('Wien', 9)}${item('Linz', 7)}|${item('Graz', 4).repeat(2)}»</ul>`,
    );
    expect(report(sides, LOGIC).reason).toMatch(/"Graz".* is now each of a list's 2 items/);
    expect(report(sides, { removed: '', added: item('Graz', 4) }).defects).toEqual([]);
  });

  test('only warn of a value at the end, and not at all if one row has it', async () => {
    const edit = { removed: '', added: '<p>Gleis {{ stop.track }}</p>' };
    expect(
      report(await drawEdit(`<h2>Halte</h2>«|${'<p>Gleis</p>'.repeat(3)}»`), edit),
    ).toMatchObject(warns(/lacks a value/));
    const some = await drawEdit(`<h2>Halte</h2>«|${'<p>Gleis</p>'.repeat(3)}<p>Gleis 4</p>»`);
    expect(report(some, edit)).toEqual({ defects: [], warnings: [] });
  });

  test('excuse a list that they delete, and no other', async () => {
    const sides = await drawEdit(MISTAKES['a list with no items'][1]);
    const removed = "'Wien Meidling',\n'Linz Hafen',\n'Salzburg Süd',";
    expect(report(sides, { removed, added: '' })).toEqual({ defects: [], warnings: [] });
    expect(report(sides, { removed: '<Stop {...stop} />', added: '' }).warnings).toEqual([]);
    expect(report(sides, { removed: '<Stop />', added: '<Halt />' })).toMatchObject(warns(/empty/));
    expect(report(sides, { removed, added: `${removed} // sorted` }).reason).toMatch(
      /is now empty/,
    );
    expect(report(sides, LOGIC).reason).toMatch(/is now empty/);
  });

  test('do not excuse a cell whose words they only changed', async () => {
    const sides = await drawEdit(
      '<table><tr><td>Wien<td>«<b>Verspätet</b>|»<tr><td>Linz<td><b>Pünktlich</b></table>',
    );
    const removed = "late: 'Verspätet',";
    expect(report(sides, { removed, added: "late: 'Mit Verspätung'," }).reason).toMatch(
      /is now empty/,
    );
    expect(report(sides, { removed, added: "late: ''," })).toEqual({ defects: [], warnings: [] });
  });

  test("tell the app's notice for an empty list from one that they write", async () => {
    const sides = await drawEdit(
      '<h2>Halte</h2>«<ul><li>Wien<li>Linz<li>Graz</ul>|<i>Nichts gefunden</i>»',
    );
    expect(report(sides, LOGIC).reason).toMatch(/"Nichts gefunden".* shows in place of/);
    expect(report(sides)).toMatchObject(warns(/in place of/));
    expect(report(sides, { removed: '', added: 'return "Nichts gefunden"' }).defects).toEqual([]);
  });

  test.each(['7:15', '0,00 €', '1.1.1970'])('make a fault of %s in every row', async (value) => {
    const rows = ['Wien', 'Linz', 'Graz'].map(
      (name, at) => `<tr><td>${name}<td>«${at + 7}:15|${value}»`,
    );
    const sides = await drawEdit(`<table>${rows.join('')}</table>`);
    expect(report(sides, LOGIC).reason).toMatch(/stands in each of 3 rows: they had 3 different/);
    expect(report(sides)).toMatchObject(warns(/each of 3 rows/));
  });

  test('make a fault of a list that has each item twice, unless they type it again', async () => {
    const items = '<li>Wien<li>Linz<li>Graz';
    const sides = await drawEdit(`<ol>${items}«|${items}»</ol>`);
    expect(report(sides, LOGIC).reason).toMatch(/has each of its 3 items twice/);
    expect(report(sides, { removed: '', added: items })).toMatchObject(warns(/twice/));
  });

  test('make junk of an infinity, if they divide', async () => {
    const sides = await drawEdit('<p>«12|Infinity»</p><p>«4|∞» %</p>');
    expect(report(sides, { removed: '', added: 'late / trips' }).reason).toMatch(/and 1 more/);
    expect(report(sides, LOGIC).defects).toEqual([]);
  });

  test('that only change colours are not blamed for a layout', async () => {
    const sides = await drawEdit('<h2 style="overflow:hidden;height:«auto|16px»">Abfahrten</h2>');
    expect(report(sides, { removed: '--brand: #f60;', added: '--brand: #4f46e5;' })).toMatchObject(
      warns(/cut off/),
    );
    expect(report(sides, { removed: '#bad { top: 0 }', added: '#fab { top: 0 }' }).reason).toMatch(
      /cut off/,
    );
  });

  test('tell a stray 0 or None from one that is meant', async () => {
    const zero = await drawEdit('<div><h2>Halte</h2>«|0»<p>Wien</p></div>');
    expect(report(zero, { removed: '', added: '{late.length && <Late />}' }).reason).toMatch(
      /"0".*as a condition/,
    );
    expect(report(zero, { removed: '', added: '{late.length}' }).defects).toEqual([]);
    const none = await drawEdit('<h2>Halte</h2><p>Gleis «4|None»</p>');
    expect(report(none, { removed: '', added: '{{ stop.track }}' }).reason).toMatch(/is missing/);
    expect(report(none, { removed: '', added: '{{ stop.track or "None" }}' }).defects).toEqual([]);
    const old = await drawEdit('<h2>Halte«| in Wien»</h2><p>Gleis None</p>');
    expect(report(old, { removed: '', added: '{{ city }}' }).reason).toBeUndefined();
    expect(report(await drawEdit('<p>Gleis None</p><p>Zug «4|undefined»</p>')).reason).toMatch(
      /undefined/,
    );
  });

  test('make a warning of junk in a sentence that they type, but not of a bare value', async () => {
    const hint = 'Leere Felder erscheinen im Export als NaN';
    const sides = await drawEdit(`<p>«Export|${hint}»</p>`);
    expect(report(sides, { removed: '', added: `<p>${hint}</p>` })).toMatchObject(warns(/NaN/));
    expect(report(sides, LOGIC).reason).toMatch(/NaN/);
    const bare = await drawEdit('<p>«12|undefined»</p>');
    expect(report(bare, { removed: '', added: 'fare ?? undefined' }).reason).toMatch(/missing/);
  });
});

test('a word that stuck out of its card is no new defect for meeting a neighbour', async () => {
  const card = (words) =>
    `<div style="width:90px;border:1px solid;background:#eee;position:relative">${words}</div>`;
  const sides = await drawEdit(
    `<div style="display:flex">${card('Fahrgastinformationssystem')}«|${card('Wien')}»</div>`,
  );
  const { defects, reason } = report(sides);
  expect([defects.map(({ kind }) => kind), reason]).toEqual([['covered'], undefined]);
});

test('a page that a sidebar left no room before the edit is only warned of', async () => {
  const beside = (width: number) =>
    drawEdit(`<body style="display:flex;margin:0;height:100vh"><nav style="flex:0 0 ${width}px">Halte</nav>
      <main style="flex:1;min-width:0"><h2>Wien</h2><p style="width:«auto|600px»;background:#def">Plan</p></main>`);
  expect(report(await beside(360))).toMatchObject({
    defects: [],
    warnings: [{ text: expect.stringMatching(/scroll sideways/) }],
  });
  expect(report(await beside(160)).reason).toMatch(/scroll sideways/);
});

test('a label in a strip beside a sidebar is only warned of when it is lost', async () => {
  const beside = (width: number) =>
    drawEdit(`<body style="display:flex;margin:0;height:100vh"><nav style="flex:0 0 ${width}px">Halte</nav>
      <main style="flex:1"><h2>Wien</h2><p style="background:«#fff|#000»">Plan</p></main>`);
  expect(report(await beside(360)).reason).toBeUndefined();
  expect(report(await beside(160)).reason).toMatch(/cannot be told/);
});

test('text that is given a quiet grey is only warned of', async () => {
  const html = '<h2>Halte</h2><p style="color:«#000|#c8ccd2»">Zuletzt geändert im Mai</p>';
  expect(report(await drawEdit(html))).toMatchObject({
    defects: [],
    warnings: [{ text: expect.stringMatching(/hard to read/) }],
  });
});

test("a dark component's text on a catalogue's white page is only warned of", async () => {
  const shownOn = async (ground: string) => {
    const html = `<h2>Halte</h2><p style="color:«#000|#fafafa»;background:${ground}">Wien</p>`;
    return reportDefects(...(await drawEdit(html)), { ignore: [], isDarkPart: true });
  };
  expect(await shownOn('none')).toMatchObject({
    defects: [],
    warnings: [{ code: 'slight_fault' }],
  });
  expect((await shownOn('#fff')).reason).toMatch(/cannot be told/);
});

test('two headings that change places without their cells are warned of', async () => {
  const rows = '<tr><td>Wien<td>7:15<tr><td>Linz<td>8:40';
  const sides = await drawEdit(`<table><tr>«<th>Halt<th>Zeit|<th>Zeit<th>Halt»${rows}</table>`);
  expect(report(sides).warnings).toMatchObject([{ text: expect.stringMatching(/another column/) }]);
});

test('a heading that goes while its cells stay is broken, though a script fills up the row', async () => {
  const rows = '<tr><td>Wien<td>Gleis 3<td>7:15<tr><td>Linz<td>Gleis 1<td>8:40';
  const sides = await drawEdit(`<table><tr><th>Halt«<th>Gleis|»<th>Zeit«|<th>»${rows}</table>`);
  const { reason } = report(sides, { removed: '<th>Gleis', added: '' });
  expect(reason).toMatch(/"Zeit".* now stands over another column/);
  expect(report(sides, { removed: '<th>Gleis<th>Zeit', added: '<th>Zeit<th>' }).defects).toEqual(
    [],
  );
});

test('a new column whose heading and cells are put in different places is broken', async () => {
  const row = (place: string, time: string) => `<tr><td>${place}<td>${time}«|<td>Gleis ${time[0]}»`;
  const head = '<tr><th>Halt«|<th>Gleis»<th>Zeit';
  const sides = await drawEdit(
    `<table>${head}${row('Wien', '7:15')}${row('Linz', '8:40')}</table>`,
  );
  expect(report(sides).reason).toMatch(/"Zeit".* now stands over another column/);
});

test('a Vue component that is not registered is missed, and a custom element is not', async () => {
  const vue = readFileSync('e2e/apps/node_modules/vue/dist/vue.global.js', 'base64');
  const using = async (tag: string) => {
    const app = (more: string) =>
      draw(`<div id=app></div><script src="data:text/javascript;base64,${vue}"></script><script>
        if (!customElements.get('x-clock')) customElements.define('x-clock', class extends HTMLElement {});
        var components = { FareTag: { template: '<b>9 Euro</b>' } };
        Vue.createApp({ components, template: '<h2>Halte</h2>${more}' }).mount('#app')</script>`);
    return report([await app(''), await app(`<${tag}>Wien</${tag}>`)]).reason;
  };
  expect(await using('FareTags')).toMatch(
    /<faretags>.* is not drawn: none of that name is imported/,
  );
  expect(await using('fare-tags')).toMatch(/<fare-tags>/);
  expect([await using('fare-tag'), await using('x-clock')]).toEqual([undefined, undefined]);
});

test('a class name excuses nothing', async () => {
  const html = '<h2>Halte</h2><p class="skeleton spoiler" style="color:«#000|#fff»">Wien</p>';
  expect(report(await drawEdit(html)).defects).toMatchObject([{ kind: 'invisible' }]);
});

test.each([
  'a picture out of its ratio',
  'a closed dialog that still takes clicks',
  'a menu that containment cuts',
  'pale text in a text area',
])('a tree of the first release cannot tell that %s is new', async (name) => {
  const [, after] = await drawEdit(MISTAKES[name][1]);
  const unread = { stretch: undefined, blocker: undefined, line: undefined, contained: undefined };
  const nodes = after.tree.nodes.map((node) => ({ ...node, ...unread, clipper: undefined }));
  const before = { ...after, tree: { ...after.tree, nodes, ghosts: undefined } };
  const { defects, reason } = report([before, after]);
  expect(defects).toMatchObject([{ new: false }]);
  expect(reason).toBeUndefined();
});
