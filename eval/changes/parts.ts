// What the pages are made of. A class marks each thing that an edit may pick.
import type { Random } from './random.ts';

const list = (text: string) => text.split(', ');

export const ACTIONS = list(
  'Place order, Save changes, Continue, Add to cart, Sign in, Download, Share, Cancel, Get started, Learn more, Delete account, Invite people, Export, Try again, Book now, Follow, Apply coupon, Contact sales',
);
export const NOUNS = list(
  'Notifications, Privacy, Wireless headphones, Desk lamp, Billing address, Language, Storage, Coffee beans, Travel mug, Monthly report, Team members, Dark roast, Security keys, Open invoices, Linen shirt, Garden tools, Backups, Appearance, Running shoes, Projects',
);
const WORDS =
  'the quick team ships better work when every review is short and each small step stays easy to follow for people who join later'.split(
    ' ',
  );
export const ACCENTS = list('#2563eb, #15803d, #c2410c, #7c3aed, #be185d, #0f766e');
export const ICONS = [
  'M4 12h16M12 4v16',
  'M5 13l4 4L19 7',
  'M12 3l9 17H3z',
  'M4 6h16M4 12h16M4 18h16',
  'M12 3a9 9 0 100 18 9 9 0 000-18M12 7v5l3 3',
  'M4 4h16v12H9l-5 4z',
];

export const sentence = (random: Random, words: number) =>
  random
    .some(WORDS, words)
    .join(' ')
    .replace(/^./, (letter) => letter.toUpperCase());

export const price = (random: Random) => `${random.int(10, 98)}.${random.int(10, 98)}`;

export const icon = (random: Random) =>
  `<svg class="icon" viewBox="0 0 24 24"><path d="${random.pick(ICONS)}"/></svg>`;

export const buttons = (random: Random, count: number) =>
  random
    .some(ACTIONS, count)
    .map((label, index) => `<button class="${index === 0 ? '' : 'quiet'}">${label}</button>`)
    .join('');

/** A stand-in for a photograph: soft blobs and a few hard shapes. */
export function scenery(random: Random): string {
  const colour = () => `hsl(${random.int(0, 359)} ${random.int(30, 80)}% ${random.int(25, 75)}%)`;
  const spot = () => `circle at ${random.int(0, 100)}% ${random.int(0, 100)}%`;
  const layers = [12, 18, 60].map(
    (size) => `radial-gradient(${spot()}, ${colour()} ${size % 60}%, transparent ${size + 1}%)`,
  );
  return [...layers, `linear-gradient(${random.int(0, 359)}deg, ${colour()}, ${colour()})`].join();
}

export const picture = (random: Random, height: number) =>
  `<div class="picture" style="height:${height}px;background:${scenery(random)}"></div>`;

export function styles(random: Random, dark: boolean): string {
  const [page, card, text, muted, line] = dark
    ? ['#0f1115', '#1c1f26', '#f1f3f5', '#9aa1ad', '#343944']
    : [random.pick(['#ffffff', '#f3f4f6']), '#ffffff', '#16181d', '#667080', '#dde1e6'];
  const accent = random.pick(ACCENTS);
  const radius = random.pick([0, 6, 12, 24]);
  const edge = random.pick([`border:1px solid ${line}`, 'box-shadow:0 1px 5px #0004']);
  const font = random.pick(['Liberation Sans', 'DejaVu Sans', 'Liberation Serif']);
  return `
    * { box-sizing: border-box; margin: 0 }
    html { overflow: hidden }
    body { background: ${page}; color: ${text}; font: ${random.int(14, 16)}px/1.5 '${font}', sans-serif }
    h1 { font-size: 28px } h2 { font-size: 19px } small { color: ${muted}; display: block; font-size: 13px }
    .stack { display: flex; flex-direction: column; gap: 16px } .pad { padding: 20px }
    .line { display: flex; gap: 14px; align-items: center } .fill { flex: 1 }
    .card { background: ${card}; border-radius: ${Math.min(radius, 14)}px; padding: 16px; ${edge} }
    .item + .item.ruled { border-top: 1px solid ${line} } .ruled { padding: 11px 0 }
    button { font: inherit; font-weight: ${random.pick([400, 700])}; padding: 10px 20px; color: #fff;
      background: ${accent}; border: 1px solid transparent; border-radius: ${radius}px }
    button.quiet { background: none; color: ${text}; border-color: ${muted} }
    .icon { width: 22px; height: 22px; fill: none; stroke: ${muted}; stroke-width: 2; flex: none }
    .picture { border-radius: ${Math.min(radius, 10)}px }
    .field { border: 1px solid ${muted}; border-radius: 6px; padding: 9px 12px; color: ${muted} }
    .bar { background: ${card}; border: solid ${line}; border-width: 1px 0; padding: 14px 20px }
    .tabs { position: fixed; inset: auto 0 0; justify-content: space-around }
    table { border-collapse: collapse; width: 100% } td { padding: 9px; border-bottom: 1px solid ${line} }`;
}
