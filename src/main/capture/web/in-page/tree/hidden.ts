import { THEME_SWITCH } from '../../../../../shared/theme-switch.ts';
import type { HiddenPart } from '../../../../../shared/tree.ts';
import { matches } from '../built-in.ts';
import { digest } from './digest.ts';
import { POINTERS, selectorsIn } from './pointers.ts';

/** Colours whose red, green and blue each differ by less than this are hard to tell apart. */
const ALIKE = 32;

/** Gathers the parts of a page that are not drawn, and finds what opens each. */
export function hiddenReader() {
  const SAYS_NOTHING = /^(?:script|style|template|noscript|head|textarea|title|datalist)$/;
  const KINDS: Array<[HiddenPart['kind'], string]> = [
    ['dialog', 'dialog, [role$=dialog], [class*=modal i], [class*=dialog i], [class*=drawer i]'],
    ['tab', '[role=tabpanel], [class*=tab-pane]'],
    ['menu', 'nav, [popover], [role=menu], [role=listbox], [class*=menu i], [class*=dropdown i]'],
  ];
  const SAMPLED_TEXTS = 10;

  const found: Array<{ element: Element; part: HiddenPart }> = [];
  const controls = new Map<Element, number>();
  const openers = new Map<string, number>();

  /** Notes a drawn control, which may open something. */
  const addControl = (element: Element, index: number): void => {
    controls.set(element, index);
    const script = element.getAttribute('onclick') ?? '';
    const ids = [
      ...['aria-controls', ...POINTERS].flatMap(
        (name) => element.getAttribute(name)?.split(' ') ?? [],
      ),
      ...selectorsIn(element),
      ...(script.match(/[\w-]+/g) ?? []),
    ];
    for (const id of ids.map((each) => each.replace(/^#/, ''))) {
      if (id && !openers.has(id)) openers.set(id, index);
    }
  };

  /** Notes an element that is not drawn, or with `contents` the undrawn part of one. */
  const add = (element: Element, parent: number, contents: Node[] = [element]): void => {
    const texts: string[] = [];
    const markup: Array<string | null> = [];
    const gather = (node: Node) => {
      if (node.nodeType === Node.TEXT_NODE) {
        const text = node.nodeValue!.replace(/\s+/g, ' ').trim();
        if (text) texts.push(text);
        // A rule for the bar round a menu may well reach into it, and changes no markup.
        if (text && texts.length <= SAMPLED_TEXTS && hasFaded(node.parentElement))
          markup.push('faded');
      }
      if (node.nodeType !== Node.ELEMENT_NODE) return;
      const inner = node as Element;
      if (SAYS_NOTHING.test(inner.localName)) return;
      markup.push(inner.localName);
      for (const name of ['class', 'style', 'src', 'placeholder', 'name', 'onclick', 'onsubmit']) {
        markup.push(inner.getAttribute(name));
      }
      inner.shadowRoot?.childNodes.forEach(gather);
      inner.childNodes.forEach(gather);
    };
    contents.forEach(gather);
    if (texts.length === 0) return;
    const selector = shortSelectorOf(element);
    const part = { parent, selector, texts, digest: digest([markup, texts].join()) };
    const hasThemeSwitch = THEME_SWITCH.test(markup.join()) || undefined;
    found.push({ element, part: { ...part, hasThemeSwitch, kind: kindOf(element) } });
  };

  const kindOf = (element: Element): HiddenPart['kind'] => {
    if (element.localName === 'details') return 'details';
    // A backdrop often wraps the dialog itself.
    const kind = (of: Element | null) => KINDS.find(([, marks]) => of && matches(of, marks))?.[0];
    return kind(element) ?? kind(element.firstElementChild) ?? 'other';
  };

  const openerOf = (element: Element, { kind }: HiddenPart): number | undefined => {
    const control = (candidate?: Element | null) =>
      candidate ? controls.get(candidate) : undefined;
    if (kind === 'details') return control(element.querySelector(':scope > summary'));
    // Bootstrap's pointers are selectors, which may name a class.
    const names = [
      element.getAttribute('id') ?? '',
      ...Array.from(element.classList, (name) => `.${name}`),
    ];
    const label = element.getAttribute('aria-labelledby');
    const previous = element.previousElementSibling;
    const toggles =
      kind === 'menu' || (previous && matches(previous, '[aria-expanded], [aria-haspopup]'));
    return (
      names.map((name) => openers.get(name)).find((index) => index !== undefined) ??
      // A loop may give every row's button the same id.
      (label && previous?.id === label ? control(previous) : undefined) ??
      control(label ? (element.getRootNode() as Document).getElementById(label) : null) ??
      (toggles ? control(previous) : undefined)
    );
  };

  const all = (): HiddenPart[] =>
    found.map(({ element, part }) => ({ ...part, opener: openerOf(element, part) }));

  const partOf = (inner: Element) => found.findIndex(({ element }) => element.contains(inner));

  return { add, addControl, all, partOf };
}

/** Whether an element's text has about the colour of the first opaque ground behind it. */
function hasFaded(element: Element | null): boolean {
  const opaque = (colour: string) =>
    /^rgb\((\d+), (\d+), (\d+)\)$/.exec(colour)?.slice(1).map(Number);
  const ink = element && opaque(getComputedStyle(element).color);
  for (let at = element; ink && at; at = at.parentElement) {
    const ground = opaque(getComputedStyle(at).backgroundColor);
    if (ground) return ground.every((part, index) => Math.abs(part - ink[index]!) < ALIKE);
  }
  return false;
}

export function shortSelectorOf(element: Element): string {
  const [id, firstClass] = [element.getAttribute('id'), element.classList[0]];
  return element.localName + (id ? `#${id}` : firstClass ? `.${firstClass}` : '');
}
