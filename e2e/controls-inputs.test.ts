// Glance types into the fields that an edit touches, and sets its selects and checkboxes.
import { expect, test } from 'vitest';
import { outcomesOf, startPage } from './support/plain-page.ts';

test('a field is typed into, and fails if it throws or no longer takes the text', async () => {
  const search = `<h1>Ferries</h1><input placeholder="Find a port" oninput="found.append(this.value)"><p id="found"></p>`;
  const { agent, edit } = await startPage(search);
  await edit(['found.append(this.value)', 'found.add(this.value)']);
  expect((await agent.check()).reason).toMatch(
    /^After "fill Find a port=12": .*add is not a function/,
  );
  await edit(['found.add(this.value)', "this.value = ''"]);
  expect(outcomesOf(await agent.check())).toEqual({ 'field "Find a port"': 'dead' });
});

test('a select, a checkbox and a tab fail if they throw, or if nothing hears them any more', async () => {
  const filters = `<h1>Ferries</h1><p id="late">Night boat</p>
      <select aria-label="Sort" onchange="fetch('/sorted')"><option>Time<option>Fare</select>
      <label><input type="checkbox" style="opacity: 0" onchange="late.hidden = true">By day</label>
      <p role="tablist"><button role="tab" onclick="fare.append('Nine euros'), this.nextSibling.style.color = 'red'">Fares</button><b>|</b></p><p id="fare"></p>`;
  const { agent, edit, site } = await startPage(filters);
  await edit(
    ["fetch('/sorted')", "fetch('/sorted'), fares.sort()"],
    ['late.hidden', 'late.hide'],
    ["fare.append('Nine euros'), ", ''],
  );
  const check = await agent.check();
  expect(outcomesOf(check)).toEqual({
    'option "Fare"': 'throws',
    'control "By day"': 'dead',
    'tab "Fares"': 'dead',
  });
  expect(site.requests).not.toContain('/sorted');
});

test('a filter that is widened until every row passes is no fault', async () => {
  const { agent, edit } = await startPage(`<h1>Ferries</h1><p id="late">Boat at 21</p>
      <label><input type="checkbox" style="opacity: 0" onchange="late.hidden = 21 > 20">By day</label>`);
  await edit(['> 20', '> 20 && !late.id']);
  expect(outcomesOf(await agent.check())).toEqual({ 'control "By day"': 'changed' });
});

const CREW = `<h1>Crew</h1><!-- search -->
<table><thead><tr><th>Name<th>Ship<th>Port</thead><tbody id="crew">
<tr><td>Ada Byron<td>Petrel<td>Hull<tr><td>Bo Lind<td>Tern<td>Kiel<tr><td>Cy Moss<td>Skua<td>Oban</table>`;
const searchBy = (test: string) =>
  `<input aria-label="Find" oninput="for (const row of crew.rows) row.hidden = !${test}">`;
const ANY_CASE = 'row.textContent.toLowerCase().includes(value.toLowerCase())';

test.each([
  [ANY_CASE, 'new'],
  ['row.cells[1].textContent.includes(value)', 'new'],
  ['row.textContent.toLowerCase().includes(value)', 'dead'],
  ['row.textContent.includes(value.toLowerCase())', 'dead'],
])('a new search that keeps a row if %s is %s', async (keeps, outcome) => {
  const { agent, edit } = await startPage(CREW);
  await edit(['<!-- search -->', searchBy(keeps)]);
  const check = await agent.check();
  expect([outcomesOf(check), check.warnings]).toEqual([{ 'field "Find"': outcome }, []]);
});

test('an old field that now searches may find nothing for a random text', async () => {
  const { agent, edit } = await startPage(
    CREW.replace('<!-- search -->', '<input aria-label="Find">'),
  );
  await edit(['<input aria-label="Find">', searchBy(ANY_CASE)]);
  expect(outcomesOf(await agent.check())).toEqual({ 'field "Find"': 'changed' });
});

test('a search that no longer finds a row by its own words fails until it does', async () => {
  const { agent, edit } = await startPage(CREW.replace('<!-- search -->', searchBy(ANY_CASE)));
  await edit(['textContent.toLowerCase()', 'textContent.trim()']);
  expect((await agent.check()).reason).toMatch(/"Find".* hides "Ada Byron" when "Ada" is typed/);
  await agent.reply();

  await agent.turn();
  await edit(['Crew', 'Our crew']);
  expect((await agent.check()).verdict).toBe('BROKEN');
  await edit(['trim()', 'trim().toLowerCase()']);
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', failing: false });
});

test.each([
  ["value = ''", 'dead'],
  ["value = '', this.before('Too short')", 'dead'],
  ["value = value.replace(/\\d/g, '')", 'new'],
])('a new field that runs %s at each key is %s', async (code, outcome) => {
  const { agent, edit } = await startPage('<h1>Crew</h1>');
  await edit(['</h1>', `</h1><input type="password" aria-label="Name" oninput="${code}">`]);
  expect(outcomesOf(await agent.check())).toEqual({ 'field "Name"': outcome });
});

const BOOKING = `<h1>Ferries</h1>
<form onsubmit="return false"><input id="code" aria-label="Code"><!-- more --><button type="submit">Save</button></form>
<form onsubmit="return false"><input aria-label="Port"><button type="submit">Save</button></form>`;

test.each([' type="submit"', ''])(
  'a new button beside <button%s> fails if it sends its form, until it has a type',
  async (type) => {
    const { agent, edit } = await startPage(BOOKING.replace(' type="submit"', type));
    await edit(['<!-- more -->', `<button onclick="code.hidden = true">Hide</button>`]);
    expect((await agent.check()).reason).toMatch(/"Hide".* also sends its form/);
    await edit(['<button onclick', '<button type="button" onclick']);
    expect((await agent.check()).verdict).toBe('PASS');
  },
);

test('a renamed button fails if it no longer sends its form, though another has its old name', async () => {
  const { agent, edit } = await startPage(BOOKING);
  await edit(['<button type="submit">Save', '<button type="button">Keep']);
  expect((await agent.check()).reason).toMatch(/"Keep".* no longer sends its form/);
  await edit(['type="button"', 'type="submit"']);
  expect((await agent.check()).verdict).toBe('PASS');
});

test('buttons with no words keep their befores when their neighbours get names', async () => {
  const icon = (radius) =>
    `<svg width="20" height="20"><circle cx="9" cy="9" r="${radius}"/></svg>`;
  const { agent, edit } = await startPage(`<h1>Ferries</h1><p id="note"></p>
    <p><button onclick="note.append('Petrel')">${icon(4)}</button><button>${icon(8)}</button></p>`);
  await edit(['<button onclick', '<button aria-label="Show ship" onclick']);
  expect(outcomesOf(await agent.check())).toEqual({ 'button "Show ship"': 'same' });
});

test("the last of a list's new pages is tried, and fails if it is empty", async () => {
  const { agent, edit } = await startPage(`<h1>Ports</h1><ul id="list"></ul><nav></nav><script>
    const ports = ['Dover', 'Calais', 'Ostend', 'Hull', 'Kiel', 'Oban', 'Cork', 'Bari', 'Split'];
    const draw = (shown) => (list.innerHTML = shown.map((each) => '<li>' + each).join(''));
    draw(ports);
    </script>`);
  const pages = [1, 2, 3].map((page) => `<button onclick="turn(${page})">${page}</button>`);
  const turn = 'const turn = (page) => draw(ports.slice(page * 3).slice(0, 3)); turn(1);';
  await edit(['<nav>', `<nav>${pages.join('')}`], ['draw(ports);', turn]);
  expect((await agent.check()).reason).toMatch(/^After "click 3": .* is now empty/);
  await edit(['page * 3', 'page * 3 - 3']);
  expect((await agent.check()).verdict).toBe('PASS');
});

test('a new button is tried on the whole list, though a search has narrowed it', async () => {
  const { agent, edit } = await startPage(
    '<!-- more --><ul id="ports"><li>Oban<li>Hull<li>Kiel</ul>',
  );
  const search = `<input aria-label="Port" oninput="for (const row of ports.children) row.hidden = !row.textContent.includes(value)">`;
  const flip = `<button onclick="ports.append(...[...ports.children].reverse())">Flip</button>`;
  await edit(['<!-- more -->', search + flip]);
  const { controls, unseen } = await agent.check();
  expect(controls.map(({ name }) => name)).toEqual(['field "Port"', 'button "Flip"']);
  expect([controls[1].after.length > 0, unseen]).toEqual([true, undefined]);
});

test('a form is sent though its address field holds no address', async () => {
  const { agent, edit } = await startPage(
    '<form method="post"><input type="email" name="to" aria-label="To" value="12"><button>Send</button></form>',
  );
  await edit(['<button>', '<button type="button">']);
  expect(outcomesOf(await agent.check())).toMatchObject({ 'button "Send"': 'dead' });
});

test.each(['change', 'keyup'])(
  'a field that is heard on %s is dead once a restyling takes the class that its script goes by',
  async (event) => {
    const { agent, edit } = await startPage(`<style>.card { border: 1px solid }</style>
<p class="line">
<input aria-label="Seats"> <output>0</output></p>
<script>addEventListener('${event}', ({ target }) => target.closest('.line')?.lastChild.append('9'))</script>`);
    await edit(['class="line"', 'class="card"']);
    expect(outcomesOf(await agent.check())).toEqual({ 'field "Seats"': 'dead' });
    await edit(['class="card"', 'class="line card"']);
    expect(await agent.check()).toMatchObject({ verdict: 'PASS', failing: false });
  },
);

test.each(["tags.append(value); value = ''", 'tags.append(value); this.replaceWith(cloneNode())'])(
  'a field may run %s once its typing is over',
  async (code) => {
    const { agent, edit } = await startPage('<p id="tags">Tags</p>');
    await edit(['</p>', `</p><input aria-label="Tag" onchange="${code}">`]);
    expect(outcomesOf(await agent.check())).toEqual({ 'field "Tag"': 'new' });
  },
);

test('a restyling may take away the look of a ticked row', async () => {
  const { agent, edit } = await startPage(`<style>.lit:has(:checked) { background: gold }</style>
<p class="row lit"><input type="checkbox" aria-label="Cabin"> Two beds</p>`);
  await edit(['class="row lit"', 'class="row" style="color: navy"']);
  expect((await agent.check()).verdict).toBe('PASS');
});

test('a search is tried when its page logs a new error, and is dead if nothing hears it', async () => {
  const { agent, edit } =
    await startPage(`<h1>Ferries</h1><input id="seek" aria-label="Find"><p id="rows">Hull, Kiel and Oban</p>
    <script type="application/json" id="columns">["port", "note"]</script>
    <script>
      if (columns.text.includes('note')) seek.oninput = () => (rows.hidden = true);
      else console.error('No such column');
    </script>`);
  await edit([', "note"', ''], ['Ferries', 'Trips']);
  expect((await agent.check()).reason).toMatch(/"Find".* now does nothing/);
});

test("a field is dead if the agent's text lands in another", async () => {
  const { agent, edit } = await startPage(`<input id="port" aria-label="Port">
    <textarea aria-label="Note" oninput="keep(this, this)"></textarea>
    <script>
      function keep(from, to) {
        const { value } = from;
        from.value = '';
        to.value = value;
      }
    </script>`);
  await edit(['keep(this, this)', 'keep(this, port)']);
  const check = await agent.check({ steps: ['fill Note=Late again'] });
  expect(check.reason).toMatch(/"Note".* puts what is typed into "Port"/);
});
