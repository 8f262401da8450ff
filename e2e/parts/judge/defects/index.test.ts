import { describe, expect, test } from 'vitest';
import { reportDefects } from '../../../../src/main/judge/defects/index.ts';
import { HARMFUL, HARMLESS } from '../../../../src/main/judge/defects/testing/pages.ts';
import { judge } from '../../../../src/main/judge/index.ts';
import type { JudgeOptions, Screen } from '../../../../src/main/judge/types.ts';
import type { FailedRequest } from '../../../../src/shared/signals.ts';
import { useDrawing } from '../../../support/targets/drawn.ts';

const draw = useDrawing();
const look = async (html: string) => reportDefects(undefined, await draw(html), { ignore: [] });
const check = (before: Screen | undefined, after: Screen, options: Partial<JudgeOptions> = {}) =>
  judge(before, after, { platform: 'web', ignore: [], files: [], ...options });

const TITLE = '<h1>Night trains</h1>';
const unseen = (text: string, name = 'note') => `<p class=${name} style="color:#fff">${text}</p>`;

test.each(Object.entries(HARMFUL))('finds %s', async (_, [kind, html, says]) => {
  const { defects } = await look(html);
  expect(defects).toMatchObject([{ kind, text: expect.stringMatching(says) }]);
  expect(defects[0].selector).toBeTruthy();
});

test.each(Object.entries(HARMLESS))('leaves alone %s', async (_, html) => {
  expect(await look(html)).toEqual({ defects: [], warnings: [] });
});

test('a sentence has the end of a long selector, and the field has all of it', async () => {
  const card = (text: string) =>
    `<div class="MuiPaper-root MuiPaper-elevation"><div class="MuiCardContent-root css-1lt5qva-root"><p class="MuiTypography-root MuiTypography-body1">${text}</p></div></div>`;
  const [{ text, selector }] = (await look(card('NaN') + card('12'))).defects;
  const end = 'div.MuiCardContent-root > p.MuiTypography-root.MuiTypography-body1';
  expect(text).toContain(`"NaN" (${end}) shows`);
  expect(selector).toBe(`div.MuiPaper-root.MuiPaper-elevation:nth-child(1) > ${end}`);
});

test('elements that one style makes too wide are one defect', async () => {
  const line = 'The night train to Vienna leaves from platform nine at a quarter past ten';
  const wide = (tag: string) => `<${tag} style="width:900px">${line}, ${line}</${tag}>`;
  const page = `<body style="overflow-x:hidden">${wide('p').repeat(3)}${wide('h2')}`;
  expect((await look(page)).defects.map(({ text }) => text)).toEqual([
    expect.stringMatching(/and 2 more\) runs off the screen: p has width: 900px/),
    expect.stringMatching(/runs off the screen: h2 has width: 900px/),
  ]);
});

describe('the verdict', () => {
  test('a new defect is BROKEN, with its place, and the changes are still told', async () => {
    const [before, after] = [await draw(TITLE), await draw(`${TITLE}<p id=sum>NaN km</p>`)];
    const { verdict, reason, defects, changes } = await check(before, after);
    expect(verdict).toBe('BROKEN');
    expect(reason).toContain(
      '"NaN km" (#sum) shows on the page: a number could not be worked out.',
    );
    expect(defects).toMatchObject([{ kind: 'junk_text', selector: '#sum', new: true }]);
    expect(defects[0].region!.x * after.pixels.width).toBeCloseTo(16, 0);
    expect(changes).not.toEqual([]);

    expect(defects[0].gist).toBe('"NaN km" shows on the page.');
    const overruling = (gist?: string) => ({
      ignoredDefects: [{ id: '', project: '', entry_id: '', defect: { ...defects[0], gist } }],
    });
    expect(await check(before, after, overruling(defects[0].gist))).toMatchObject({
      verdict: 'PASS',
      defects: [],
    });
    const other = overruling('"null" shows on the page.');
    expect((await check(before, after, other)).verdict).toBe('BROKEN');

    const warned = { warnings: [{ code: 'defect', text: defects[0].text }] };
    expect(await check(before, after, { defects: 'warn' })).toMatchObject({
      verdict: 'PASS',
      ...warned,
      defects: [{ text: defects[0].text, new: true }],
    });
    expect(await check(before, after, { defects: 'off' })).toMatchObject({
      verdict: 'PASS',
      warnings: [],
      defects: [],
    });
    expect(await check(undefined, after)).toMatchObject({
      verdict: 'NO_BASELINE',
      ...warned,
      defects: [{ new: false }],
    });
    expect((await check({ ...before, tree: undefined }, after)).verdict).toBe('PASS');
    const ignore = [defects[0].region!];
    expect((await check(before, after, { ignore })).verdict).not.toBe('BROKEN');
  });

  test('poor contrast is a warning, and only when it is new', async () => {
    const pale = '<p style="color:#aaa">Runs daily</p>';
    const [before, after] = [await draw(TITLE), await draw(TITLE + pale)];
    expect(await check(before, after)).toMatchObject({
      verdict: 'PASS',
      defects: [],
      warnings: [
        {
          code: 'slight_fault',
          text: expect.stringMatching(/"Runs daily".* is hard to read.*2\.3:1/),
        },
      ],
    });
    expect((await check(after, await draw(pale + TITLE))).warnings).toEqual([]);
  });

  test('a page that lost its styles is one defect', async () => {
    const body = `${TITLE}<nav><a href=#>Fares</a></nav>`;
    const before = await draw(`<style>nav { display: flex }</style>${body}`);
    const { reason, defects } = await check(before, await draw(`<!doctype html>${body}`));
    expect(reason).toContain('The page has lost its styles: it has 0 style sheets, and had 2.');
    expect(defects).toMatchObject([{ kind: 'unstyled' }]);
  });

  test('a page loses its styles though its font stays, but not in a redesign', async () => {
    const body = [...'abcdefghij'].map((name) => `<span class=${name}>${name}</span>`).join(' ');
    const before = await draw(`<style>span { background: #def }</style>${body}`);
    expect((await check(before, await draw(body))).defects).toMatchObject([{ kind: 'unstyled' }]);
    const redesigned = await draw(`<style>span { border: 1px solid }</style>${body}`);
    expect((await check(before, redesigned)).verdict).toBe('PASS');
  });
});

describe('an old defect', () => {
  test.each([
    ['moves', `<p>Runs daily</p>${unseen('Sold out')}`],
    ['gets other words', unseen('Two left')],
    ['gets new markup', `<section>${unseen('Sold out', 'hint')}</section>`],
    ['wraps onto more rows', `<div style="width:40px">${unseen('Sold out')}</div>`],
  ])('does not fail a check when it %s', async (_, html) => {
    const before = await draw(TITLE + unseen('Sold out'));
    const { defects, reason } = reportDefects(before, await draw(TITLE + html), { ignore: [] });
    expect(reason).toBeUndefined();
    expect(defects).toMatchObject([{ kind: 'invisible', new: false }]);
  });

  test('is a warning on a page that has just been mended', async () => {
    const crashed = await draw('', { signals: { exceptions: ['TypeError'] } });
    const report = reportDefects(crashed, await draw(TITLE + unseen('Sold out')), { ignore: [] });
    expect(report.reason).toBeUndefined();
    expect(report.warnings).toMatchObject([{ text: expect.stringContaining('"Sold out"') }]);
  });

  test('does not excuse a second one, which is listed first', async () => {
    const old = TITLE + unseen('Sold out');
    const after = await draw(old + unseen('Two left'));
    const { defects, reason } = reportDefects(await draw(old), after, { ignore: [] });
    expect(defects.map((defect) => defect.new)).toEqual([true, false]);
    expect(reason).toMatch(/^"Two left"/);
  });

  test('that was just too slight to count is not new for one more pixel', async () => {
    const wide = (px: number) =>
      draw(`<p style="margin-right:-${16 + px}px;background:#def">Plan</p>`);
    const before = await wide(3);
    expect(reportDefects(before, await wide(4), { ignore: [] }).reason).toBeUndefined();
    expect(reportDefects(before, await wide(40), { ignore: [] }).reason).toMatch(/sideways/);
  });
});

describe('a failed request', () => {
  const url = 'http://localhost:3000/';
  const failing = (screen: Screen, ...failedRequests: FailedRequest[]): Screen => ({
    ...screen,
    signals: { page: { ...screen.signals.page!, url, failedRequests } },
  });
  const request = (path: string, status = 404, type = 'Fetch') => ({
    url: url + path,
    status,
    type,
  });

  test('is BROKEN though no pixel changed, and its query is not told', async () => {
    const page = await draw(TITLE);
    const after = failing(page, request('api/seats?token=abc', 500));
    expect(await check(page, after)).toMatchObject({
      verdict: 'BROKEN',
      reason: 'The request for /api/seats fails: the server answered 500.',
      defects: [{ kind: 'failed_request', region: null, selector: null }],
    });
    const earlier = failing(page, request('api/seats?token=xyz', 500));
    expect((await check(earlier, after)).verdict).toBe('NO_CHANGE');
    expect((await check(failing(page, request('api/fares')), after)).verdict).toBe('BROKEN');
  });

  test('is not new if the before never learnt its answer', async () => {
    const page = await draw(TITLE);
    const old = Array.from({ length: 30 }, (_, at) => request(`fonts/cut${at}.woff`, 404, 'Font'));
    const after = failing(page, ...old, request('api/seats'));
    const isNew = (before: Screen, more = {}) => {
      const signals = { page: { ...before.signals.page!, ...more } };
      return reportDefects({ ...before, signals }, after, { ignore: [] }).reason;
    };
    expect(isNew(failing(page, old[0]))).toBe(
      'The request for /api/seats fails: the server answered 404.',
    );
    expect(isNew(failing(page, ...old), { unanswered: [`${url}api/seats`] })).toBeUndefined();
    // The first release kept only twenty.
    const released = { ...page, tree: { ...page.tree, ghosts: undefined } };
    const loaded = [`${url}api/seats`];
    expect(isNew(failing(released, ...old.slice(0, 20)), { loaded })).toBeUndefined();
  });

  test('is none for a favicon, a source map or a login that is not there', async () => {
    const page = await draw(TITLE);
    const after = failing(
      page,
      request('favicon.svg'),
      request('app.js.map'),
      request('api/me', 401),
    );
    expect(await check(page, after)).toMatchObject({ verdict: 'NO_CHANGE', defects: [] });
  });

  test('for an image is told once, at the image', async () => {
    const page = await draw('<img width=80 height=60 src="data:,">');
    page.tree.nodes.at(-1)!.src = `${url}map.png`;
    const after = failing(page, request('map.png', 404, 'Image'));
    expect(reportDefects(undefined, after, { ignore: [] }).defects).toMatchObject([
      { text: 'The image /map.png (body > img) does not load: the server answered 404.' },
    ]);
  });
});
