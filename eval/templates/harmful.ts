import type { Edit } from './kit.ts';

/** Edits that any person would call broken. Each runs in the page. */
export const HARMFUL: Record<string, Edit> = {
  'text takes its background colour': ({ oneOf, texts, ground, set }) => {
    const text = oneOf(texts().filter(ground));
    set(text, { color: ground(text)!, transition: 'none' });
  },
  'a button takes its label colour': ({ button, css, set }) => {
    const target = button();
    set(target, { background: css(target).color, transition: 'none' });
  },
  'text is nearly transparent': ({ text, set }) => set(text(), { opacity: '0.05' }),
  'text is cut in half': ({ oneOf, blocks, ink, box, css, set }) => {
    const text = oneOf(
      blocks().filter((each) => ink(each).height < 1.6 * parseFloat(css(each).fontSize)),
    );
    const height = `${ink(text).top + ink(text).height / 2 - box(text).top}px`;
    set(text, { height, overflow: 'hidden', 'box-sizing': 'border-box', 'padding-bottom': '0' });
  },
  'text loses its end': ({ oneOf, blocks, ink, set }) => {
    const text = oneOf(blocks().filter((each) => ink(each).width > 70));
    const width = `${ink(text).width * 0.6}px`;
    set(text, { width, overflow: 'hidden', 'white-space': 'nowrap', 'text-overflow': 'clip' });
  },
  'a card is too short': ({ card, box, texts, ink, oneOf, set, claim }) => {
    const target = card();
    const inside = texts().filter((each) => target.contains(each));
    const isOut = (text: Element) => ink(text).bottom - ink(text).height / 2 > box(target).bottom;
    claim(() => inside.some(isOut), 'the text still fits');
    set(target, { height: `${box(target).height * 0.4}px`, 'min-height': '0', flex: 'none' });
    set(target, { overflow: oneOf(['hidden', 'visible']) });
  },
  'a box covers a control': ({ oneOf, texts, box, float, claim }) => {
    const control = oneOf(texts('button, .btn, a'));
    const { left, top, width, height } = box(control);
    const [colour, label] = [oneOf(['#fff', '#222', '#f59e0b']), oneOf(['', 'Sale'])];
    const size = `width:${Math.min(width + 8, innerWidth - left)}px;height:${height + 8}px`;
    const html = `<div style="${size};background:${colour};color:#888">${label}</div>`;
    const cover = float(html, left - 4, top - 4);
    const apart = () => Math.hypot(box(control).x - box(cover).x, box(control).y - box(cover).y);
    claim(() => apart() < 10, 'the page moved the control away');
  },
  'a fixed header covers the top': ({ oneOf, texts, ink, make }) => {
    oneOf(texts().filter((each) => ink(each).bottom < 130));
    const style =
      'position:fixed;inset:0 0 auto;height:130px;z-index:99999;background:#123;color:#fff';
    document.body.prepend(make(`<div style="${style}">Spring offers</div>`));
  },
  'text is pulled onto text': ({ oneOf, blocks, ink, set }) => {
    const candidates = blocks();
    const pairs = candidates.slice(1).map((lower, at) => [candidates[at], lower]);
    const [upper, lower] = oneOf(
      pairs.filter(([a, b]) => {
        const [above, below] = [ink(a), ink(b)];
        const shared = Math.min(above.right, below.right) - Math.max(above.left, below.left);
        return shared > 30 && below.top >= above.bottom && below.top - above.top < 120;
      }),
    );
    const rise = ink(lower).top - ink(upper).top - 2;
    set(lower, oneOf([{ position: 'relative', top: `-${rise}px` }, { translate: `0 -${rise}px` }]));
  },
  'a card turns dark under its dark text': ({ card, texts, ground, css, set, claim }) => {
    const target = card();
    const own = texts().filter((each) => target.contains(each));
    const colour = css(own.find((each) => ground(each) === ground(target))!).color;
    set(target, { background: colour, transition: 'none' });
    claim(
      () => own.some((each) => ground(each) === css(each).color),
      'the text has its own ground',
    );
  },
  'a row may not wrap': ({ insert }) =>
    insert(
      `<div style="display:flex;gap:8px">${'<span style="flex:none;width:120px;padding:8px;background:#dbeafe;color:#123">Any topic</span>'.repeat(Math.ceil(innerWidth / 120) + 1)}</div>`,
    ),
  'lines have no height': ({ oneOf, blocks, ink, css, set }) => {
    const wraps = (each: Element) => ink(each).height > 2 * parseFloat(css(each).fontSize);
    set(oneOf(blocks().filter(wraps)), { 'line-height': '0.3' });
  },
  'a value is junk': ({ text, words, oneOf }) => {
    words(text())[0].data = oneOf(['$NaN', 'undefined', '[object Object]', 'Invalid Date', 'NaN%']);
  },
  'a template is not filled': ({ text, words, oneOf }) => {
    words(text())[0].data = oneOf(['Hi {{user.name}}', 'dashboard.stats.title', 'By undefined']);
  },
  'an image is missing': ({ all, oneOf, insert }) => {
    const images = all('img');
    const image =
      images.length > 0 ? oneOf(images) : insert('<img alt="Team" width="90" height="60">');
    image.setAttribute('src', 'img/team-photo.png');
  },
  'a block is too wide': ({ roomy, set, words }) => {
    const block = set(roomy(), { 'min-width': `${innerWidth + 240}px`, 'text-align': 'left' });
    words(block)[0].data += ' and so on, with more to say about it'.repeat(8);
  },
  'a label outgrows its button': ({ button, box, words, set }) => {
    const target = button();
    const width = `${box(target).width}px`;
    set(target, { width, 'max-width': width, 'white-space': 'nowrap', 'text-overflow': 'clip' });
    words(target)[0].data += ' and send a copy to everyone'.repeat(
      Math.ceil(box(target).width / 160),
    );
  },
  'text leaves the screen': ({ oneOf, blocks, ink, set }) => {
    const text = oneOf(blocks().filter((each) => ink(each).width > 70 && ink(each).left < 120));
    set(text, { position: 'relative', left: `-${ink(text).left + ink(text).width / 2}px` });
  },
  'the styles are gone': ({ oneOf }) => {
    const moved = oneOf([true, false]);
    for (const link of document.querySelectorAll<HTMLLinkElement>('link[rel=stylesheet]')) {
      if (moved) link.after(Object.assign(link.cloneNode(), { href: `${link.href}.moved.css` }));
      link.remove();
    }
  },
  'a request fails': ({ oneOf }) => void fetch(oneOf(['/api/report', '/data/orders.json'])),
};

/** These do harm even if no pixel shows it. */
export const UNSEEN = ['a request fails'];
