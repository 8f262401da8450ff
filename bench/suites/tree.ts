// Reading a page's tree and finding its defects, at 50,000 elements beside 5,000.
import { chromium, type Page } from 'playwright-core';
import sharp from 'sharp';
import { findBrowser } from '../../src/main/capture/web/launch.ts';
import { readTree } from '../../src/main/capture/web/read-tree.ts';
import { reportDefects } from '../../src/main/judge/defects/index.ts';
import { race, type Row } from '../measure.ts';

const VIEWPORT = { width: 1280, height: 800 };
/** Ten elements. */
const row = (n: number) =>
  `<li><input type=checkbox id=pick${n}><label for=pick${n}>Order <b>${n}</b></label>
   <a href=#${n}>Open</a><span><i>Paid</i></span><p>Sent on <em>Monday</em></p><button>Refund</button></li>`;
const STYLE = '<style>li { display: flex; gap: 12px; background: #eee } p { margin: 0 }</style>';

export default async function (): Promise<Row[]> {
  const browser = await chromium.launch({ executablePath: await findBrowser(null) });
  const prepare = async (elements: number) => {
    const page = await browser.newPage({ viewport: VIEWPORT });
    const rows = Array.from({ length: elements / 10 }, (_, n) => row(n));
    await page.setContent(`<!doctype html>${STYLE}<ul>${rows.join('')}</ul>`);
    const data = await sharp(await page.screenshot())
      .ensureAlpha()
      .raw()
      .toBuffer();
    return () => readAndJudge(page, data);
  };
  try {
    const contenders = { peer: await prepare(5000), ours: await prepare(50_000) };
    const times = await race(contenders, { rounds: 3 });
    return [
      { what: 'The tree and defects of 50,000 elements', beside: '5,000', ...times, goal: 12 },
    ];
  } finally {
    await browser.close();
  }
}

async function readAndJudge(page: Page, data: Uint8Array) {
  // As if the frame held the whole page, so that every row of text is placed.
  const area = { x: 0, y: 0, w: VIEWPORT.width, h: 1_000_000 };
  const { tree, text } = await readTree(page, { area, scale: 1 });
  const signals = { page: { exceptions: [], text } };
  const screen = { pixels: { ...VIEWPORT, data }, signals, lossy: false, read: async () => [] };
  reportDefects(undefined, { ...screen, tree: JSON.parse(tree) }, { ignore: [] });
}
