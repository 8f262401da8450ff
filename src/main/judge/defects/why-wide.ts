import type { StyleName } from '../../../shared/tree.ts';
import type { Layout } from './layout.ts';

/** What makes an element wider than its place, or moves it out. */
const WIDENING: StyleName[] = [
  'min-width',
  'width',
  'grid-template-columns',
  'transform',
  'translate',
];
/** Of its parent's styles, only the grid's columns do. */
const WIDENING_BY_PARENT: StyleName[] = ['grid-template-columns'];

/** What stretches a wrapper fills this share of it at least. The rest is padding. */
const FILLS = 0.8;

/** A clause that names what makes an element too wide: a style of its own, its grid's, or its content. */
export function whyWide(layout: Layout, index: number): string | undefined {
  const own = styleAtFault(layout, index);
  if (own) return own;
  const least = FILLS * layout.node(index).box.w;
  for (const child of layout.children(index)) {
    const { tag, box } = layout.node(child);
    if (box.w < least) continue;
    const inner = /^(?:table|pre|img|video|canvas|svg|iframe)$/.test(tag)
      ? (styleAtFault(layout, child) ?? `${layout.label(child)} is ${layout.px(box.w)} wide`)
      : whyWide(layout, child);
    if (inner) return inner;
  }
  return undefined;
}

function styleAtFault(layout: Layout, index: number): string | undefined {
  const { position, inset } = layout.style(index);
  if (position !== 'static' && /-[1-9]/.test(inset)) {
    return `${layout.label(index)} has ${layout.declarations(index, 'position', 'inset')}`;
  }
  for (const at of [index, layout.parent(index)].filter((each) => each >= 0)) {
    const style = layout.style(at);
    const names = (at === index ? WIDENING : WIDENING_BY_PARENT).filter((name) =>
      /[1-9]\d+(?:\.\d+)?px|[1-9]\d\d%/.test(style[name].replace('100%', '')),
    );
    if (names.length > 0) return `${layout.label(at)} has ${layout.declarations(at, ...names)}`;
  }
  const style = layout.style(index);
  const names: StyleName[] = /nowrap|pre$/.test(style['white-space']) ? ['white-space'] : [];
  if (style.position !== 'static' && /[1-9]/.test(style.inset)) names.push('position', 'inset');
  if (/-\d|\d{3}/.test(style.margin)) names.push('margin');
  const styles = layout.declarations(index, ...names);
  return styles ? `${layout.label(index)} has ${styles}` : undefined;
}
