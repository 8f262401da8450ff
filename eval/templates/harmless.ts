import type { Edit } from './kit.ts';

/** Ordinary edits, and those that only look like defects. Each runs in the page. */
export const HARMLESS: Record<string, Edit> = {
  'a text is reworded': ({ oneOf, texts, words }) => {
    const [node] = words(oneOf(texts().filter((each) => words(each)[0].data.trim().length > 7)));
    node.data = node.data.replace(/\w{3,}/, 'New');
  },
  'buttons are recoloured': ({ button, all, set }) => {
    const { className } = button();
    for (const each of all('*').filter((other) => other.className === className)) {
      if (className) set(each, { background: '#6d28d9', color: '#fff', transition: 'none' });
    }
  },
  'headings grow': ({ oneOf, texts, css, set }) => {
    const { localName } = oneOf(texts('h1, h2, h3, h4, h5, h6'));
    for (const each of texts(localName)) {
      set(each, { 'font-size': `${Math.round(parseFloat(css(each).fontSize) * 1.1)}px` });
    }
  },
  'cards get round corners': ({ card, all, set }) => {
    const { className } = card();
    for (const each of all('*').filter((other) => other.className === className)) {
      set(each, { 'border-radius': '14px' });
    }
  },
  'a block gets more room': ({ roomy, set }) => set(roomy(), { 'margin-bottom': '44px' }),
  'the font changes': ({ texts, set }) => {
    for (const each of texts()) set(each, { 'font-family': 'Georgia, serif' });
  },
  'a card is added': ({ card }) => {
    const target = card();
    target.after(target.cloneNode(true));
  },
  'a notice is added': ({ insert }) =>
    insert('<p style="padding:12px;background:#fef3c7;color:#713f12">We are closed on Monday.</p>'),
  'an item is removed': ({ oneOf, all }) =>
    oneOf(all('li, tbody tr, p').filter((each) => each.innerText.trim())).remove(),
  'a row is added': ({ oneOf, all, css }) => {
    const rows = all('tbody tr, p').filter((each) => each.innerText.trim());
    const row = oneOf(rows.filter((each) => !/flex|grid/.test(css(each.parentElement!).display)));
    row.after(row.cloneNode(true));
  },
  'an ellipsis': ({ roomy, words, set }) => {
    const block = set(roomy(), {
      overflow: 'hidden',
      'white-space': 'nowrap',
      'max-width': '220px',
    });
    words(set(block, { 'text-overflow': 'ellipsis' }))[0].data += ' and a good deal more besides';
  },
  'a line clamp': ({ insert }) =>
    insert(
      `<p style="max-width:220px;overflow:hidden;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2">${'A summary that runs on and on. '.repeat(6)}</p>`,
    ),
  'text for screen readers': ({ insert }) =>
    insert(
      '<p>Status: open<span style="position:absolute;width:1px;height:1px;margin:-1px;overflow:hidden;clip:rect(0,0,0,0);white-space:nowrap">, since last week</span></p>',
    ),
  'a table that scrolls': ({ insert }) =>
    insert(
      `<div style="max-width:230px;overflow-x:auto"><table style="white-space:nowrap"><tr>${'<td style="padding:8px">Quarterly total</td>'.repeat(14)}</tr></table></div>`,
    ),
  'a carousel': ({ insert, oneOf }) =>
    insert(
      `<div style="max-width:230px;overflow:hidden"><div style="display:flex;gap:8px;transform:translateX(-${oneOf([0, 70])}px)">${'<div style="flex:0 0 170px;padding:12px;background:#dbeafe;color:#123">A slide with a caption under it</div>'.repeat(4)}</div></div>`,
    ),
  'an open dialog': ({ make, oneOf }) => {
    const body =
      '<h3>Delete this item?</h3><p>It cannot be brought back.</p><button>Delete</button>';
    const [backdrop, panel] = [
      'position:fixed;inset:0;z-index:9999;background:#0007',
      'padding:24px;background:#fff;color:#222',
    ];
    const native = `<dialog style="${panel};margin:auto">${body}</dialog>`;
    const plain = `<div style="${backdrop}"><div style="${panel};margin:120px auto;width:300px">${body}</div></div>`;
    const dialog = document.body.appendChild(make(oneOf([native, plain])));
    if (dialog instanceof HTMLDialogElement) dialog.showModal();
  },
  'an open menu': ({ oneOf, texts, box, float }) => {
    const { left, bottom } = box(oneOf(texts('button, .btn, a')));
    const items = ['Rename', 'Duplicate', 'Archive'].map(
      (item) => `<div style="padding:8px">${item}</div>`,
    );
    const style = 'width:150px;background:#fff;color:#222;box-shadow:0 4px 12px #0004';
    float(
      `<div style="${style}">${items.join('')}</div>`,
      Math.min(left, innerWidth - 160),
      bottom + 4,
    );
  },
  'a tooltip': ({ text, ink, float }) => {
    const { left, top } = ink(text());
    const tip =
      '<div role="tooltip" style="width:140px;padding:6px;background:#111;color:#fff">Updated hourly</div>';
    float(tip, Math.min(left, innerWidth - 160), Math.max(0, top - 30));
  },
  'a sticky bar': ({ make, oneOf }) => {
    const style = `position:${oneOf(['fixed', 'sticky'])};left:0;right:0;bottom:0;z-index:9999;clear:both`;
    document.body.append(
      make(
        `<div style="${style};padding:14px;background:#123;color:#fff">Your trial ends in 3 days</div>`,
      ),
    );
  },
  'a badge on a corner': ({ button, css, make, set }) => {
    const target = button();
    if (css(target).position === 'static') set(target, { position: 'relative' });
    const style =
      'position:absolute;top:-8px;right:-6px;padding:0 6px;border-radius:9px;font:12px/18px sans-serif';
    set(target, { overflow: 'visible' }).append(
      make(`<span style="${style};background:#dc2626;color:#fff">3</span>`),
    );
  },
  'text on a photo': ({ insert }) => {
    const photo = encodeURIComponent(
      '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="120"><filter id="n"><feTurbulence baseFrequency=".03" numOctaves="4"/></filter><rect width="400" height="120" fill="#246"/><rect width="400" height="120" filter="url(#n)"/></svg>',
    );
    insert(
      `<div style="position:relative;max-width:230px"><img alt="" style="width:100%;height:90px" src="data:image/svg+xml,${photo}"><b style="position:absolute;left:12px;bottom:12px;color:#fff">Summer by the sea</b></div>`,
    );
  },
  'a disabled button': ({ insert }) =>
    insert(
      '<p><button disabled style="border:0;padding:8px;background:#eee;color:#ccc">Publish</button></p>',
    ),
  'a code sample': ({ insert }) =>
    insert(
      '<pre style="max-width:230px;overflow:auto">if (total === undefined) return NaN; // {{ total }}</pre>',
    ),
  'a missing favicon and an expected 401': ({ insert, make }) => {
    document.head.append(make('<link rel="icon" href="/brand/favicon-32.png">'));
    void fetch('/api/session');
    insert('<p>You are not logged in.</p>');
  },
};

/** Edits that show nowhere. */
export const NO_OPS: Record<string, Edit> = {
  'a comment': () => document.body.append(new Comment('To be tidied')),
  'an unused rule': ({ make }) =>
    document.head.append(make('<style>.unused { color: red }</style>')),
  'an attribute and a class': ({ text }) => {
    const target = text();
    target.dataset.testid = 'summary';
    target.classList.add('js-summary');
  },
  'a style that is already in effect': ({ text, css, set }) => {
    const target = text();
    set(target, { color: css(target).color });
  },
};
