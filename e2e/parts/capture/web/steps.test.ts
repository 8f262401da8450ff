import { expect, test } from 'vitest';
import { StepFailed } from '../../../../src/main/capture/index.ts';
import { look, never, targetsForFile } from '../../../support/targets/harness.ts';
import { startSite } from '../../../support/targets/site.ts';

const targets = targetsForFile();

async function prepare(html: string, ...steps: string[]) {
  const site = await startSite({ '/': html });
  return { site, target: await targets.get(site.url, { steps }) };
}

test('each kind of step acts on what it names', async () => {
  const { target } = await prepare(
    `<style>span { display: none } p:hover span { display: inline }</style>
    <h1>Book</h1><button onclick="dialog.showModal()">book</button><button>Save</button>
    <dialog id="dialog"><label>Name: <input id="who"></label>
      <select aria-label="Seat" id="seat"><option>Aisle<option>Window</select>
      <button onclick="setTimeout(() => (said.textContent = who.value + ' at ' + seat.value), 8000)">Save</button>
    </dialog><p id="said"></p><div style="height: 3000px"></div><p>Help <span>is here</span></p>`,
    ...['click Book', 'fill Name=a=b', 'fill Seat=window', 'click "Save"', 'press esc'],
    ...['wait a=b at Window', 'scroll css=p:last-child', 'hover Help'],
  );
  expect((await look(target)).words).toEqual([
    'Book',
    'book',
    'Save',
    'a=b at Window',
    'Help is here',
  ]);
});

test('steps are taken once for each refresh, with new ids, and never for a capture', async () => {
  const { site, target } = await prepare(
    `<button onclick="fetch('/order/' + crypto.randomUUID()); this.append('!')">Order</button>`,
    'click Order',
  );
  const orders = () => site.requests.filter((path) => path.startsWith('/order'));
  await expect(target.capture(never)).rejects.toThrow(/have not been taken/);
  expect((await look(target)).words).toEqual(['Order!']);
  await target.capture(never);
  expect(orders()).toHaveLength(1);
  expect((await look(target)).words).toEqual(['Order!']);
  expect([orders().length, new Set(orders()).size]).toEqual([2, 2]);
});

test('steps go on across pages and into iframes, and what they throw is told', async () => {
  const { site, target } = await prepare(
    '<a href="/next" onclick="null.seats">Next</a>',
    'click Next',
    'click Inner',
  );
  site.pages['/next'] =
    `<iframe srcdoc="<button onclick='this.append(2)'>Inner</button>"></iframe>`;
  expect(await look(target)).toMatchObject({
    url: `${site.url}next`,
    words: ['Inner2'],
    exceptions: ["TypeError: Cannot read properties of null (reading 'seats')"],
  });
});

test.each([
  ['click Pay', /matches nothing.* clicked: "Delete draft", "Delete account", "Close", "Send"\.$/],
  ['click Delete', /More than one thing has "Delete"/],
  ['click Send', /"Send" is disabled/],
  ['fill Pin=hunter2', /^The step "fill Pin=•••" matches nothing.* filled: "Email"\.$/],
  ['press Nope', /Unknown key/],
])('the step "%s" fails, and says why', async (step, message) => {
  const { target } = await prepare(
    `<button>Delete draft</button><a href="#">Delete account</a><button aria-label="Close">x</button>
    <button hidden>Pay</button><button disabled>Send</button><input placeholder="Email">`,
    step,
  );
  const error = await look(target).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(StepFailed);
  expect(error.message).toMatch(message);
});

test('an app that has crashed is shown, though its steps find nothing', async () => {
  const { target } = await prepare('<script>null.cart</script>', 'fill Word=hunter2');
  expect(await look(target)).toMatchObject({
    exceptions: [expect.stringContaining('cart')],
    steps: ['fill Word=•••'],
  });
});

test('a typed password is in nothing that a capture gives, even if the page shows or sends it', async () => {
  const { site, target } = await prepare(
    `<input placeholder="User"><input id="word" type="password" placeholder="Word">
    <button onclick="word.type = 'text'; console.error('Bad ' + word.value);
      const query = '?' + new URLSearchParams({ p: word.value });
      fetch('/in' + query); history.pushState(0, '', query); throw word.value">Show</button>`,
    ...['fill User=ada', 'fill Word=hunter 2!', 'click Show'],
  );
  const { bytes, ...seen } = await look(target);
  expect(seen.steps).toEqual(['fill User=ada', 'fill Word=•••', 'click Show']);
  expect(seen.consoleErrors).toEqual(['Bad •••']);
  expect(JSON.stringify(seen)).not.toContain('hunter');
  const steps = ['fill User=ada', 'fill Word=different', 'click Show'];
  expect((await look(await targets.get(site.url, { steps }))).bytes.equals(bytes)).toBe(true);
});

test('back returns to the page before, and never out of the app', async () => {
  const site = await startSite({ '/': '<a href="/next">Onward</a>', '/next': '<h1>Next</h1>' });
  const after = async (...steps: string[]) => look(await targets.get(site.url, { steps }));
  expect((await after('click Onward', 'back')).words).toEqual(['Onward']);
  await expect(after('back')).rejects.toThrow('no earlier page');
});
