// A small shop drawn without a browser, at a desktop's width or a phone's, with known places.
import sharp from 'sharp';
import type { Region } from '../../../src/shared/check.ts';

export interface Shop {
  width: number;
  dark?: boolean;
  /** How many things are in the basket. Many make a long page. */
  things?: number;
  button?: string;
  delivery?: string;
  total?: string;
  /** The thing whose price is raised. */
  dearer?: number;
}

const THINGS = [
  ['Pour-over kettle', 'Matte black, 0.9 l', '#c7d2fe'],
  ['Filter papers', 'Unbleached, 100 sheets', '#fde68a'],
  ['House blend', 'Whole beans, 250 g', '#fecdd3'],
];

type Box = [x: number, y: number, w: number, h: number];

export async function drawShop(file: string, shop: Shop) {
  const { width, dark, things = 3, button = '#18202f', total = '$42.00' } = shop;
  const { delivery = 'Delivery is free this week' } = shop;
  const [page, card, ink] = dark ? ['#111318', '#1c1f27', '#eee'] : ['#f6f7f9', '#fff', '#18202f'];
  const narrow = width < 600;
  const [margin, listWidth] = narrow ? [16, width - 32] : [120, width - 620];
  const listEnd = 150 + things * 96;
  const [left, top, wide] = narrow ? [16, listEnd + 16, width - 32] : [width - 460, 150, 340];
  const height = Math.max(800, listEnd + (narrow ? 290 : 60));

  const rect = ([x, y, w, h]: Box, fill: string, radius = 12) =>
    `<rect x="${x}" y="${y}" width="${w}" height="${h}" rx="${radius}" fill="${fill}"/>`;
  const text = (words: string, x: number, y: number, style = '') =>
    `<text x="${x}" y="${y}" ${style}>${words}</text>`;
  const [bold, right] = ['font-weight="700"', 'text-anchor="end"'];
  const rows = Array.from({ length: things }, (_, index) => {
    const [name, detail, colour] = THINGS[index % THINGS.length];
    const y = 168 + index * 96;
    return [
      rect([margin + 18, y, 60, 60], colour),
      text(name, margin + 94, y + 26, bold),
      text(detail, margin + 94, y + 46, 'font-size="14" opacity="0.6"'),
      text(index === shop.dearer ? '$19.00' : '$14.00', margin + listWidth - 18, y + 36, right),
    ].join('');
  });
  const boxes = {
    delivery: [left + 24, top + 78, 210, 22],
    total: [left + wide - 84, top + 120, 60, 22],
    button: [left + 24, top + 168, wide - 48, 48],
  } satisfies Record<string, Box>;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    ${rect([0, 0, width, height], page, 0)}${rect([0, 0, width, 64], card, 0)}
    <g font-family="Liberation Sans, Arial, sans-serif" font-size="16" fill="${ink}">
      ${text('Bean &amp; Leaf', margin, 38, bold)}${text('Basket', width - margin, 38, right)}
      ${text('Your basket', margin, 122, `font-size="28" ${bold}`)}
      ${rect([margin, 150, listWidth, things * 96], card)}${rows.join('')}
      ${rect([left, top, wide, 240], card)}${text('Summary', left + 24, top + 46, `font-size="18" ${bold}`)}
      ${text(delivery, left + 24, top + 94)}${text('Total', left + 24, top + 136, bold)}
      ${text(total, left + wide - 24, top + 136, `${bold} ${right}`)}${rect(boxes.button, button)}
      ${text('Place order', left + wide / 2, top + 198, `${bold} fill="#fff" text-anchor="middle"`)}
    </g></svg>`;
  await sharp(Buffer.from(svg)).removeAlpha().png().toFile(file);

  const region = ([x, y, w, h]: Box): Region => {
    return { x: x / width, y: y / height, w: w / width, h: h / height };
  };
  return {
    size: { width, height },
    delivery: region(boxes.delivery),
    total: region(boxes.total),
    button: region(boxes.button),
    price: (index: number) => region([margin + listWidth - 72, 188 + index * 96, 56, 22]),
  };
}
