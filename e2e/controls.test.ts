// Glance tries the controls that an edit touches, with no steps from the agent.
import { describe, expect, onTestFinished, test } from 'vitest';
import { outcomesOf, startPage } from './support/plain-page.ts';
import { startViteApp } from './support/targets/vite-app.ts';
import { startApp } from './support/workbench.ts';

const SHOP = `<h1>Ferries</h1>
<p><button onclick="booking.showModal()">Book</button></p>
<p><button data-toggle="links">Menu</button> <a href="#fares">Fares</a> <a href="/about.html">About</a></p>
<nav id="links" hidden>Timetable</nav>
<p id="fares">From 9 euros</p>
<dialog id="booking"><h2>Book a seat</h2>
<button onclick="this.textContent = 'Held'">Hold</button>
</dialog>
<script>
for (const button of document.querySelectorAll('[data-toggle]'))
  button.onclick = () => document.getElementById(button.dataset.toggle)?.toggleAttribute('hidden');
</script>`;

describe('a plain page', () => {
  test('a rule that also reaches into a closed menu has that menu opened', async () => {
    const { agent, edit } = await startPage(`<style>header { color: navy }</style>
      <header><button popovertarget="links">Menu</button> <b>Ferries</b>
      <div id="links" popover style="color: inherit; background: #fff">Timetable</div></header>`);
    await edit(['color: navy', 'color: #fff; background: navy']);
    expect((await agent.check()).reason).toMatch(
      /^After "click Menu": "Timetable".* cannot be told/,
    );
  });

  test('an edit at the end of a long list that a control draws is found', async () => {
    const draw = "list.innerHTML = '<i>Port</i> '.repeat(450) + '<b>Last call</b>'";
    const { agent, edit } = await startPage(
      `<button onclick="${draw}">Ports</button><p id="list"></p>`,
    );
    await edit(['Last call', 'Final call']);
    expect((await agent.check()).reason).toMatch(/^After "click Ports": .*Final/);
  });

  test('an edit behind a control is found, and so is a handler there that throws', async () => {
    const { agent, edit, app } = await startPage(SHOP);
    await edit(['Book a seat', 'Reserve a seat']);
    const check = await agent.check();
    expect(check).toMatchObject({ verdict: 'PASS', failing: false });
    expect(check.reason).toMatch(/^After "click Book": .*Reserve a seat/);
    expect(check.unseen).toBeUndefined();
    expect(check.views[0]).toMatchObject({ steps: ['click Book'], tried: true });
    expect(check.controls[0]).toMatchObject({
      ...{ name: 'button "Book"', outcome: 'changed', shown_in: check.views[0].key },
      before: [{ kind: 'shows', text: 'shows "Book a seat"' }],
    });
    expect(await agent.verify()).toBeFalsy();

    await edit(["'Held'", 'seat.number']);
    const crash = await agent.check();
    expect(crash.verdict).toBe('ERROR_SCREEN');
    expect(crash.reason).toMatch(/"click Book" and "click Hold".*seat is not defined/);

    await app.call('settings.set', { try_controls: false });
    await edit(['seat.number', 'seat.name']);
    expect((await agent.check()).controls).toBeUndefined();
  });

  test('a dead control stands as a failure, into the next turn, until it works again', async () => {
    const { agent, edit } = await startPage(SHOP);
    await edit(['id="links"', 'id="site-links"']);
    const check = await agent.check();
    expect(check.defects[0]).toMatchObject({ kind: 'dead_control', new: true });
    expect(check.reason).toMatch(/"Menu".* now does nothing: it used to show "Timetable"/);
    expect(await agent.verify()).toMatch(/click Menu/);
    await agent.reply();

    await agent.turn();
    await edit(['Ferries', 'Boats']);
    expect(outcomesOf(await agent.check())).toEqual({ 'button "Menu"': 'dead' });
    await edit(['data-toggle="links"', 'data-toggle="site-links"']);
    expect(await agent.check()).toMatchObject({ verdict: 'PASS', failing: false });
    expect(await agent.verify()).toBeFalsy();
  });

  test('a style sheet that another host does not give keeps no control from being tried', async () => {
    const font = '<link rel="stylesheet" href="http://fonts.invalid/font.css">';
    const { agent, edit } = await startPage(font + SHOP);
    await edit(['booking.showModal()', 'booking.open()']);
    expect(outcomesOf(await agent.check())).toEqual({ 'button "Book"': 'throws' });
  });

  test.each(['hidden', 'auto'])(
    'a bar that gets overflow: %s has its menus opened',
    async (overflow) => {
      const { agent, edit } = await startPage(`<header style="position: relative; padding: 4px">
      <button aria-expanded="false" onclick="this.after(menu.content.cloneNode(true))">Routes</button></header>
      <template id="menu"><div role="menu" style="position: absolute; top: 100%; background: #eee">
      <a role="menuitem" href="#">Dover</a><br><a role="menuitem" href="#">Calais</a></div></template>`);
      await edit(['padding: 4px', `padding: 8px; overflow: ${overflow}`]);
      expect((await agent.check()).reason).toMatch(
        /"Routes".* now opens "Dover" where it cannot be seen/,
      );
    },
  );

  test('a new button that doubles a list, and a field that is drawn anew at each key', async () => {
    const { agent, edit } = await startPage(`<h1>Ferries</h1><!-- tools -->
      <ul id="ports"><li>Dover<li>Calais<li>Ostend<li>Hull</ul><p id="note"></p>`);
    const button = '<button onclick="ports.innerHTML += ports.innerHTML">Refresh</button>';
    await edit(['<!-- tools -->', button]);
    expect((await agent.check()).reason).toMatch(/^After "click Refresh": .* items twice/);

    const redraw = "this.setAttribute('value', value); this.outerHTML += ''";
    await edit([button, `<input aria-label="Port" oninput="${redraw}">`]);
    expect((await agent.check()).reason).toMatch(/"Port".* loses the focus after each key/);
    await edit([redraw, 'note.textContent = value']);
    expect((await agent.check()).verdict).toBe('PASS');
  });

  test('a new control that throws is not mended by becoming old', async () => {
    const { agent, edit } = await startPage('<h1>Ferries</h1>');
    await edit(['</h1>', '</h1><button onclick="seats.count">Count</button>']);
    expect((await agent.check()).verdict).toBe('ERROR_SCREEN');
    await agent.reply();
    await agent.turn();
    await edit(['Ferries', 'Boats']);
    expect(outcomesOf(await agent.check())).toEqual({ 'button "Count"': 'throws' });
  });

  test("a new button that does nothing has to be shown, and is dead if the agent's steps agree", async () => {
    const { agent, edit } = await startPage('<h1>Ferries</h1><input id="port" aria-label="Port">');
    await edit(['</h1>', `</h1><button onclick="port.value = ''">Clear</button>`]);
    expect((await agent.check()).verdict).toBe('PASS');
    expect(await agent.verify()).toContain(
      'Nothing happened when Glance clicked the new button "Clear"',
    );
    expect(
      (await agent.check({ steps: ['fill Port=Hull', 'click Clear'] })).unseen,
    ).toBeUndefined();
    expect(await agent.verify()).toBeFalsy();
    await agent.reply();

    await agent.turn();
    const buttons = `<button onclick="port.text = 'Hull'">Guess</button><button onclick="scrollTo(0, 0)">Top</button>`;
    await edit(['</h1>', `</h1>${buttons}`]);
    expect((await agent.check()).unseen[0].why).toMatch(/new button "Guess"\.$/);
    expect((await agent.check({ steps: ['click Guess'] })).reason).toMatch(
      /"Guess".* is new, and does nothing/,
    );
    await agent.reply();

    await agent.turn();
    await edit(['Ferries', 'Boats']);
    expect((await agent.check({ steps: ['click Guess'] })).verdict).toBe('BROKEN');
    await edit(['port.text', 'port.value']);
    expect((await agent.check({ steps: ['click Guess'] })).verdict).toBe('PASS');
  });

  test('links that lead nowhere are told without a load or a click', async () => {
    const { agent, edit, site } = await startPage(SHOP);
    await edit(['id="fares"', 'id="prices"'], ['/about.html', '/abuot.html']);
    const check = await agent.check();
    expect(check.reason).toMatch(/"Fares".* points at the id "fares"/);
    expect(check.reason).toMatch(/"About".* leads to "\/abuot.html", which is no route/);
    expect(check.controls).toBeUndefined();
    expect(site.requests).not.toContain('/abuot.html');
  });

  test('a new link fails if it misspells an id, or has no value for a parameter', async () => {
    const { agent, edit } =
      await startPage(`<h1>Ferries</h1><nav id="links"></nav><h2 id="night-boats">Night</h2>
      <script>const pages = { next: 2 };</script>`);
    const next = "links.innerHTML += '<a href=\"?page=' + pages.nxt + '\">On</a>';";
    await edit(
      ['</nav>', '<a href="#Night_boats">Late</a> <a href="#soon">Soon</a></nav>'],
      ['2 };', `2 }; ${next}`],
    );
    const { reason } = await agent.check();
    expect(reason).toMatch(/"Late".* points at the id "Night_boats"/);
    expect(reason).toMatch(/"On".* has "undefined" in its address/);
    await edit(['#Night_boats', '#night-boats'], ['nxt', 'next']);
    expect((await agent.check()).verdict).toBe('PASS');
  });

  test('a new button is tried, however many old ones the edit has rewired', async () => {
    const old = ['Dover', 'Kiel', 'Oban'].map(
      (port) => `<button onclick="note.title = 1">${port}</button>`,
    );
    const { agent, edit } = await startPage(`<h1>Ferries</h1><p id="note"></p>${old.join('')}<hr>`);
    await edit(
      [old.join(''), old.join('').replaceAll('title = 1', 'title = 2')],
      ['<hr>', '<hr><button onclick="seats.count">Count</button>'],
    );
    expect(outcomesOf(await agent.check())).toMatchObject({ 'button "Count"': 'throws' });
  });

  test('a form that loses a hidden field is told unsent, and also after named steps', async () => {
    const hidden = '<input type="hidden" name="trip" value="7">';
    const form = `<h1>Seats</h1><form method="post" action="/book">${hidden}
      <input name="mail" type="email" placeholder="Mail" required><button>Send</button></form>`;
    const { agent, edit, site } = await startPage(form, undefined, { '/book': '<h1>Thanks</h1>' });
    await edit([hidden, '']);
    const check = await agent.check();
    expect(check.reason).toMatch(/"Send".* no longer sends the field "trip"/);
    expect(check.controls[0].after).toContainEqual({ kind: 'sends', text: 'sends POST /book' });
    expect(site.requests).not.toContain('/book');

    const named = await agent.check({ steps: ['fill Mail=a@b.test', 'click Send'] });
    expect(named.reason).toMatch(/no longer sends the field "trip"/);
    expect(site.requests.filter((path) => path === '/book')).toHaveLength(1);
  });

  test('a form that is written anew without its hidden field is told', async () => {
    const fields = '<input type="hidden" name="token" value="7"><button>Submit</button>';
    const { agent, edit } = await startPage(`<h1>Seats</h1><form method="post">${fields}</form>`);
    await edit([fields, '<div><button>Post</button></div>']);
    expect((await agent.check()).reason).toMatch(/"Post".* no longer sends the field "token"/);
  });

  test('a button whose words its script goes by is tried when they change', async () => {
    const { agent, edit } = await startPage(`<button id="tag">Hull</button>\n<p id="fare"></p>
      <script>tag.addEventListener('click', () => fare.append({ Hull: 9 }[tag.textContent].toFixed()))</script>`);
    await edit(['>Hull<', '>Hull <i>2</i><']);
    expect(outcomesOf(await agent.check())).toEqual({ 'button "Hull 2"': 'throws' });
  });

  test('a bar that is made to stay in the window is a change, unless it covers a dialog', async () => {
    const { agent, edit } =
      await startPage(`<style>body { background: #fff } nav { height: 80px; background: #fff }</style>
      <nav>Ferries</nav><button aria-controls="seat" onclick="seat.hidden = false">Book</button>
      <div id="seat" class="modal" hidden><div style="position: fixed; inset: 0; z-index: 4; background: #0008"></div>
      <div style="position: fixed; inset: 0; z-index: 5"><h2 style="background: #eee">Pick a seat</h2></div></div>`);
    await edit(['height: 80px', 'height: 80px; position: sticky; top: 0']);
    expect((await agent.check()).reason).toMatch(/^The navigation.* now stays in the window/);
    await edit(['top: 0', 'top: 0; z-index: 9']);
    expect((await agent.check()).reason).toMatch(/^After "click Book": "Pick a seat".* is covered/);
  });

  test('what a control opens is judged at phone width too, and so is a new dialog', async () => {
    const { agent, edit } = await startPage(SHOP, {});
    const wide =
      'style="width:600px;max-width:none;white-space:nowrap;overflow:hidden;margin-left:calc(50% - 300px)"';
    await edit(['<dialog id="booking">', `<dialog id="booking" ${wide}>`]);
    expect((await agent.check()).reason).toMatch(/^At 390 px after "click Book": "Book a seat"/);
    await agent.reply();

    await agent.turn();
    const fares = `<button onclick="sum.showModal()">Sum</button>\n<dialog id="sum"><p class="sum">In all NaN</p></dialog>`;
    await edit([` ${wide}`, ''], ['</h1>', `</h1>\n${fares}`]);
    expect((await agent.check()).reason).toMatch(/^After "click Sum": "In all NaN"/);
  });

  test('a row that a package draws for the edited file is clicked', async () => {
    const page = (href: string) => `<h1>Ferries</h1><div id="row"><b>Ada</b></div><p id="menu"></p>
      <script>row.onclick = () => (menu.innerHTML = '<a href="${href}">Me</a>');
      row.__svelte_meta = { loc: { file: 'node_modules/ui/Row.svelte' },
        parent: { type: 'component', file: 'Menu.svelte', line: 1 } }</script>`;
    const { agent, site } = await startPage(page('/about.html'));
    const markup = '<Row><Link href="/abuot.html" /></Row>';
    await agent.edit('Menu.svelte', markup, () => (site.pages['/'] = page('/abuot.html')));
    const check = await agent.check();
    expect(outcomesOf(check)).toEqual({ 'control "Ada"': 'broken' });
    expect(check.reason).toMatch(/leads to "\/abuot.html"/);
  });
});

test('a React drawer is found from a button in another file, and so is a handler that changed', async () => {
  const server = await startViteApp({
    'src/App.tsx': `import { useState } from 'react';
import { Drawer } from './Drawer.tsx';
import { Toolbar } from './Toolbar.tsx';
export function App() {
  const [isOpen, setOpen] = useState(false);
  return <main><h1>Checkout</h1><Toolbar onHelp={() => setOpen(true)} />{isOpen && <Drawer />}</main>;
}
`,
    'src/Button.tsx': `export const Button = ({ onPress, children }) => <button onClick={() => onPress()}>{children}</button>;\n`,
    'src/Toolbar.tsx': `import { Button } from './Button.tsx';
import { save } from './save.ts';
export const Toolbar = ({ onHelp }) => <p><Button onPress={onHelp}>Help</Button><Button onPress={save}>Save</Button></p>;\n`,
    'src/save.ts': `export const save = () => localStorage.setItem('saved', 'yes');\n`,
    'src/Drawer.tsx': `export const Drawer = () => <aside><p>Ring us on Mondays</p></aside>;\n`,
    '.glance.json': '{}',
  });
  onTestFinished(() => server.close());
  server.write('.glance.json', JSON.stringify({ target: server.url, viewport: '600x400' }));
  const write = (name: string, text) => (server.write(name, text), `${server.dir}/${name}`);
  const agent = startApp({}, { reload: 2000 }).agent({ root: server.dir, write });
  await agent.turn();
  await agent.edit('src/Drawer.tsx', server.read('src/Drawer.tsx').replace('Mondays', 'Fridays'));
  const check = await agent.check();
  expect(check.reason).toMatch(/^After "click Help": .*Fridays/);
  expect(check.changes[0].source).toMatchObject({ file: 'src/Drawer.tsx' });
  expect(check.unseen).toBeUndefined();

  await agent.edit('src/save.ts', server.read('src/save.ts').replace('setItem', 'putItem'));
  expect((await agent.check()).controls).toMatchObject([
    { name: 'button "Save"', outcome: 'throws' },
  ]);
});
