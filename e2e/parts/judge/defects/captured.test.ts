// Capture unfolds panels and moves bars to picture a whole page. None of that is the page's defect.
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { reportDefects } from '../../../../src/main/judge/defects/index.ts';
import { never, targetsForFile } from '../../../support/targets/harness.ts';
import { startSite } from '../../../support/targets/site.ts';

const targets = targetsForFile();
const rows = (count: number) => '<p>The night train leaves at nine</p>'.repeat(count);
const shell = (last: string) => `
  <div style="height: 100vh; display: flex; flex-direction: column; overflow: hidden">
    <div style="flex: 1; overflow: auto; background: #eef"><h1>Trips</h1>${rows(30)}${last}</div>
    <div style="overflow-x: auto; white-space: nowrap">${'Paris to Nice, '.repeat(30)}</div>
    <footer style="background: #234; color: #fff">Help</footer>
  </div>`;

async function defectsOf(html: string) {
  const { url } = await startSite({ '/': html });
  const target = await targets.get(url, { viewport: { width: 480, height: 320 } });
  await target.refresh({}, never);
  const { bytes, page, tree } = await target.capture(never);
  const { data, info } = await sharp(bytes)
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const screen = { pixels: { ...info, data }, signals: { page }, tree: JSON.parse(tree!) };
  const report = reportDefects(
    undefined,
    { ...screen, lossy: false, read: async () => [] },
    { ignore: [] },
  );
  return report.defects.map(({ text }) => text);
}

test('an app shell with panels that scroll has no defect', async () => {
  expect(await defectsOf(shell(''))).toEqual([]);
});

test('a notice that comes to lie over the foot of a panel does not make its words invisible', async () => {
  const html = `<body style="margin: 0"><div style="position: fixed; inset: 0; display: flex; overflow: hidden">
    <main style="flex: 1; overflow-y: auto">${rows(30)}<b style="background: #000; color: #fff">Next page</b></main></div>
    <p style="position: fixed; bottom: 0; margin: 0; width: 300px; height: 80px; background: #fff">Saved</p>`;
  expect(await defectsOf(html)).toEqual([]);
});

test('defects at the far end of a panel are found, with the answer of the server', async () => {
  const last = '<p id=fare style="color: #eef">Fare</p><img id=map src=map.png width=80 height=60>';
  expect(await defectsOf(shell(last))).toEqual([
    'The image /map.png (#map) does not load: the server answered 404.',
    expect.stringContaining('"Fare" (#fare) cannot be told from its background'),
  ]);
});

test('buttons that are placed in a panel that scrolls stay over the same field', async () => {
  const field = (at: number) =>
    `<input aria-label="Stop ${at}" style="display: block; box-sizing: border-box; height: 40px">`;
  const drawer = (left: number, scroller: string) => `
    <div style="position: fixed; inset: 0 auto 0 ${left}px; width: 200px">
      <div style="height: 100%; overflow: auto; ${scroller}">
        <div style="padding-bottom: 40px">${Array.from({ length: 12 }, (_, at) => field(left + at)).join('')}</div>
        <div style="position: absolute; inset: auto 0 0; height: 40px; background: #eee"><button>Book</button></div>
      </div>
    </div>`;
  expect(await defectsOf(drawer(0, 'position: relative') + drawer(240, ''))).toEqual([
    expect.stringMatching(/^"Stop 7".* is covered/),
  ]);
});

test('junk is found on a canvas, unless it was wiped off again', async () => {
  const chart = (id: string, wipe: string) => `<canvas id=${id}></canvas><script>{
    const context = ${id}.getContext('2d');
    context.fillText(0 / 0 + ' km', 20, 20);
    ${wipe};
    context.fillText('Nice', 20, 60);
  }</script>`;
  const wiped =
    chart('cleared', 'context.clearRect(0, 0, 99, 30)') + chart('sized', 'sized.width = 300');
  expect(await defectsOf(wiped + chart('trips', ''))).toEqual([
    '"NaN km" (#trips) is drawn on a canvas: a number could not be worked out.',
  ]);
});
