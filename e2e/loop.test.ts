// The main job with nothing of ours mocked: real Hermes edits a real Vite + React app.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startViteApp } from './support/targets/vite-app.ts';
import { connect } from '../src/main/host/client.ts';
import { call, delegate, type HermesOptions, outputsIn, startHermes } from './support/hermes.ts';
import { expect as expectInWindow, openWindow } from './support/window.ts';
import { drag, openEntry, section } from './support/window-user.ts';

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

/** Vite's first build and a cold browser can together outlast a baseline's 3.6 s on a slow machine. */
async function warmUp(dataDir, target) {
  const client = await connect(dataDir, { start: false });
  await client.call('baseline', { target, session: 'warm-up' });
  client.close();
}

test('is sent back for each failure, then passes, and the window shows it', LIMIT, async () => {
  const { shop, hermes } = await startShop();
  await using glance = await openWindow({ env: hermes.env });
  await warmUp(hermes.dataDir, shop.url);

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
  await expectInWindow(glance.page.getByText(/last check failed/).first()).toBeVisible();

  shop.replace('src/App.tsx', 'Total {total}', 'Total 42.00');
  await hermes.restart();
  await warmUp(hermes.dataDir, shop.url);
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
  expect(passed.reason).toContain('"Total 42.00" became "Total 47.00"');
  expect(images).toEqual([expect.stringMatching(/^data:image\/png;base64,/)]);
  expect(second.response).toBe(`The button is green.\n\nMEDIA:${passed.compare_png}`);
  expect(passed.compare_png).toContain(path.join(hermes.home, 'cache', 'images'));
  expect(existsSync(passed.compare_png)).toBe(true);

  const { page } = glance;
  await openEntry(page, passed.check_id);
  await expectInWindow(section(page, 'Changes')).toContainText('Total 47.00');
  const slider = page.getByRole('slider');
  const position = async () => Number(await slider.getAttribute('aria-valuenow'));
  const start = await position();
  await drag(slider, [0.5, 0.5], [4, 0.5]);
  await expect.poll(position).toBeGreaterThan(start + 5);

  expect((await hermes.turn('Thanks', ['You are welcome.'])).response).toBe('You are welcome.');
});

test('finds the server that the agent starts, and edits made by command', LIMIT, async () => {
  const { shop, hermes } = await startShop({ device: undefined });
  await shop.stop();
  const { port } = new URL(shop.url);
  const vite = `node node_modules/vite/bin/vite.js --host 127.0.0.1 --port ${port} --configLoader native`;
  const server = (messages) => outputsIn(messages, 'terminal')[0].json.session_id;
  let session_id;

  const first = await hermes.turn('Start the shop', [
    call('terminal', { command: vite, background: true }),
    async (messages) => {
      session_id = server(messages);
      await expect.poll(() => fetch(shop.url).then(({ ok }) => ok), { timeout: 60_000 }).toBe(true);
      await warmUp(hermes.dataDir, shop.url);
      return call('process', { action: 'log', session_id });
    },
    patch('App.tsx', '<button>Place order</button>', ''),
    check(),
    'Removed.',
  ]);
  expect(first.outputs('glance_check')[0].json).toMatchObject({
    verdict: 'PASS',
    reason: expect.stringContaining('Removed "Place order"'),
    target: { device_id: shop.url },
  });

  const edit = (from, to) => `sed -i.bak 's/${from}/${to}/' src/App.tsx`;
  const second = await hermes.turn('Rename the page', [
    () => warmUp(hermes.dataDir, shop.url),
    call('terminal', { command: edit('Checkout', 'Basket') }),
    check(),
    call('terminal', { command: edit('Basket', 'Bag') }),
    'Renamed.',
  ]);
  expect(second.outputs('terminal')[0].json.glance).toMatch(/App\.tsx changed.*glance_check/);
  expect(second.outputs('glance_check')[0].json.reason).toContain('"Checkout" became "Basket"');
  expect(second.response).toContain(
    'Glance: The screen was not checked again after editing App.tsx.',
  );
  await hermes.tool('process', { action: 'kill', session_id });
});

test("a subagent's check reaches the user through its parent", LIMIT, async () => {
  const { shop, hermes } = await startShop();
  await warmUp(hermes.dataDir, shop.url);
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
  const { shop, hermes } = await startShop({ vision: false, analyze });
  await warmUp(hermes.dataDir, shop.url);
  const turn = await hermes.turn('Change the title', [
    patch('App.tsx', 'Checkout', 'Basket'),
    check(),
    'Looks great.',
    'It changed, but I have not seen it.',
  ]);
  expect(turn.sentBack).toEqual([expect.stringContaining('could not be shown')]);
});
