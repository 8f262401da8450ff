// A secret that only a picture or a phone's tree shows is not told, stored or drawn.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadFrame } from '../src/main/imaging/worker/screens/frames.ts';
import { readText } from '../src/main/imaging/worker/ocr/index.ts';
import { startAndroidShop, startIosShop } from './support/phone-bench.ts';
import { startSite } from './support/targets/site.ts';
import { page, startWebProject } from './support/web-project.ts';

const [HEAD, REST] = ['ghp_7Kq2Xw9Rt4Bn8Lm3Zc6V', 'H5dP2yF7'];
const PIECES = /Xw9|Rt4|Bn8|Lm3|H5d|P2y/;

/** All the text in a data folder's pictures and JSON files. */
async function storedText(folder: string): Promise<string> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.(png|json)$/.test(file) && !/scratch|tmp/.test(file))
    .map((file) => path.join(folder, file));
  const texts = files.map(async (file) => {
    if (file.endsWith('.json')) return readFileSync(file, 'utf8');
    const lines = await readText((await loadFrame({ id: file, path: file })).pixels);
    return lines.map(({ text }) => text).join('\n');
  });
  return (await Promise.all(texts)).join('\n');
}

describe.each([
  ['with a tree', startAndroidShop],
  ['with no tree', startIosShop],
])('%s', (_, start) => {
  test('a key that wraps is covered, and the rest of the screen is judged as ever', async () => {
    const { agent, app, shop, baseline } = await start();
    const wrapped = { text: HEAD + REST, columns: HEAD.length, height: 60 };
    await agent.edit('App.tsx', 'key', () => (shop.screens.home[1] = wrapped));
    const shown = await agent.check();
    expect(shown).toMatchObject({ verdict: 'PASS', reason: expect.stringContaining('[secret]') });

    // The covered picture is all that is left of the before.
    await baseline();
    await agent.edit('App.tsx', 'no effect');
    await app.restart();
    const same = await agent.check();
    expect(same.verdict).toBe('NO_CHANGE');
    await agent.edit('App.tsx', 'red', () => Object.assign(wrapped, { ink: '#b91c1c' }));
    const red = await agent.check();
    expect(red.verdict).toBe('PASS');
    await baseline();
    await agent.edit('App.tsx', 'moved', () => shop.screens.home.unshift('Welcome'));
    const moved = await agent.check();
    expect(moved).toMatchObject({ verdict: 'PASS', reason: expect.stringContaining('Welcome') });

    const told = JSON.stringify([shown, same, red, moved, await app.entries()]);
    const stored = await storedText(app.home.at('data'));
    expect(stored).toContain('Total 42.00');
    expect(told + stored).not.toMatch(PIECES);
  });
});

test('a token in its field is covered, and an empty field is not', async () => {
  const { agent, app, shop } = await startAndroidShop();
  await agent.edit('App.tsx', 'fields', () =>
    shop.screens.home.push(
      { kind: 'field', hint: 'Access token', text: 'correct horse' },
      { kind: 'field', hint: 'Your password' },
    ),
  );
  const { after_png } = await agent.check();
  expect(await storedText(app.home.at('data'))).not.toContain('horse');
  const lines = await readText((await loadFrame({ id: after_png, path: after_png })).pixels);
  expect(lines.map(({ text }) => text)).toContain('Your password');
});

test("a crash's log is quoted without its secret", async () => {
  const { agent, device } = await startAndroidShop();
  await agent.edit('App.tsx', 'x', () => device.crashApp(`Cannot reach db://me:${REST}@db/shop`));
  const check = await agent.check();
  expect(check.reason).toContain('db://me:[secret]@db/shop');
  expect(JSON.stringify(check)).not.toContain(REST);
});

test('a page that hangs has its key covered too', async () => {
  const { agent, app, serve } = await startWebProject({});
  const hang = '<script>onload = () => setTimeout(() => { for (;;); }, 500)</script>';
  await serve('/', page('Your keys', `<p>${HEAD}${REST}</p>${hang}`));
  expect((await agent.check()).verdict).toBe('ERROR_SCREEN');
  const stored = await storedText(app.home.at('data'));
  expect(stored).toContain('Your keys');
  expect(stored).not.toMatch(PIECES);
});

test.for([
  ['', ''],
  [', far down the page', '<div style="height: 2000px"></div>'],
  [
    ', after more than are read',
    '<iframe srcdoc="Tile" width="20" height="20"></iframe>'.repeat(10),
  ],
])('so has an iframe from another port%s', async ([, above]) => {
  const other = await startSite({ '/': `<h3>Your keys</h3>${HEAD}${REST}` });
  const { agent, app, serve } = await startWebProject({});
  const iframe = `${above}<iframe src="${other.url}" width="380"></iframe>`;
  await serve('/', page('Home', iframe));
  expect((await agent.check()).warnings.join()).toContain('not searched for defects');
  const stored = await storedText(app.home.at('data'));
  expect(stored).toContain('Your keys');
  expect(stored).not.toMatch(PIECES);
});
