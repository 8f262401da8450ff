// Renders fixtures/ anew: node eval/draw-fixtures/index.ts
import fs from 'node:fs/promises';
import path from 'node:path';
import sharp from 'sharp';
import { DEVICES } from '../../e2e/support/screens/devices.ts';
import { FIXTURES } from '../../e2e/support/screens/fixtures.ts';
import { compileError, logBox } from '../../e2e/support/screens/native-errors.ts';
import { shop } from '../../e2e/support/screens/shop.ts';
import { openStudio } from '../../e2e/support/screens/studio.ts';

const CASES = {
  'button-recoloured': {
    verdict: 'PASS',
    shows: 'The order button went from blue to green.',
    after: shop({ css: '.order { background: #1a8a52 }' }),
  },
  'label-changed': {
    verdict: 'PASS',
    shows: 'The order button says "Pay now" in place of "Place order".',
    after: shop({ label: 'Pay now' }),
  },
  'button-removed': {
    verdict: 'PASS',
    shows: 'The "Place order" button is gone.',
    after: shop({ css: '.order { display: none }' }),
  },
  'text-clipped': {
    verdict: 'PASS',
    shows: 'The names of the items are cut off.',
    after: shop({ css: '.name { width: 76px; overflow: hidden }' }),
  },
  'layout-shifted': {
    verdict: 'PASS',
    shows: 'The items and the sums moved down by 32 points.',
    after: shop({ css: '.items { margin-top: 52px }' }),
  },
  'unused-file-edited': {
    verdict: 'NO_CHANGE',
    shows: 'The edit styled a component that this screen does not use.',
    after: shop({ css: '.coupon { background: #1a8a52 }' }),
  },
  'style-already-in-effect': {
    verdict: 'NO_CHANGE',
    shows: 'The edit made bold a label that was bold already.',
    after: shop({ css: '.order { font-weight: 700 }' }),
  },
  'only-the-clock-moved': {
    verdict: 'NO_CHANGE',
    shows: 'Nothing differs but the time in the status bar.',
    after: shop(),
    clock: '9:42',
  },
  'render-error': {
    verdict: 'ERROR_SCREEN',
    shows: "React Native's LogBox covers the app with a render error.",
    after: logBox(),
  },
  'failed-compile': {
    verdict: 'ERROR_SCREEN',
    shows: 'Metro could not compile the edit.',
    after: compileError(),
  },
  'empty-root': {
    verdict: 'BLANK',
    shows: 'The root component renders nothing.',
    after: shop({ css: '.shop * { display: none !important }' }),
  },
};

const studio = await openStudio();
const shoot = async (body: string, clock?: string) =>
  sharp(await studio.shoot(body, DEVICES.island, { clock }))
    .removeAlpha()
    .png({ compressionLevel: 9 })
    .toBuffer();
try {
  const before = await shoot(shop());
  for (const [name, { verdict, shows, after, ...rest }] of Object.entries(CASES)) {
    const folder = path.join(FIXTURES, name);
    await fs.mkdir(folder, { recursive: true });
    const write = (file: string, data: Buffer | string) =>
      fs.writeFile(path.join(folder, file), data);
    await write('before.png', before);
    await write('after.png', await shoot(after, 'clock' in rest ? rest.clock : undefined));
    await write('case.json', `${JSON.stringify({ verdict, shows }, null, 2)}\n`);
  }
} finally {
  await studio.close();
}
