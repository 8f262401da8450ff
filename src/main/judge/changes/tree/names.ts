// What a person would call an element: `button "Pay"`, `card "Revenue"`, `the page`.
import { quote } from '../../../../shared/text.ts';
import type { Style, TreeNode } from '../../../../shared/tree.ts';
import { stepOf } from '../../selector.ts';
import type { Outline } from './outline.ts';

const LONGEST_NAME = 40;

/** In CSS pixels. A larger drawing is a picture. */
const LARGEST_ICON = 48;
/** Width over height of a strip in a list. */
const ROW_ASPECT = 5;

const table = (nouns: Record<string, string>) =>
  new Map(
    Object.entries(nouns).flatMap(([noun, keys]) => keys.split(' ').map((key) => [key, noun])),
  );

const BY_ROLE = table({
  ...{ button: 'button', link: 'link', heading: 'heading', tab: 'tab', row: 'row', table: 'table' },
  ...{ field: 'textbox searchbox spinbutton', dropdown: 'combobox', checkbox: 'checkbox' },
  ...{ 'radio button': 'radio', switch: 'switch', slider: 'slider', cell: 'cell gridcell' },
  ...{ 'column heading': 'columnheader', dialog: 'dialog alertdialog', menu: 'menu' },
  ...{ 'menu item': 'menuitem', alert: 'alert', divider: 'separator', form: 'form' },
  ...{ 'progress bar': 'progressbar', tooltip: 'tooltip', sidebar: 'complementary' },
});
/** Used only where neither the role nor a class says more. */
const BY_TAG = table({
  ...{ page: 'html body', header: 'header', footer: 'footer', navigation: 'nav', list: 'ul ol dl' },
  ...{ section: 'section', 'main area': 'main', item: 'li', label: 'label legend', video: 'video' },
  ...{ canvas: 'canvas', frame: 'iframe', 'code block': 'pre', quote: 'blockquote' },
  ...{ 'table head': 'thead', 'table body': 'tbody', figure: 'figure', article: 'article' },
});
/** A class that ends in one of these words says what its element is, in any framework. */
const BY_CLASS = table({
  ...{ button: 'btn button', card: 'card tile', badge: 'badge chip pill', alert: 'alert toast' },
  ...{
    banner: 'banner hero',
    sidebar: 'sidebar',
    'navigation bar': 'navbar topbar',
    chart: 'chart',
  },
  ...{ dialog: 'modal dialog', menu: 'menu', panel: 'panel', avatar: 'avatar', toolbar: 'toolbar' },
  ...{ header: 'header', footer: 'footer', title: 'title', breadcrumb: 'breadcrumb' },
});

/** One word for the element, such as `button`, `row` or, failing all else, `element`. */
export function nounOf(page: Outline, at: number): string {
  const node = page.node(at);
  const hinted = classesOf(node)
    .map((name) => BY_CLASS.get(name.split(/[-_]/).at(-1)!.toLowerCase()))
    .find(Boolean);
  if (node.role === 'link' && hinted === 'button') return hinted;
  if (isIcon(page, at)) return 'icon';
  if (node.role === 'img') return 'image';
  const isPage = node.tag === 'html' || node.tag === 'body';
  const noun = BY_ROLE.get(node.role ?? '') ?? (isPage ? undefined : hinted);
  return noun ?? BY_TAG.get(node.tag) ?? nounByLooks(page, at);
}

/** The words by which the element is known, if it has any. */
export function labelOf(page: Outline, at: number): string | undefined {
  const { name, src } = page.node(at);
  if (name) return name;
  const heading = page
    .subtree(at)
    .take(12)
    .find((inner) => page.node(inner).role === 'heading');
  const words = heading === undefined ? undefined : page.node(heading).name;
  return words ?? page.texts(at).find((text) => /[\p{L}\p{N}]/u.test(text)) ?? fileOf(src);
}

/** The noun with the element's words, or with its selector if it has none. */
export function nameOf(page: Outline, at: number, label = labelOf(page, at)): string {
  const noun = nounOf(page, at);
  if (noun === 'page') return 'the page';
  if (LANDMARKS.has(noun) && isOnlyOne(page, at)) return `the ${noun}`;
  const step = stepOf(page.node(at));
  if (label) {
    const kind = noun === 'text' ? '' : `${noun === 'element' ? 'block' : noun} `;
    return kind + quote(label, LONGEST_NAME);
  }
  // An icon or a picture is known by what it stands in.
  const host = page
    .ancestry(page.parent(at))
    .take(3)
    .find((outer) => page.ends[outer]! - outer < 40 && labelOf(page, outer));
  const hasOwnName = noun !== 'element' && !step.startsWith('#');
  const own =
    noun === 'element'
      ? step
      : hasOwnName && host !== undefined
        ? `the ${noun}`
        : `${noun} ${step}`;
  return host === undefined ? own : `${own} by ${quote(labelOf(page, host)!, LONGEST_NAME)}`;
}

export const pluralOf = (noun: string): string =>
  noun.endsWith('dy')
    ? `${noun.slice(0, -1)}ies`
    : /(?:s|x|ch)$/.test(noun)
      ? `${noun}es`
      : `${noun}s`;

export const classesOf = ({ classes }: TreeNode): string[] => classes?.split(/\s+/) ?? [];

/** The last part of an address. A digest has none. */
export const fileOf = (src?: string): string | undefined =>
  src
    ?.replace(/[?#].*/, '')
    .split('/')
    .at(-1) || undefined;

export const hasBorder = (style: Style): boolean => /[1-9]/.test(style['border-width']);

/** Whether the element draws a box of its own. */
export const isPainted = (style: Style): boolean =>
  hasBorder(style) ||
  !isTransparent(style['background-color']) ||
  style['background-image'] !== 'none' ||
  style['box-shadow'] !== 'none';

export const isTransparent = (colour: string): boolean => /^rgba\(.*, 0\)$/.test(colour);

export function isIcon(page: Outline, at: number): boolean {
  const { tag, text, classes, box } = page.node(at);
  if (Math.max(box.w, box.h) > LARGEST_ICON * page.tree.scale) return false;
  if (tag === 'svg') return true;
  const isEmpty = !text && page.children[at]!.length === 0;
  return isEmpty && (tag === 'i' || /icon/i.test(classes ?? ''));
}

const LANDMARKS = new Set([
  'header',
  'footer',
  'sidebar',
  'navigation',
  'navigation bar',
  'main area',
]);

/** A card's header is not "the header". */
function isOnlyOne(page: Outline, at: number): boolean {
  const { tag, classes } = page.node(at);
  return !page.nodes.some(
    (node, other) => other !== at && node.tag === tag && node.classes === classes,
  );
}

function nounByLooks(page: Outline, at: number): string {
  const { box, text, role } = page.node(at);
  const style = page.style(at);
  if (isPainted(style) && page.texts(at).take(2).toArray().length > 1) {
    return box.w > ROW_ASPECT * box.h ? 'row' : 'card';
  }
  if (role === 'paragraph') return 'paragraph';
  return text ? 'text' : 'element';
}
