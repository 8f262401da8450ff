import { fileURLToPath } from 'node:url';
import sharp from 'sharp';

const CART = fileURLToPath(new URL('../fixtures/button-recoloured/before.png', import.meta.url));

/** A phone-sized cart with a numbered label, so that no two frames are alike and no cache helps. */
export function phoneScreen(number: number): Promise<Buffer> {
  const label = `<svg xmlns="http://www.w3.org/2000/svg" width="520" height="90">
    <rect width="520" height="90" rx="20" fill="#dcfce7"/>
    <text x="30" y="62" font-size="48" font-family="sans-serif">Order ${1000 + number}</text></svg>`;
  return sharp(CART)
    .composite([{ input: Buffer.from(label), left: 620, top: 230 }])
    .png()
    .toBuffer();
}
