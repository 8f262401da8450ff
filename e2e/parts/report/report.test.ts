import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import type { Browser, Page } from 'playwright-core';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Imaging } from '../../../src/main/imaging/client.ts';
import { reportHandlers } from '../../../src/main/report/index.ts';
import type { Store } from '../../../src/main/store/index.ts';
import type { CheckedView } from '../../../src/shared/check.ts';
import type { Params } from '../../../src/shared/contract/index.ts';
import { checkEntry, mediaEntry, noticeEntry } from '../../../src/testing/entries.ts';
import { makeFolder, tempFolder } from '../../../src/testing/folder.ts';
import { keepImage, testStore } from '../../../src/testing/store.ts';
import { PROMPTS, seedHistory } from '../../support/window/history.ts';
import { judgeFixture, openChromium } from './testing/fixtures.ts';

let browser: Browser;
beforeAll(async () => void (browser = await openChromium()));
const imaging = new Imaging();
afterAll(async () => {
  imaging.close();
  await browser.close();
});

async function report(store: Store, request: Partial<Params<'history.report'>> = {}) {
  const out = path.join(tempFolder(), 'report.html');
  return reportHandlers({ store, imaging })['history.report']({ out, ...request });
}

async function open(file: string, colorScheme: 'light' | 'dark' = 'light') {
  const page = await browser.newPage({ colorScheme });
  onTestFinished(() => page.close());
  const trouble: string[] = [];
  const url = pathToFileURL(file).href;
  page.on('request', (request) => request.url() !== url && trouble.push(request.url()));
  page.on('console', (message) => trouble.push(message.text()));
  page.on('pageerror', (error) => trouble.push(error.message));
  await page.goto(url);
  return { page, trouble };
}

const flat = async (store: Store, background: string, height = 200) =>
  keepImage(
    store,
    await sharp({ create: { width: 400, height, channels: 3, background } })
      .png()
      .toBuffer(),
  );

async function redThenBlue(store: Store, afterHeight = 200) {
  const sizes = {
    before_size: { width: 400, height: 200 },
    after_size: { width: 400, height: afterHeight },
  };
  const [before_png, after_png] = [
    await flat(store, '#f00'),
    await flat(store, '#00f', afterHeight),
  ];
  return checkEntry(sizes, { before_png, after_png });
}

/** The colour drawn at a point of a stage, given in fractions. */
async function colourAt(page: Page, x: number, y = 0.2, stage = 0) {
  const shot = await page.locator('.stage').nth(stage).screenshot();
  const { data, info } = await sharp(shot)
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const at = (Math.floor(y * info.height) * info.width + Math.floor(x * info.width)) * 3;
  const [red, , blue] = data.subarray(at, at + 3);
  return red - blue > 200 ? 'red' : blue - red > 200 ? 'blue' : undefined;
}

test('the slider follows the keyboard and the mouse, with the history gone', async () => {
  const { store, dataDir } = testStore();
  store.entries.add(await redThenBlue(store));
  const { path: file } = await report(store);
  rmSync(path.join(dataDir, 'images'), { recursive: true });
  const { page, trouble } = await open(file);
  expect([await colourAt(page, 0.4), await colourAt(page, 0.6)]).toEqual(['red', 'blue']);

  await page.keyboard.press('Tab');
  await page.keyboard.press('End');
  expect(await colourAt(page, 0.9)).toBe('red');
  expect(await page.getByRole('slider').getAttribute('aria-valuetext')).toBe('100% before');

  await page.getByRole('slider').click({ position: { x: 20, y: 20 } });
  expect(await colourAt(page, 0.2)).toBe('blue');
  expect(trouble).toEqual([]);
});

test('a page that grew is not stretched', async () => {
  const { store } = testStore();
  store.entries.add(await redThenBlue(store, 400));
  const { page } = await open((await report(store)).path);
  expect(await colourAt(page, 0.2, 0.45)).toBe('red');
  expect([await colourAt(page, 0.2, 0.55), await colourAt(page, 0.8, 0.9)]).toEqual([
    undefined,
    'blue',
  ]);
});

test('a frame that two checks share is embedded once and shown by both', async () => {
  const { store } = testStore();
  for (let n = 0; n < 2; n++) store.entries.add(await redThenBlue(store));
  const { path: file } = await report(store);
  expect(readFileSync(file, 'utf8').match(/data:image\/webp/g)).toHaveLength(2);
  const { page } = await open(file);
  expect([await colourAt(page, 0.2, 0.2, 1), await colourAt(page, 0.8, 0.2, 1)]).toEqual([
    'red',
    'blue',
  ]);
});

test('a long page is shown at its own width round its change, and is not embedded twice', async () => {
  const { store } = testStore();
  const size = { width: 1280, height: 3000 };
  // The pixels decide where strips are cut, so the grain has to be the same in every run.
  const outputLength = size.width * size.height * 3;
  const grain = createHash('shake256', { outputLength })
    .digest()
    .map((byte) => 120 + (byte % 16));
  const photo = await sharp(grain, { raw: { ...size, channels: 3 } })
    .png({ compressionLevel: 0 })
    .toBuffer();
  const patch = { create: { width: 128, height: 30, channels: 3, background: '#00f' } } as const;
  const edited = sharp(photo).composite([{ input: patch, left: 128, top: 2100 }]);
  const [before_png, after_png] = [
    await keepImage(store, photo),
    await keepImage(store, await edited.png({ compressionLevel: 0 }).toBuffer()),
  ];
  const changes = [{ kind: 'added', region: { x: 0.1, y: 0.7, w: 0.1, h: 0.01 }, text: '*New*' }];
  const view = {
    ...{ key: '/', route: '/', viewport: { width: 1280, height: 800 }, scheme: null, steps: [] },
    ...{ url: null, verdict: 'PASS', reason: '', changes, before_png, after_png },
    ...{ before_size: size, after_size: size },
  } as CheckedView;
  const unseen = [{ file: 'src/Menu.tsx', why: 'It is closed.' }];
  store.entries.add(checkEntry({}, { views: [view], unseen }));
  const { root: out, at } = makeFolder({ 'notes.md': 'mine', 'report-4.png': 'stale' });
  await report(store, { out, folder: true });

  expect(readdirSync(out)).toEqual(['notes.md', 'report-1.png', 'report.html', 'report.md']);
  expect(readFileSync(at('report.md'), 'utf8')).toMatch(
    /`src\/Menu.tsx`: It is closed[^]*1\. \\\*New\\\*\n\n!\[Before and after]\(report-1.png\)/,
  );
  const { page } = await open(at('report.html'));
  await page.setViewportSize({ width: 1500, height: 900 });
  expect(await page.locator('.stage').boundingBox()).toMatchObject({ width: 1280, height: 800 });
  // The slider starts to the left of the change, so the new state shows.
  expect(await colourAt(page, 0.15, 0.35)).toBe('blue');
  expect(await page.locator('.before image').count()).toBeLessThan(3);
  expect(await page.locator('.after image').count()).toBeGreaterThan(3);
});

test('a session shows its changes, error, media and story, accessibly in both themes', async () => {
  const { store } = testStore();
  for (const name of ['render-error', 'button-removed']) {
    const { check, ...sizes } = await judgeFixture(imaging, name, tempFolder());
    check.changes = [
      { kind: 'removed', region: { x: 0.1, y: 0.8, w: 0.8, h: 0.1 }, text_before: 'Pay' },
    ];
    const entry = checkEntry({ ...sizes, files: ['/shop/src/Cart.tsx'] }, check);
    store.entries.add(entry);
    store.story.add('session', 'turn', {
      at: Date.now(),
      kind: 'check',
      text: name,
      entry_id: entry.id,
    });
  }
  const note = '[eyes] promo.mp4: 3.0 s. Contact sheet to look at: /a.png. WARNING: almost black.';
  const warnings = [{ code: 'almost_black', text: 'almost black' }];
  store.entries.add(
    mediaEntry({}, { note, facts: '3.0 s.', warnings, sheet_png: await flat(store, '#000') }),
  );
  store.entries.add(noticeEntry());
  const { path: file, entries } = await report(store);
  expect(entries).toBe(4);

  const backgrounds = new Set<string>();
  for (const theme of ['light', 'dark'] as const) {
    const { page, trouble } = await open(file, theme);
    const [error, pass, media] = await page.locator('article').all();
    expect(await error.locator('pre').innerText()).toMatch(/\w+ \w+/);
    expect(await pass.locator('.changes li').first().innerText()).toContain('Removed Pay');
    expect(await pass.locator('.box.removed').count()).toBeGreaterThan(0);
    expect(await media.locator('.facts').innerText()).toMatch(
      /^3\.0 s\.\s+Warnings\s+almost black$/,
    );
    expect(await media.getByAltText('Contact sheet').isVisible()).toBe(true);
    expect(await page.locator('.story li > span').allInnerTexts()).toEqual([
      'render-error',
      'button-removed',
    ]);
    expect(trouble).toEqual([]);
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    expect(await page.evaluate(`${axe.source}; axe.run().then((run) => run.violations)`)).toEqual(
      [],
    );
  }
  expect(backgrounds.size).toBe(2);
});

test('every text stays text', async () => {
  const { store } = testStore();
  const text = `"'><u>underlined & $& </title></style>`;
  const region = { x: 0, y: 0, w: 1, h: 1 };
  const change = {
    region,
    text_before: text,
    text_after: `${text}!`,
    colour_before: text,
    colour_after: 'red; top: 0',
  };
  const common = { session: text, project: `/${text.replaceAll('/', '')}`, files: [text] };
  const entry = checkEntry(
    { ...common, id: text },
    {
      ...{ reason: text, expected: text, error_text: text, warnings: [text] },
      changes: [{ kind: 'text', ...change }],
      target: { platform: 'web', device_id: text, name: text },
    },
  );
  store.entries.add(entry);
  store.entries.add(
    mediaEntry(common, {
      path: common.project,
      note: text,
      facts: text,
      warnings: [{ code: text, text }],
    }),
  );
  store.entries.add(noticeEntry({ ...common, text }));
  store.story.add(text, 'turn', { at: Date.now(), kind: 'feedback', text, entry_id: text });

  const { page, trouble } = await open((await report(store)).path);
  expect(await page.locator('u, .changes [style]').count()).toBe(0);
  expect((await page.locator('main').innerText()).split(text).length - 1).toBe(15);
  expect(trouble).toEqual([]);
});

test('it exports the entry or session named, else the latest session, whole', async () => {
  const { store } = testStore();
  const first = noticeEntry({ session: 'long' });
  store.transaction(() => {
    store.entries.add(first);
    for (let n = 0; n < 500; n++) store.entries.add(noticeEntry({ session: 'long' }));
  });
  for (let n = 0; n < 2; n++) store.entries.add(noticeEntry({ session: 'latest' }));
  const requests = [{ id: first.id }, { session: 'long' }, {}];
  const reports = await Promise.all(requests.map((request) => report(store, request)));
  expect(reports.map(({ entries }) => entries)).toEqual([1, 501, 2]);
});

test('a picture that is gone is said to be', async () => {
  const { store } = testStore();
  const entry = await redThenBlue(store);
  store.entries.add(entry);
  rmSync(entry.check.after_png!);
  expect(readFileSync((await report(store)).path, 'utf8')).toContain('no longer on disk');
});

test('a failure names its cause and leaves no file', async () => {
  const { store } = testStore();
  await expect(report(store)).rejects.toThrow('The history is empty');
  store.entries.add(noticeEntry());
  await expect(report(store, { id: 'x' })).rejects.toThrow('no entry "x"');
  await expect(report(store, { session: 'x' })).rejects.toThrow('no session "x"');
  const folder = tempFolder();
  mkdirSync(path.join(folder, 'taken'));
  await expect(report(store, { out: path.join(folder, 'a/b.html') })).rejects.toThrow(
    'folder does not exist',
  );
  await expect(report(store, { out: path.join(folder, 'taken') })).rejects.toThrow(
    'it is a folder',
  );
  expect(readdirSync(folder)).toEqual(['taken']);
});

test("a turn's report has its net views, reply and diffs, and no secret or path of this machine", async () => {
  const [dataDir, root] = [tempFolder(), tempFolder()];
  const turns = await seedHistory(dataDir, root);
  const { store } = testStore(dataDir);
  const reply = '<u>text</u> ![a](http://localhost/a.png) **done**';
  store.turns.end({ ...store.turns.withId(turns.green)!, reply });
  const { path: file } = await report(store, { id: 'junk', turn: true });
  expect(readFileSync(file, 'utf8')).not.toMatch(new RegExp(`${root}|FEE=|NaN"`));

  const { page, trouble } = await open(file);
  expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe(PROMPTS.green);
  expect(await page.locator('.cover').innerText()).toContain('shop · Claude Code');
  expect(await page.getByRole('slider').count()).toBe(3);
  expect(await page.locator('.prose').innerText()).toBe('<u>text</u> a done');
  expect(await page.locator('.line-added').first().innerText()).toContain('#15803d');
  expect(await page.evaluate(`${axe.source}; axe.run().then((run) => run.violations)`)).toEqual([]);
  expect(trouble).toEqual([]);

  const session = await open((await report(store, { session: 'claude-session' })).path);
  const text = await session.page.locator('main').innerText();
  expect(text).toMatch(/Claude Code · Mended since[^]*Junk text[^]*\/basket at 390 px · Pass/);
  expect(text).not.toContain('glance_check');
});
