// The word for what kind of thing an element is.
import type { TreeNode } from '../../../shared/tree.ts';
import { area } from '../boxes.ts';
import { isIcon, isPainted } from './looks.ts';
import type { Outline } from './outline.ts';

/** Width over height of a strip in a list. */
const ROW_ASPECT = 5;
/** A field with its label, its hint and their wrappers has no more elements than this. */
const LARGEST_FIELD = 10;

/** Each word stands for itself, or for what follows its `=`. */
const nounTable = (entries: string) =>
  new Map(
    entries.split(/,\s*/).flatMap((entry) => {
      const [keys = '', noun] = entry.split(' = ');
      return keys.split(' ').map((key) => [key, noun ?? key] as const);
    }),
  );

const BY_ROLE = nounTable(`button link heading tab row table checkbox switch slider menu alert form,
  tooltip, textbox searchbox spinbutton = field, combobox = dropdown, radio = radio button,
  cell gridcell = cell, columnheader = column heading, dialog alertdialog = dialog,
  menuitem = menu item, separator = divider, progressbar = progress bar, complementary = sidebar`);

/** A class that ends in one of these words says what its element is, in any framework. */
const BY_CLASS = nounTable(`sidebar chart menu panel avatar toolbar header footer title breadcrumb,
  btn button = button, card tile = card, badge chip pill = badge, alert toast = alert,
  banner hero = banner, navbar topbar = navigation bar, modal dialog = dialog`);

const BY_TAG =
  nounTable(`screen header footer section label video canvas figure article, img = image,
  svg = drawing, nav = navigation, ul ol dl = list, li = item, main = main area, iframe = frame,
  pre = code block, blockquote = quote, thead = table head`);

/** Such as `button`, `row` or, failing all else, `element`. */
export function nounOf(page: Outline, at: number): string {
  const node = page.node(at);
  if (node.tag === 'html' || node.tag === 'body') return 'page';
  if (isIcon(page, at)) return 'icon';
  const hinted = classesOf(node)
    .map((name) => BY_CLASS.get(name.split(/[-_]/).at(-1)!.toLowerCase()))
    .find(Boolean);
  if (node.role === 'link' && hinted === 'button') return hinted;
  return BY_ROLE.get(node.role ?? '') ?? hinted ?? BY_TAG.get(node.tag) ?? nounByLooks(page, at);
}

export const pluralOf = (noun: string): string =>
  /(?:s|x|ch)$/.test(noun) ? `${noun}es` : `${noun}s`;

export const classesOf = ({ classes }: TreeNode): string[] => classes?.split(/\s+/) ?? [];

function nounByLooks(page: Outline, at: number): string {
  const { box, text, role } = page.node(at);
  const holdsTexts = page.texts(at).drop(1).some(Boolean);
  const floating = holdsTexts && isPainted(page.style(at)) && nounOfFloating(page, at);
  if (floating) return floating;
  if (isPainted(page.style(at)) && holdsTexts) return box.w > ROW_ASPECT * box.h ? 'row' : 'card';
  if (role === 'paragraph') return 'paragraph';
  if (text) return 'text';
  const inner = page.ends[at]! - at <= LARGEST_FIELD ? [...page.subtree(at)] : [];
  const controls = inner.filter((one) =>
    /^(?:input|select|textarea|button)$/.test(page.node(one).tag),
  );
  return controls.length === 1 && page.node(controls[0]!).role !== 'button' ? 'field' : 'element';
}

/** A box of words that lies over the page: on a backdrop, or lifted by a shadow. */
function nounOfFloating(page: Outline, at: number): string | undefined {
  const { viewport } = page.tree;
  const isBackdrop = (one: number) =>
    page.style(one).position === 'fixed' &&
    page.style(one)['background-color'].includes(', 0.') &&
    area(page.node(one).box) >= area(viewport);
  if (isBackdrop(at) || isBackdrop(page.parent(at))) return 'dialog';
  const { position, 'box-shadow': shadow } = page.style(at);
  return position === 'absolute' && shadow !== 'none' ? 'popup' : undefined;
}
