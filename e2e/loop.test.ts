// The main job with nothing of ours mocked: real Hermes edits a real Vite + React app.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { call, delegate, type HermesOptions, startHermes } from './support/hermes/index.ts';
import { startViteApp } from './support/targets/vite-app.ts';
import { expect as expectInWindow, openWindow } from './support/window/index.ts';
import { drag, openItem, section } from './support/window/user.ts';

const LIMIT = { timeout: 300_000 };

const patch = (file, old_string, new_string) =>
  call('patch', { path: `src/${file}`, old_string, new_string });
const check = (args = {}) => call('glance_check', args);
const verdicts = (turn) => turn.outputs('glance_check').map(({ json }) => json.verdict);

async function startShop(options: HermesOptions = {}) {
  const shop = await startViteApp();
  onTestFinished(() => shop.close());
  const hermes = await startHermes({ cwd: shop.dir, device: shop.url, ...options });
  onTestFinished(() => hermes.close());
  return { shop, hermes };
}

test('is sent back for each failure, then passes, and the window shows it', LIMIT, async () => {
  const { shop, hermes } = await startShop();
  await using glance = await openWindow({ env: hermes.env });

  const first = await hermes.turn('Make the button green', [
    patch('App.css', 'button {', '.unused { color: green; }\nbutton {'),
    'Done.',
    check(),
    'Done, really.',
    patch('App.tsx', 'Total 42.00', 'Total {total}'),
    check(),
    'I give up.',
  ]);
  expect(verdicts(first)).toEqual(['NO_CHANGE', 'ERROR_SCREEN']);
  expect(first.sentBack).toEqual([
    expect.stringContaining('App.css but have not looked'),
    expect.stringContaining('failed with NO_CHANGE'),
  ]);
  expect(first.response).toMatch(/^I give up\.\n+Glance: .*ERROR_SCREEN.*total is not defined/);
  await expectInWindow(glance.page.getByText('Failing', { exact: true }).first()).toBeVisible();

  shop.replace('src/App.tsx', 'Total {total}', 'Total 42.00');
  await hermes.restart();
  const second = await hermes.turn('Try again, and charge for delivery', [
    patch('App.tsx', '</main>', '</main'),
    check(),
    'Done.',
    patch('App.tsx', '</main', '</main>'),
    patch('App.tsx', '<main>', '<main hidden>'),
    check(),
    'Done.',
    call('patch', {
      mode: 'patch',
      patch: [
        '*** Begin Patch',
        '*** Update File: src/App.tsx',
        '-    <main hidden>',
        '+    <main>',
        '       <h1>Checkout</h1>',
        '-      <p>Total 42.00</p>',
        '+      <p>Total 47.00</p>',
        '*** Update File: src/App.css',
        '-.unused { color: green; }',
        '+main button { background: #15803d; }',
        '*** End Patch',
      ].join('\n'),
    }),
    check(),
    'The button is green.',
  ]);
  expect(verdicts(second)).toEqual(['ERROR_SCREEN', 'BLANK', 'PASS']);
  expect(second.sentBack).toEqual([
    expect.stringContaining('failed with ERROR_SCREEN'),
    expect.stringContaining('failed with BLANK'),
  ]);
  const { json: passed, images } = second.outputs('glance_check')[2];
  expect(passed.reason).toMatch(/42\.00.* became .*47\.00/);
  expect(images).toEqual([expect.stringMatching(/^data:image\/png;base64,/)]);
  expect(second.response).toBe(`The button is green.\n\nMEDIA:${passed.compare_png}`);
  expect(passed.compare_png).toContain(path.join(hermes.home, 'cache', 'images'));
  expect(existsSync(passed.compare_png)).toBe(true);

  const { page } = glance;
  await openItem(page, passed.check_id);
  await expectInWindow(section(page, 'Changes')).toContainText('47.00');
  await page.keyboard.press('1');
  const slider = page.getByRole('slider');
  const position = async () => Number(await slider.getAttribute('aria-valuenow'));
  const start = await position();
  await drag(slider, [0.5, 0.5], [4, 0.5]);
  await expect.poll(position).toBeGreaterThan(start + 5);

  expect((await hermes.turn('Thanks', ['You are welcome.'])).response).toBe('You are welcome.');
});

const TWO_PAGES = {
  'src/App.tsx': `import { lazy, Suspense } from 'react';
import { Price } from './Price.tsx';
const pages = { '/tours': lazy(() => import('./Tours.tsx')), '/gifts': lazy(() => import('./Gifts.tsx')) };
export function App() {
  const Page = pages[location.pathname];
  return (
    <div>
      <nav><a href="/">Home</a> <a href="/tours">Tours</a> <a href="/gifts">Gifts</a></nav>
      <Suspense>{Page ? <Page /> : <h1>Tickets from <Price amount={9} /></h1>}</Suspense>
    </div>
  );
}
`,
  'src/Price.tsx': 'export const Price = ({ amount }) => <b>{amount ?? "Free"}</b>;\n',
  'src/Gifts.tsx': `import { Price } from './Price.tsx';
export default () => <h1>A postcard: <Price /></h1>;
`,
  'src/Tours.tsx': `export default () => (
  <section>
    <h1>Harbour tours</h1>
    <button onClick={() => document.querySelector('dialog').showModal()}>Book</button>
    <dialog><h2>Choose a seat</h2></dialog>
  </section>
);
`,
};

test(
  'with no set-up: finds the server, a dialog on another route and a page that broke',
  LIMIT,
  async () => {
    const shop = await startViteApp(TWO_PAGES);
    onTestFinished(() => shop.close());
    const hermes = await startHermes({ cwd: shop.dir });
    onTestFinished(() => hermes.close());

    const first = await hermes.turn('Rename the dialog', [
      patch('Tours.tsx', 'Choose a seat', 'Reserve your place'),
      check({ route: '/tours', steps: ['click Book'] }),
      'Renamed.',
    ]);
    const { verdict, reason } = first.outputs('glance_check')[0].json;
    expect({ verdict, sentBack: first.sentBack }).toEqual({ verdict: 'PASS', sentBack: [] });
    expect(reason).toMatch(/"Choose a seat".*"Reserve your place"/);

    const second = await hermes.turn('Show cents', [
      patch('Price.tsx', 'amount ?? "Free"', 'amount.toFixed(2)'),
      check(),
      'Done.',
      call('terminal', { command: `sed -i.bak 's/amount.toFixed/amount?.toFixed/' src/Price.tsx` }),
      'Fixed.',
      'It is fixed.',
    ]);
    expect(verdicts(second)).toEqual(['ERROR_SCREEN']);
    expect(second.sentBack[0]).toMatch(/\/gifts failed with ERROR_SCREEN.*toFixed/);
    expect(second.outputs('terminal')[0].json.glance).toMatch(/Price\.tsx changed.*glance_check/);
    expect(second.response).toMatch(
      /not checked again after editing Price\.tsx\. Glance looked by itself: PASS/,
    );
  },
);

test("a subagent's check reaches the user through its parent", LIMIT, async () => {
  const { hermes } = await startShop();
  const turn = await hermes.turn('Have the title changed', [
    delegate('Change the title', [
      patch('App.tsx', 'Checkout', 'Basket'),
      'Done.',
      check(),
      'Checked.',
    ]),
    'It is changed.',
  ]);
  expect(turn.response).toMatch(/^It is changed\.\n\nMEDIA:\S+\.png$/);
  expect(JSON.stringify(turn.messages)).not.toContain('MEDIA:');
});

test('a model that cannot be shown a PASS is sent back once to say so', LIMIT, async () => {
  const analyze = () => Promise.reject(new Error('The vision model is down.'));
  const { hermes } = await startShop({ vision: false, analyze });
  const turn = await hermes.turn('Change the title', [
    patch('App.tsx', 'Checkout', 'Basket'),
    check(),
    'Looks great.',
    'It changed, but I have not seen it.',
  ]);
  expect(turn.sentBack).toEqual([expect.stringContaining('could not be shown')]);
});
