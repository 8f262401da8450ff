// The cart of a small shop app: the ordinary screen in fixtures and tests.

const art = (tint: string, shapes: string) =>
  `<svg viewBox="0 0 64 64" width="64" style="border-radius: 14px; background: ${tint}">${shapes}</svg>`;

const ITEMS = [
  {
    name: 'Stoneware mug',
    note: 'Sage green, 350 ml',
    price: '$14.00',
    picture: art(
      '#e3efe6',
      '<circle cx="43" cy="33" r="7" fill="none" stroke="#5b8c6e" stroke-width="4"/><path d="M16 20h26v20a7 7 0 0 1-7 7H23a7 7 0 0 1-7-7z" fill="#6fa383"/>',
    ),
  },
  {
    name: 'Morning blend',
    note: 'Whole beans, 250 g',
    price: '$12.00',
    picture: art(
      '#fbeedd',
      '<path d="M21 15h22l3 34H18z" fill="#c98745"/><path d="M21 15h22v5H21z" fill="#a3672e"/><circle cx="32" cy="35" r="7" fill="#fbeedd"/>',
    ),
  },
  {
    name: 'Glass dripper',
    note: 'For two cups',
    price: '$16.00',
    picture: art(
      '#e4ebfa',
      '<path d="M15 19h34L37 41H27z" fill="#7f9be0"/><rect x="19" y="42" width="26" height="4" rx="2" fill="#5673bd"/>',
    ),
  },
];

const TABS = {
  Shop: 'M4 11 12 4l8 7v9H4z',
  Search: 'M17 11a6 6 0 1 1-12 0 6 6 0 0 1 12 0zm-1.5 4.5L20 20',
  Cart: 'M5 8h14l-1 12H6zm4 0V7a3 3 0 0 1 6 0v1',
  Account: 'M16 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0zM5 20c1-7 13-7 14 0',
};

interface ShopEdit {
  /** Added after the app's own styles. */
  css?: string;
  label?: string;
}

export const shop = ({ css = '', label = 'Place order' }: ShopEdit = {}): string => `<style>
  .shop { position: fixed; inset: 0; padding: calc(var(--top) + 14px) 20px 0; background: #f6f5f2; color: #1c1b1a }
  .shop h1 { font-size: 32px; letter-spacing: -.6px }
  .shop small { display: block; margin-top: 4px; font-size: 14px; color: #6f6b66 }
  .items { margin-top: 20px }
  .item, .sums { margin-bottom: 12px; border-radius: 20px; background: #fff }
  .item { display: flex; align-items: center; gap: 14px; padding: 12px 18px 12px 12px }
  .name { display: block; white-space: nowrap }
  .price { margin-left: auto }
  .sums { padding: 10px 18px }
  .sums p { display: flex; justify-content: space-between; padding: 8px 0; color: #6f6b66 }
  .sums .total { margin-top: 6px; padding-top: 14px; border-top: 1px solid #e9e6e1; color: inherit; font-size: 19px; font-weight: bold }
  .order { position: absolute; inset: auto 20px calc(var(--bottom) + 76px); padding: 17px; border-radius: 16px; background: #2f5bea; color: #fff; font-size: 17px; font-weight: bold; text-align: center }
  .tabs { position: absolute; inset: auto 0 0; display: flex; padding: 9px 8px calc(var(--bottom) + 4px); border-top: 1px solid #e9e6e1; background: #fff; color: #8a8680; font-size: 11px; text-align: center }
  .tabs div { flex: 1 } .tabs div:nth-child(3) { color: #1c1b1a; font-weight: bold }
  .tabs svg { display: block; margin: 0 auto 2px; fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linejoin: round; stroke-linecap: round }
  ${css}
</style><div class="shop"><h1>Your cart</h1><small>3 items, arriving Thursday</small>
  <div class="items">${ITEMS.map(
    ({ name, note, price, picture }) =>
      `<div class="item">${picture}<div><b class="name">${name}</b><small>${note}</small></div><b class="price">${price}</b></div>`,
  ).join('')}</div>
  <div class="sums"><p><span>Subtotal</span><span>$42.00</span></p><p><span>Delivery</span><span>Free</span></p>
    <p class="total"><span>Total</span><span>$42.00</span></p></div>
  <div class="order">${label}</div>
  <div class="tabs">${Object.entries(TABS)
    .map(
      ([name, path]) =>
        `<div><svg viewBox="0 0 24 24" width="26"><path d="${path}"/></svg>${name}</div>`,
    )
    .join('')}</div></div>`;
