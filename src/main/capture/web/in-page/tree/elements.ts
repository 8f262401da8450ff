import type { TreeNode } from '../../../../../shared/tree.ts';
import { matches } from '../built-in.ts';
import { labelsOn } from './canvas-text.ts';
import { digest } from './digest.ts';
import { type Field, holdsPassword } from './fields.ts';
import { marksOf } from './pictures.ts';

/**
 * Tells what an element is and what it holds. It goes by tags, since
 * `instanceof` fails for an iframe's elements.
 */
export function elementReader() {
  const MAX_NAME_LENGTH = 200;
  const MAX_ADDRESS_LENGTH = 2000;
  const ROLES = new Map(
    Object.entries({
      button: 'button',
      summary: 'button',
      select: 'combobox',
      textarea: 'textbox',
      h1: 'heading',
      h2: 'heading',
      h3: 'heading',
      h4: 'heading',
      h5: 'heading',
      h6: 'heading',
      p: 'paragraph',
      img: 'img',
      svg: 'img',
      hr: 'separator',
      ul: 'list',
      ol: 'list',
      li: 'listitem',
      table: 'table',
      tr: 'row',
      td: 'cell',
      th: 'columnheader',
      nav: 'navigation',
      main: 'main',
      aside: 'complementary',
      form: 'form',
      dialog: 'dialog',
      article: 'article',
      progress: 'progressbar',
    }),
  );
  const INPUT_ROLES: Record<string, string> = {
    button: 'button',
    submit: 'button',
    reset: 'button',
    image: 'button',
    file: 'button',
    color: 'button',
    checkbox: 'checkbox',
    radio: 'radio',
    range: 'slider',
  };
  const NAMED_BY_TEXT = /^(?:button|link|heading|tab|menuitem\w*|option|switch|columnheader)$/;

  const tidy = (text?: string | null) =>
    text?.replace(/\s+/g, ' ').trim().slice(0, MAX_NAME_LENGTH) || undefined;

  const roleOf = (element: Element): string | undefined => {
    const given = element.getAttribute('role')?.trim().split(' ')[0];
    if (given) return given;
    const tag = element.localName;
    if (tag === 'a') return element.hasAttribute('href') ? 'link' : undefined;
    return tag === 'input' ? (INPUT_ROLES[(element as Field).type] ?? 'textbox') : ROLES.get(tag);
  };

  /** `labels` would search the whole document once for each field. */
  const labelsByRoot = new Map<Node, Map<string, Element>>();
  const labelOf = (field: Element): Element | undefined => {
    const root = field.getRootNode() as Document | ShadowRoot;
    if (!labelsByRoot.has(root)) {
      const labels = [...root.querySelectorAll<HTMLLabelElement>('label[for]')];
      labelsByRoot.set(root, new Map(labels.map((label) => [label.htmlFor, label])));
    }
    return labelsByRoot.get(root)!.get(field.id) ?? field.closest('label') ?? undefined;
  };

  const nameOf = (element: Element, role: string | undefined, isField: boolean) => {
    const shown = (source?: Element | null) => tidy((source as HTMLElement | null)?.innerText);
    const by = element.getAttribute('aria-labelledby')?.split(' ')[0];
    return (
      tidy(element.getAttribute('aria-label') ?? element.getAttribute('alt')) ??
      (by ? shown((element.getRootNode() as Document).getElementById(by)) : undefined) ??
      (isField ? shown(labelOf(element)) : undefined) ??
      (role && NAMED_BY_TEXT.test(role) ? tidy(textOf(element)) : undefined) ??
      tidy(element.getAttribute('title'))
    );
  };

  /** Unlike `innerText`, it keeps the case in which the text was written. */
  const textOf = (element: Element): string =>
    element.childElementCount === 0 ? element.textContent : (element as HTMLElement).innerText;

  /** A word such as `None` stands for no value, and a field that was cleared still has its first. */
  const refusedBy = ({ type, defaultValue: value }: HTMLInputElement): string | undefined => {
    if (!/^(?:date|time|month|week|number)/.test(type) || !/[1-9]/.test(value)) return undefined;
    const probe = Object.assign(document.createElement('input'), { type, value });
    return probe.value ? undefined : tidy(value);
  };

  const readField = (field: Field, node: TreeNode, masked: boolean) => {
    if (field.localName === 'select') {
      node.value = (field as HTMLSelectElement).selectedOptions[0]?.label;
    } else if (field.type === 'checkbox' || field.type === 'radio') {
      node.checked = (field as HTMLInputElement).checked;
    } else if (!field.value) {
      node.placeholder = (field as HTMLInputElement).placeholder || undefined;
      if (!masked && !holdsPassword(field)) node.refused = refusedBy(field as HTMLInputElement);
    } else if (node.role === 'button' || !(masked || holdsPassword(field)))
      node.value = field.value;
    else if (!masked) node.isSecret = true;
  };

  const addressOf = (element: Element): string | undefined => {
    if (element.localName === 'svg') return `#${digest(element.innerHTML)}`;
    const { currentSrc, src } = element as HTMLImageElement;
    const address = currentSrc || src;
    if (!address) return undefined;
    return address.startsWith('data:') || address.length > MAX_ADDRESS_LENGTH
      ? `#${digest(address)}`
      : address.replace(/\/\/[^/@]*@/, '//');
  };

  /** Fills in what the element says of itself. `masked` text is drawn as dots. */
  const describe = (element: Element, node: TreeNode, masked: boolean): void => {
    const { tag } = node;
    const isField = tag === 'input' || tag === 'textarea' || tag === 'select';
    node.id = element.getAttribute('id') || undefined;
    node.classes = element.getAttribute('class')?.trim() || undefined;
    node.role = roleOf(element);
    if (!masked || isField) node.name = nameOf(element, node.role, isField);
    if (isField) readField(element as Field, node, masked);
    if (tag === 'input' && /^(?:button|submit|reset)$/.test((element as Field).type)) {
      node.labelExcess = element.scrollWidth - element.clientWidth || undefined;
    }
    if (/^(?:img|svg|video|iframe)$/.test(tag)) node.src = addressOf(element);
    if (matches(element, 'img[src], img[srcset]')) {
      const { complete, naturalWidth } = element as HTMLImageElement;
      if (complete && naturalWidth === 0) node.broken = true;
    }
    if (
      '__vnode' in element &&
      (element instanceof HTMLUnknownElement || !matches(element, ':defined'))
    )
      node.unresolved = true;
    if (matches(element, ':disabled, [aria-disabled=true]')) node.disabled = true;
    if (matches(element, '[aria-hidden=true], [inert]')) node.muted = true;
    if (matches(element, ':modal, :popover-open')) node.topLayer = true;
    if (element.hasAttribute('aria-checked')) node.checked = element.ariaChecked === 'true';
    if (element.ariaExpanded) node.expanded = element.ariaExpanded === 'true';
    if (element.ariaBusy === 'true') node.busy = true;
    if (element.ariaLive) node.live = true;
    if (tag === 'svg') node.marks = marksOf(element);
    if (tag === 'canvas') node.labels = labelsOn(element);
  };

  return { describe };
}
