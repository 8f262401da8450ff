// Controls that a loop draws, one for each row, and tabs with their panels.
import { expect, test } from 'vitest';
import { outcomesOf, startPage } from './support/plain-page.ts';

const PORTS = ['Hull', 'Kiel', 'Oban', 'Riga'];
const rows = (inside: (port: string) => string) =>
  `<ul id="list">${PORTS.map((port) => `<li>${port} ${inside(port)}</li>`).join('')}</ul>`;
const BARE = rows(() => '');

test.each([
  [
    'a dialog',
    (id, port) =>
      `<button popovertarget="${id}">Ask</button><p popover id="${id}">Drop ${port}?</p>`,
  ],
  ['a checkbox', (id) => `<input type="checkbox" id="${id}"><label for="${id}">Ask</label>`],
])('%s in each row fails until each has an id of its own', async (_, part) => {
  const { agent, edit } = await startPage(BARE);
  const shared = rows((port) => part('ask', port));
  await edit([BARE, shared]);
  expect((await agent.check()).reason).toMatch(/"Ask".* acts on an earlier row.* the id "ask"/);
  await edit([shared, rows((port) => part(`ask-${port}`, port))]);
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', failing: false });
});

test("a row's button is dead once it opens another row's details", async () => {
  const { agent, edit } = await startPage(`<ul id="list"></ul>
    <dialog id="ask"><input id="port" aria-label="Port"></dialog>
    <script>
      const ports = ['Harwich', 'Rostock', 'Tallinn'];
      function show(at) {
        port.value = ports[at];
        ask.showModal();
      }
      list.innerHTML = ports.map((name, at) => '<li>' + name + ' <button onclick="show(' + at + ')">Edit</button>').join('');
    </script>`);
  await edit(['ports[at]', 'ports[at + 1]']);
  expect((await agent.check()).reason).toMatch(/"Edit".* now shows "Rostock" of another row/);
  await edit(['ports[at + 1]', "ports[at] + ' Pier'"]);
  expect((await agent.check()).verdict).toBe('PASS');
});

test('rows may share an id for the very same dialog', async () => {
  const { agent, edit } = await startPage(BARE);
  await edit([
    BARE,
    rows(() => '<button popovertarget="ask">Ask</button><p popover id="ask">Sure?</p>'),
  ]);
  expect((await agent.check()).verdict).toBe('PASS');
});

test.each([
  ["list.querySelectorAll('button')", 'dead'],
  ['[this]', 'new'],
])("a row's new button that switches %s is %s", async (which, outcome) => {
  const { agent, edit } = await startPage(BARE);
  await edit([
    BARE,
    rows(() => `<button onclick="for (const it of ${which}) it.innerText = 'Open'">Close</button>`),
  ]);
  expect(outcomesOf(await agent.check())).toMatchObject({ 'button "Close"': outcome });
});

test('a checkbox may select all rows, and a page may have one switch for each width', async () => {
  const { agent, edit } = await startPage(BARE);
  const all = `<li><input type="checkbox" aria-label="All" onchange="for (const it of document.querySelectorAll('li input')) it.checked = checked">`;
  const night = '<input type="checkbox" id="night"><label for="night">Night</label>';
  const boxes = rows(() => '<input type="checkbox">').replace('<li>', `${all}<li>`);
  await edit([BARE, `<div hidden>${night}</div><div>${night}</div>${boxes}`]);
  const check = await agent.check();
  expect([check.verdict, outcomesOf(check)['checkbox "All"']]).toEqual(['PASS', 'new']);
});

test("the longest of the rows' menus is tried when the rows begin to cut their content", async () => {
  const menu = (
    port,
  ) => `<button id="more" aria-haspopup="menu" onclick="nextSibling.hidden = false">More</button><span
    role="menu" aria-labelledby="more" hidden style="position: absolute; background: #eee">Drop${port === 'Kiel' ? '<br>Copy<br>Move<br>Share' : ''}</span>`;
  const { agent, edit } = await startPage(
    `<style>li { position: relative; height: 40px }</style>${rows(menu)}`,
  );
  await edit(['height: 40px', 'height: 40px; overflow: hidden; background: #ffd']);
  expect((await agent.check()).verdict).toBe('BROKEN');
});

test.each([
  ['fares', 'dead'],
  ['fare', 'new'],
])('a tab that sets "fare", with a panel for "%s", is %s', async (key, outcome) => {
  const { agent, edit } = await startPage('<p id="times">Nine</p><p id="cost">Ten euros</p>');
  const show = `<script>function show(tab) { times.hidden = tab !== 'time'; cost.hidden = tab !== '${key}' } show('time')</script>`;
  await edit(['euros</p>', `euros</p><button onclick="show('fare')">Fare</button>${show}`]);
  expect(outcomesOf(await agent.check())).toEqual({ 'button "Fare"': outcome });
});

test("a list's last page is known by its number, whatever a screen reader calls it", async () => {
  const { agent, edit } = await startPage(BARE);
  const pager = `<button aria-label="Seite 1">1</button><button aria-label="Zu Seite 2" onclick="list.replaceChildren()">2</button>`;
  await edit(['</ul>', `</ul>${pager}`]);
  expect(outcomesOf(await agent.check())).toMatchObject({ 'button "Zu Seite 2"': 'broken' });
});

test('a button fails while its click also opens the row that the edit made clickable', async () => {
  const old = rows(
    () => `<button onclick="cart.append('Added')">Book</button><p hidden>Daily at nine</p>`,
  );
  const { agent, edit } = await startPage(`${old}<p id="cart"></p><script>\n</script>`);
  const open = (
    guard,
  ) => `for (const row of list.children) row.onclick = (event) => ${guard}(row.querySelector('p').hidden = false);
    document.querySelectorAll('button');`;
  await edit(['<script>\n', `<script>\n${open('')}\n`]);
  expect((await agent.check()).reason).toMatch(/"Book".* now also shows "Daily at nine"/);
  await edit([open(''), open('event.target === row && ')]);
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', failing: false });
});

test("a new control is tried where only the agent's steps lead, and sends nothing", async () => {
  const way = ['One', 'Two', 'Three'].map(
    (name) => `<button onclick="nextSibling.hidden = false">${name}</button><div hidden>`,
  );
  const { agent, edit, site } = await startPage(`${way.join('')}<p>Seats</p>\n<script>\n</script>`);
  const code = (call) => `function hold() {\n  fetch('/held', { method: 'POST' });\n  ${call}\n}\n`;
  await edit(
    ['<p>Seats</p>', '<p>Seats</p><button onclick="hold()">Hold</button>'],
    ['<script>\n', `<script>\n${code('seats.take();')}`],
  );
  const steps = ['click One', 'click Two', 'click Three'];
  expect((await agent.check({ steps })).reason).toMatch(/seats is not defined/);
  await edit(['seats.take();', 'document.body.append("Held");']);
  expect(await agent.check({ steps })).toMatchObject({ verdict: 'PASS', failing: false });
  expect(site.requests).not.toContain('/held');
});

test('a tab that is chosen already gives its turn to the one beside it', async () => {
  const tab = (name) => `<button onclick="show('${name}')">${name}</button>`;
  const others = [...PORTS, 'Bonn'].map((it) => `<p><button onclick="show('Day')">${it}</button>`);
  const { agent, edit } = await startPage(`${others.join('')}<div>${tab('Day')}${tab('Week')}</div>
<p id="sum">9</p><script>
function show(span) {
  sum.innerText = { Day: [9], Week: [63] }[span][0];
}
</script>`);
  await edit(['Day: [9], Week', 'Day: [9], week']);
  expect(outcomesOf(await agent.check())).toMatchObject({ 'button "Week"': 'throws' });
});

test("a restyled button is dead though its dialog only repeated its row's words", async () => {
  const row = '<b>Hull</b> <b>Nine</b> <b>Daily</b>';
  const { agent, edit } = await startPage(`<p>${row}
<button class="plain" onclick="card.hidden = false">View</button></p>
<div id="card" hidden><h2>Crossing</h2>${row}</div>`);
  await edit(['<p>', '<p style="margin: 40px">'], ['card.hidden = false', 'card.isHidden = false']);
  expect(outcomesOf(await agent.check())).toEqual({ 'button "View"': 'dead' });
});
