import { expect, test } from 'vitest';
import type { OpenOptions } from '../../../../src/main/capture/target.ts';
import { MAX_FRAME_HEIGHT } from '../../../../src/main/capture/web/layout.ts';
import type { Tree } from '../../../../src/shared/tree.ts';
import { colourAt, sizeOf } from '../../../../src/testing/pixels.ts';
import { look, targetsForFile } from '../../../support/targets/harness.ts';
import { startSite } from '../../../support/targets/site.ts';

const targets = targetsForFile();
const [GREEN, BLUE, WHITE] = ['#16a34a', '#2563eb', '#ffffff'];
const gap = (height: number) => `<div style="height: ${height}px"></div>`;
const patch = (text: string, style = '') =>
  `<div style="height: 50px; background: ${GREEN}; ${style}">${text}</div>`;

async function show(html: string, options: Partial<OpenOptions> = {}, pages = {}) {
  const site = await startSite({ '/': html, ...pages });
  const seen = await look(await targets.get(site.url, options));
  const boxOf = (text: string) => seen.text.find((line) => line.text === text)!.box;
  /** The colour just under a text, which shows that the picture has it where the text says. */
  const under = (text: string) => colourAt(seen.bytes, boxOf(text).x + 2, boxOf(text).y + 30);
  return { ...seen, size: sizeOf(seen.bytes), boxOf, under };
}

test('a long page is whole wherever it is scrolled to, and is never resized', async () => {
  const seen = await show(`<div style="height: 100vh"></div>${gap(11_000)}
    <div style="content-visibility: auto">${patch('Last')}</div>
    <script>scrollTo(0, 300); onresize = () => document.body.replaceChildren();
    new ResizeObserver(() => innerWidth === 1280 || onresize()).observe(document.body)</script>`);
  expect(seen.size).toEqual({ width: 1280, height: 11_850 });
  expect(await seen.under('Last')).toBe(GREEN);
  expect(seen.cut).toBeUndefined();
});

test('an endless page says where it was cut, and a step reaches the rest', async () => {
  const html = `First${gap(90_000)}${patch('Last')}`;
  const viewport = { width: 200, height: 400 };
  const top = await show(html, { viewport });
  expect([top.size.height, top.words]).toEqual([MAX_FRAME_HEIGHT, ['First']]);
  expect(top.cut).toMatch(/90,068 px tall, and only 16,000 px/);
  expect(await (await show(html, { viewport, steps: ['scroll Last'] })).under('Last')).toBe(GREEN);
});

test.each([
  [
    'a flex shell',
    `<div style="display: flex; flex-direction: column; height: 100vh; overflow: hidden">
      <div style="height: 60px"></div>
      <main style="flex: 1; overflow: auto !important">PANEL</main>FOOT</div>`,
  ],
  [
    'a fixed grid',
    `<div style="position: fixed; inset: 0; display: grid; grid-template-rows: 60px minmax(0, 1fr) auto">
      <div></div><main style="overflow: auto; transition: all 9s">PANEL</main>FOOT</div>`,
  ],
  [
    'an absolute panel under a clipping root',
    `<style>html, body { height: 100%; overflow: hidden }</style>
      <main style="position: absolute; inset: 60px 0 50px; overflow: auto">PANEL</main>`,
  ],
])('%s shows all of its panel, and the panels in that', async (_, shell) => {
  const panel = `<div style="height: 100%">Top</div>
    <div style="max-height: 100px; overflow: auto">${gap(500)}${patch('Inner')}</div>${patch('Last')}`;
  const seen = await show(
    shell.replace('PANEL', panel).replace('FOOT', patch('Foot', 'flex: none')),
  );
  expect([seen.boxOf('Top').y, seen.boxOf('Inner').y, seen.boxOf('Last').y]).toEqual([
    60, 1250, 1300,
  ]);
  expect([await seen.under('Inner'), await seen.under('Last')]).toEqual([GREEN, GREEN]);
  if (shell.includes('FOOT')) expect(seen.boxOf('Foot').y).toBe(1350);
  expect(seen.cut).toBeUndefined();
});

test('a centred dialog grows downwards, and what is closed or clipped stays so', async () => {
  const list = (text: string) =>
    `<div style="height: 200px; overflow: auto">${gap(900)}${text}</div>`;
  const seen = await show(`<div style="height: 0; overflow: hidden">${list('Collapsed')}</div>
    <div style="width: 200px; overflow: hidden"><div style="translate: 100%">${list('Aside')}</div></div>Under
    <div style="height: 20px; overflow: hidden">${gap(40)}Clipped</div>
    <div style="position: fixed; top: 100%; width: 100%; height: 300px; background: ${BLUE}">Sheet</div>
    <div style="position: fixed; top: 50%; left: 50%; translate: -50% -50%">Title${list(patch('Last'))}</div>`);
  expect(seen.words).toEqual(['Under', 'Title', 'Last']);
  expect(seen.boxOf('Under').y).toBe(200);
  expect(seen.boxOf('Title').y).toBe(291);
  expect([await seen.under('Last'), await colourAt(seen.bytes, 9, 900)]).toEqual([GREEN, WHITE]);
});

test('making a list scroll changes the picture, though all of it is shown either way', async () => {
  const list = (style: string) =>
    show(`<div style="overflow: auto; ${style}">${gap(400)}Last</div>`);
  const [plain, scrolling] = [await list(''), await list('max-height: 100px')];
  expect(scrolling.text).toEqual(plain.text);
  expect(scrolling.bytes.equals(plain.bytes)).toBe(false);
});

test('bars on the bottom of the window go to the end of the page', async () => {
  const seen = await show(`${gap(760)}${patch('Row')}${gap(1190)}
    <div style="position: sticky; bottom: 50px">Sticky</div>${gap(82)}
    <div style="position: fixed; bottom: 0; width: 100%; height: 50px; background: ${BLUE}">Bar</div>`);
  expect([await seen.under('Row'), await seen.under('Bar')]).toEqual([GREEN, BLUE]);
  expect([seen.boxOf('Sticky').y, seen.boxOf('Bar').y]).toEqual([2000, 2050]);
});

test('what lies beyond the right edge is shown, unless no one can scroll to it', async () => {
  const wide = patch('Far', 'margin-left: 1500px; width: 100px');
  const seen = await show(wide);
  expect([seen.size.width, await seen.under('Far')]).toEqual([1600, GREEN]);
  expect((await show(`<style>body { overflow-x: hidden }</style>${wide}`)).size.width).toBe(1280);
});

test('a table that scrolls sideways is shown whole where there is room, and else said to be cut', async () => {
  const table = (text: string) =>
    `<div style="overflow-x: auto; width: 600px">${patch(text, 'margin-left: 1500px; width: 100px')}</div>`;
  const seen = await show(`<div style="overflow: hidden">${table('Free')}</div>
    <div style="display: flex">${table('Hemmed in')}<p>Beside</p></div>`);
  expect(seen.words).toEqual(['Free', 'Beside']);
  expect(await seen.under('Free')).toBe(GREEN);
  expect(seen.cut).toMatch(/scrolls sideways/);
});

test('a right-to-left page is whole, with its text where the picture has it', async () => {
  const seen = await show(`<script>document.dir = 'rtl'</script>${patch('Start')}${gap(2000)}
    ${patch('End', 'position: absolute; top: 100px; left: -300px; width: 100px')}`);
  expect(seen.size).toEqual({ width: 1580, height: 2050 });
  expect([await seen.under('Start'), await seen.under('End')]).toEqual([GREEN, GREEN]);
});

test('what shows only when scrolled to is shown, even if it hides again, and the top is as it was', async () => {
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0" fill="${BLUE}"/></svg>`;
  const seen = await show(
    `<style>.wait { opacity: 0; translate: 0 99px } div { transition: 0.5s }</style>
    <p id="nav" style="position: fixed">Top</p>${gap(2000)}
    <div id="a" class="wait">${patch('Observed')}</div>${gap(2000)}
    <div id="b" class="wait">${patch('Listened')}</div><div class="wait">Never</div>${gap(4000)}
    Lazy<br><img loading="lazy" src="/a.svg" width="99" height="99">
    <script>
      new IntersectionObserver(([seen]) => a.classList.toggle('wait', !seen.isIntersecting)).observe(a);
      onscroll = () => {
        nav.hidden = scrollY > 0;
        b.classList.toggle('wait', b.getBoundingClientRect().top > innerHeight);
      };
    </script>`,
    {},
    {
      '/a.svg': (_, response) =>
        response.writeHead(200, { 'content-type': 'image/svg+xml' }).end(picture),
    },
  );
  expect(seen.words).toEqual(['Top', 'Observed', 'Listened', 'Lazy']);
  const colours = await Promise.all(['Observed', 'Listened', 'Lazy'].map(seen.under));
  expect(colours).toEqual([GREEN, GREEN, BLUE]);
});

test("iframes are shown to their end, also far down and from another of this machine's servers", async () => {
  const inner = { '/inner': `${gap(400)}${patch('Inside')}` };
  const other = await startSite(inner);
  const frame = (src: string) => `<iframe src="${src}" style="display: block; border: 0"></iframe>`;
  const foreign = frame(`http://localhost:${other.port}/inner`);
  const seen = await show(`${frame('/inner')}${gap(2000)}${foreign}${gap(2000)}`, {}, inner);
  expect([await seen.under('Inside'), await colourAt(seen.bytes, 99, 2890)]).toEqual([
    GREEN,
    GREEN,
  ]);
  expect(seen.unsteady).toEqual([]);
});

test('a blocked click is found far down, by a scroll of which the page hears nothing', async () => {
  const veil = (style: string) => `<div style="inset: 0; ${style}"></div>`;
  const html = `<div style="position: fixed; inset: 30% 0; left: 50%"></div>${gap(3000)}
    <div style="position: relative"><button>Blocked</button>${veil('position: absolute')}</div>
    ${gap(3000)}<button>Free</button><button style="margin-left: 70%">Passing</button>${gap(900)}
    <button onclick="window.onscroll = window.onscrollend = () => this.remove()"
      style="position: fixed; top: 0; left: 0; height: 99px; background: ${GREEN}">Menu</button>
    <script>function scrollTo(id) { document.getElementById(id).scrollIntoView() }</script>`;
  const seen = await show(html, { steps: ['click Menu'] });
  const { nodes } = JSON.parse(seen.tree!) as Tree;
  expect(nodes.filter((node) => node.blocker).map((node) => node.text)).toEqual(['Blocked']);
  expect(await seen.under('Menu')).toBe(GREEN);
});
