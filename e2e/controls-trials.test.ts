// Which controls get a trial, on how many loads, and what one trial leaves to the next.
import { expect, onTestFinished, test, vi } from 'vitest';
import { TrialLoad } from '../src/main/controls/trial-load.ts';
import { Trials } from '../src/main/controls/trials.ts';
import { makeFolder } from '../src/testing/folder.ts';
import { outcomesOf, startPage } from './support/plain-page.ts';
import { answer, startSite } from './support/targets/site.ts';
import { startApp } from './support/workbench.ts';

test("a layout's control is not tried again on a page that only the finish judges", async () => {
  const html = (title: string) => `<h1>${title}</h1><script src="bar.js"></script>`;
  const bar = (words: string) =>
    `document.write('<button popovertarget="links">${words}</button><p id="links" popover>Timetable</p>')`;
  let script = bar('Menu');
  const site = await startSite({
    '/': html('Ferries'),
    '/about.html': html('About'),
    '/bar.js': answer('text/javascript', () => script),
  });
  const project = makeFolder({
    '.glance.json': { target: site.url, viewport: '400x300' },
    'index.html': html('Ferries'),
    'about.html': html('About'),
    'bar.js': script,
  });
  const agent = startApp().agent(project);
  const tries = vi.spyOn(Trials.prototype, 'try');
  onTestFinished(() => tries.mockRestore());
  await agent.turn();
  await agent.edit('bar.js', bar('More'), () => (script = bar('More')));
  expect(outcomesOf(await agent.check({ route: '/' }))).toHaveProperty(['button "More"']);
  expect(await agent.verify()).toBeFalsy();
  expect(await agent.reply()).not.toMatch(/Not looked/);
  expect(tries.mock.calls.map(([{ on }]) => on.view.route)).toEqual(['/']);
});

test("neither an earlier control's request nor a picture that is withheld excuses a defect", async () => {
  const { agent, edit } = await startPage(`<ul style="margin-top: 120px"><li style="height: 60px">
    <button aria-expanded="false" onclick="fetch('/seen', { method: 'POST' })">Seen</button>
    <button onclick="this.after(ask.content.cloneNode(true))">Drop</button></ul>
    <template id="ask"><div style="position: fixed; inset: 0; background: #0008">Sure?
    <img src="/resized?icon=cross" width="14" height="14"><button>Yes</button></div></template>`);
  await edit(['height: 60px', 'height: 60px; transform: translate(0)']);
  const check = await agent.check();
  expect(check.reason).toMatch(/^After "click Drop": A dialog.* is trapped in li/);
  expect(Object.keys(outcomesOf(check))).toContain('button "Seen"');
});

test('a dialog is found in a box of no height, in an app whose body it locks', async () => {
  const open = "document.body.style.overflow = 'hidden'; ask.hidden = false";
  const { agent, edit } = await startPage(`<!doctype html>
    <main style="position: fixed; inset: 0"><button onclick="${open}">Book</button></main>
    <div style="height: 0; overflow: hidden"><p id="ask" hidden style="position: fixed; top: 90px">One seat</p></div>`);
  await edit(['One seat', 'Two seats']);
  expect((await agent.check()).controls).toMatchObject([
    { after: [{ text: 'shows "Two seats"' }] },
  ]);
});

test('dialogs that close only at a click beside them are tried on one load a side', async () => {
  const button = (name: string) =>
    `<button onclick="ask.hidden = false; ask.textContent = '${name} now?'">${name}</button>`;
  const { agent, edit } = await startPage(`${button('Book')}${button('Hold')}
    <div id="ask" hidden onclick="this.hidden = true" style="position: fixed; inset: 0; background: #8884"></div>`);
  const loads = vi.spyOn(TrialLoad.prototype, 'attach');
  onTestFinished(() => loads.mockRestore());
  await edit(['Book now', 'Book today'], ['Hold now', 'Hold today']);
  expect(Object.values(outcomesOf(await agent.check()))).toEqual(['changed', 'changed']);
  expect(loads).toHaveBeenCalledTimes(2);
});

test("a dialog's button is found by its component's name, where React tells no place", async () => {
  // As Next.js 14 marks an element.
  const html = (hint: string) => `<button id="add">+</button><p id="form"></p><script>
    add.__reactFiber$1 = { type: 'button', _debugOwner: { type: function FormModal() {} } };
    add.addEventListener('click', () => (form.textContent = '${hint}'))</script>`;
  const { agent, project, site } = await startPage(html('Your name'));
  const field = (hint: string) => `export const Field = () => <p>${hint}</p>;\n`;
  project.write('package.json', '{}');
  project.write('Field.jsx', field('Your name'));
  project.write('form-modal.jsx', `import { Field } from './Field.jsx';`);
  await agent.turn();
  await agent.edit('Field.jsx', field('Full name'), () => (site.pages['/'] = html('Full name')));
  expect(outcomesOf(await agent.check())).toHaveProperty(['button "+"']);
});

test('a link that names a closed menu in a data attribute is tried', async () => {
  const { agent, edit } = await startPage(`<a href="/about.html" data-shows=".links">Ada</a>
    <div><p class="links" hidden>Profile</p></div>
    <script>
      document.links[0].addEventListener('click', (event) => {
        event.preventDefault();
        document.querySelector(event.target.dataset.shows).hidden = false;
      });
    </script>`);
  await edit(['Profile', 'Settings']);
  expect((await agent.check()).reason).toMatch(/^After "click Ada": .*Settings/);
});

test('a drawer that no longer scrolls is broken, though both sides wait for data', async () => {
  const { agent, edit } =
    await startPage(`<button onclick="drawer.hidden = false; fetch('/api/ports')">Book</button>
    <div id="drawer" hidden style="position: fixed; inset: 0; background: #fff; overflow: auto">
      <p style="height: 400px">Seats</p><button type="button">Hold</button></div>`);
  await edit(['overflow: auto', 'overflow: hidden']);
  expect((await agent.check()).reason).toMatch(
    /^After "click Book": .*"Hold".* (?:cut off|out of sight)/,
  );
});

test('a picture that a service worker has cached loads in a trial too', async () => {
  const logo =
    '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60"><circle r="50"/></svg>';
  const worker = `oninstall = (event) => event.waitUntil(caches.open('all').then((it) => it.add('/logo.svg')))`;
  const { agent, edit } = await startPage(
    `<img src="/logo.svg" width="60" height="60"><button onclick="ask.hidden = false">Book</button>
    <p id="ask" hidden>One seat</p><script>navigator.serviceWorker.register('/worker.js')</script>`,
    undefined,
    {
      '/logo.svg': answer('image/svg+xml', () => logo + ' '.repeat(150_000)),
      '/worker.js': answer('text/javascript', () => worker),
    },
  );
  await edit(['One seat', 'Two seats']);
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', defects: [] });
});

test('a control with no role is not mistaken for a cell that has its words', async () => {
  const { agent, edit } = await startPage(`<table><tr><td>Hull<td>More</table>
    <b onclick="note.hidden = false">More</b><p id="note" hidden>One seat</p>`);
  await edit(['One seat', 'Two seats']);
  expect((await agent.check()).reason).toMatch(/^After "click css=.*Two seats/);
});

test('a button that now leads to another page is not blamed for what that page has', async () => {
  const { agent, edit } =
    await startPage(`<main id="page"><button onclick="void 0">Crew</button></main>
    <script>
      function go() {
        history.pushState(null, '', '/crew');
        page.innerHTML = '<h1>Crew</h1><p>Fare: NaN</p><a href="/boats/undefined">Boat</a>';
      }
    </script>`);
  await edit(['void 0', 'go()']);
  const check = await agent.check();
  expect(check.controls).toMatchObject([{ outcome: 'changed' }]);
  expect(check.verdict).toBe('PASS');
});
