import type { Box } from '../../../../../shared/signals.ts';
import type { Style, TextRun, Tree, TreeNode } from '../../../../../shared/tree.ts';
import { matches } from '../built-in.ts';
import { readOrigins } from '../origins/index.ts';
import { readClasses } from './classes.ts';
import { blockersOf } from './clicks.ts';
import { readControls } from './controls.ts';
import { elementReader } from './elements.ts';
import { iconOf, lineOf } from './fields.ts';
import { readForms } from './forms.ts';
import { ghostReader } from './ghosts.ts';
import { hiddenReader } from './hidden.ts';
import { stretchOf } from './pictures.ts';
import { ruleReader } from './rules.ts';
import { isContained, styleReader } from './styles.ts';
import { textReader } from './text.ts';

/** How the frame lies on the page. */
export interface Framing {
  /** What the frame shows, in CSS pixels from the corner of the viewport as it is scrolled now. */
  area: Box;
  /** Frame pixels to a CSS pixel. */
  scale: number;
}

/** What is left of the frame inside some ancestors, of which `by` is the nearest. */
interface Clip {
  box: Box;
  by?: number;
}

/** What an element takes from its ancestors. */
interface Context {
  parent: number;
  /** The nearest ancestor that starts a line of its own. */
  block: number;
  /** Absolute and fixed boxes escape the clips between them and the ancestor that anchors them. */
  clips: Record<'flow' | 'absolute' | 'fixed', Clip>;
  /** From a rectangle of this document to the frame. */
  place: (rect: DOMRect) => Box;
  inSvg: boolean;
}

const MODAL = ':modal, [aria-modal=true]';

export const isDialogOpen = (): boolean =>
  [...document.querySelectorAll(MODAL)].some((each) =>
    each.checkVisibility({ visibilityProperty: true }),
  );

/** Walks the drawn elements once. JSON crosses to us far faster than objects. */
export function walk({ area, scale }: Framing, maxElements: number) {
  const SKIPPED = /^(?:head|script|style|noscript|br|defs|nextjs-portal|astro-dev-toolbar)$/;
  const CONTROL = /^(?:button|link|tab|menuitem|combobox)$/;

  const elements = elementReader();
  const hidden = hiddenReader();
  const ghosts = ghostReader();
  const rules = ruleReader();
  const styles = styleReader();
  const text = textReader();
  const nodes: TreeNode[] = [];
  const runs: TextRun[] = [];
  const indexes = new Map<Element, number>();
  const controls: Element[] = [];
  const animated = new Set<Element | null>();
  // Only Glance's own pages have it.
  const unfolded = globalThis.__glanceDom?.unfolded;
  let modal: number | undefined;
  let cut: string | undefined;

  const round = (value: number) => Math.round(value * scale * 10) / 10;
  const placeFrom = (left: number, top: number) => (rect: DOMRect) => ({
    x: round(rect.x + left),
    y: round(rect.y + top),
    w: round(rect.width),
    h: round(rect.height),
  });
  const intersect = (a: Box, b: Box): Box => {
    const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
    return { x, y, w: Math.min(a.x + a.w, b.x + b.w) - x, h: Math.min(a.y + a.h, b.y + b.h) - y };
  };
  const frame: Clip = { box: { x: 0, y: 0, w: area.w * scale, h: area.h * scale } };

  const isUndrawn = (element: Element, computed: CSSStyleDeclaration): boolean =>
    computed.display === 'none' ||
    computed.opacity === '0' ||
    computed.contentVisibility === 'hidden' ||
    /^rect\((?:[01]px,? ?){4}\)$/.test(computed.clip) ||
    (computed.visibility !== 'visible' &&
      ![...element.querySelectorAll('*')].some((inner) =>
        inner.checkVisibility({ visibilityProperty: true }),
      ));

  /** The overflow of the root belongs to the viewport, and so does the body's if the root has none. */
  const clipsContent = (node: TreeNode, style: Style): boolean => {
    const overflows = (of: Style) =>
      of['overflow-x'] !== 'visible' || of['overflow-y'] !== 'visible';
    if (!overflows(style) || node.tag === 'html') return false;
    if (node.tag === 'body') return overflows(styles.all[nodes[node.parent]!.style]!);
    return node.tag === 'svg' || (style.display !== 'inline' && style.display !== 'contents');
  };

  const clipInside = (clip: Clip, index: number, style: Style): Clip => {
    const box = { ...nodes[index]!.box };
    if (style['overflow-x'] === 'visible') [box.x, box.w] = [clip.box.x, clip.box.w];
    if (style['overflow-y'] === 'visible') [box.y, box.h] = [clip.box.y, clip.box.h];
    return { box: intersect(clip.box, box), by: index };
  };

  const childrenOf = (element: Element, index: number): Iterable<Node> => {
    if (element.localName === 'details' && !element.hasAttribute('open')) {
      const summary = element.querySelector(':scope > summary');
      const rest = [...element.childNodes].filter((child) => child !== summary);
      hidden.add(element, index, rest);
      return summary ? [summary] : [];
    }
    if (/^(?:select|textarea|canvas|video|audio)$/.test(element.localName)) return [];
    const slotted =
      element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
    return slotted.length > 0 ? slotted : (element.shadowRoot ?? element).childNodes;
  };

  const readText = (child: Text, style: Style, { parent, block, clips, place }: Context) => {
    const transform = style['text-transform'];
    for (const row of text.rowsOf(child, place, frame.box.h)) {
      let shown = row.text.replace(/\s+/g, ' ');
      if (transform === 'uppercase') shown = shown.toUpperCase();
      if (transform === 'lowercase') shown = shown.toLowerCase();
      runs.push({ node: parent, text: shown, box: row.box });
      text.addToLine(shown, intersect(row.box, clips.flow.box), block, scale);
    }
  };

  const visit = (element: Element, nth: number, outer: Context, inner?: true): void => {
    const tag = element.localName;
    // A drawing's shapes are told by its digest, and only its text is read.
    if (SKIPPED.test(tag) || (outer.inSvg && !element.textContent.trim())) return;
    if (nodes.length >= maxElements) {
      cut = `Only the first ${maxElements.toLocaleString('en')} elements of the page were read.`;
      return;
    }
    const computed = getComputedStyle(element);
    if (outer.parent >= 0 && isUndrawn(element, computed)) {
      ghosts.add(element, computed, outer.parent, () =>
        outer.place(element.getBoundingClientRect()),
      );
      return hidden.add(element, outer.parent);
    }
    const box = outer.place(element.getBoundingClientRect());
    const node: TreeNode = {
      parent: outer.parent,
      tag,
      nth,
      inner,
      box,
      style: styles.read(element, computed),
    };
    const index = nodes.push(node) - 1;
    const style = styles.all[node.style]!;
    const masked = /disc|circle|square/.test(computed.getPropertyValue('-webkit-text-security'));
    indexes.set(element, index);
    rules.addElement(element, index);
    elements.describe(element, node, masked);
    const folded = unfolded?.elements.get(element);
    if (folded) node.folded = outer.place(folded);
    if (animated.has(element)) node.animated = true;
    if (node.role && CONTROL.test(node.role)) hidden.addControl(element, index);
    const isClicked = node.role === 'textbox' || matches(element, 'video[controls]');
    if (isClicked || CONTROL.test(node.role ?? '')) controls.push(element);
    if (tag === 'img') node.stretch = stretchOf(element as HTMLImageElement, computed);
    if (style['overflow-x'] === 'clip' && isContained(computed)) node.contained = true;

    const { position, display } = style;
    const anchoring = position === 'absolute' || position === 'fixed' ? position : 'flow';
    const clip = node.topLayer ? frame : outer.clips[anchoring];
    node.clipper = clip.by;
    const shown = intersect(box, clip.box);
    if (shown.w > 0 && shown.h > 0 && matches(element, MODAL)) modal = index;
    const label = node.role === 'slider' ? undefined : (node.value ?? node.placeholder);
    if (label) text.addToLine(label, shown, index, scale);
    if (label && node.role !== 'button') {
      const [line, icon] = [lineOf(element, label, computed), iconOf(element, computed)];
      [node.line, node.icon] = [line && outer.place(line), icon && outer.place(icon)];
    }
    if (tag === 'iframe') return enterFrame(element as HTMLIFrameElement, index, outer, shown);

    const flow = clipsContent(node, style) ? clipInside(clip, index, style) : clip;
    // Behind a dialog, a page may be fixed in the place to which it was scrolled.
    const isLocked = position === 'fixed' && box.y < 0 && matches(element, 'html, body');
    if (isLocked || (flow !== clip && element.scrollTop > 0)) node.scrolled = true;
    const startsAtRight = () =>
      computed.direction === 'rtl' || style['flex-direction'] === 'row-reverse';
    if (flow !== clip && (element.scrollLeft > 0 || startsAtRight())) node.scrollsLeft = true;
    if (position !== 'static') node.overlays = styles.overlaysOf(element)?.map(outer.place);
    const anchorsAll =
      node.topLayer || [style.transform, style.translate, style.filter].some((is) => is !== 'none');
    const context: Context = {
      parent: index,
      block: display === 'inline' || display === 'contents' ? outer.block : index,
      clips: {
        flow,
        absolute: anchorsAll || position !== 'static' ? flow : outer.clips.absolute,
        fixed: anchorsAll ? flow : outer.clips.fixed,
      },
      place: outer.place,
      inSvg: tag === 'svg' || (outer.inSvg && tag !== 'foreignObject'),
    };
    // A drawing shows only the words that stand in its texts.
    const isShape = context.inSvg && !/^(?:text|tspan|textPath|a)$/.test(tag);
    const legible = style.visibility === 'visible' && !masked && !isShape;
    let own = '';
    let count = 0;
    for (const child of childrenOf(element, index)) {
      if (child.nodeType === Node.ELEMENT_NODE) {
        visit(child as Element, ++count, context, element.shadowRoot ? true : undefined);
        own += ' ';
      } else if (child.nodeType === Node.TEXT_NODE && legible && child.nodeValue!.trim()) {
        own += child.nodeValue;
        readText(child as Text, style, context);
      } else if (child.nodeType === Node.TEXT_NODE) own += ' ';
    }
    node.text = own.replace(/\s+/g, ' ').trim() || undefined;
  };

  const enter = (page: Document, parent: number, clip: Clip, place: Context['place']): void => {
    for (const { effect } of page.getAnimations()) {
      if (effect?.getTiming().iterations === Infinity) {
        animated.add((effect as KeyframeEffect).target);
      }
    }
    const clips = { flow: clip, absolute: clip, fixed: clip };
    const context = { parent, block: parent, clips, place, inSvg: false };
    visit(page.documentElement, 1, context, parent >= 0 || undefined);
  };

  /** An iframe from another origin does not let itself be read. */
  const enterFrame = (iframe: HTMLIFrameElement, index: number, outer: Context, shown: Box) => {
    if (!iframe.contentDocument?.documentElement) return;
    const { x, y, width } = iframe.getBoundingClientRect();
    const zoom = width / (iframe.offsetWidth || 1);
    const place = (rect: DOMRect) => {
      const [left, top] = [rect.x + iframe.clientLeft, rect.y + iframe.clientTop];
      return outer.place(
        new DOMRect(x + left * zoom, y + top * zoom, rect.width * zoom, rect.height * zoom),
      );
    };
    enter(iframe.contentDocument, index, { box: shown, by: index }, place);
  };

  /** The rules of a sheet from another origin cannot be counted. */
  const hasRules = (sheet: CSSStyleSheet): boolean => {
    try {
      return !sheet.disabled && sheet.cssRules.length > 0;
    } catch {
      return true;
    }
  };

  const noteBlockers = () => {
    const span = { top: area.y, bottom: area.y + area.h };
    for (const { control, blocker } of blockersOf(controls, span)) {
      const [node, ghost] = [indexes.get(blocker), ghosts.indexOf(blocker)];
      nodes[indexes.get(control)!]!.blocker =
        node !== undefined ? { node } : ghost >= 0 ? { ghost } : undefined;
    }
  };

  const place = placeFrom(-area.x, -area.y);
  enter(document, -1, frame, place);
  noteBlockers();
  const fonts = [...document.fonts].filter(({ status }) => status === 'loaded');
  const scroller = document.scrollingElement ?? document.documentElement;
  const { clientWidth, clientHeight, scrollHeight } = scroller;
  const { scrollWidth } = unfolded ?? scroller;
  const leftward = getComputedStyle(document.body ?? scroller).direction === 'rtl';
  const start = (leftward ? clientWidth - scrollWidth : 0) - scrollX;
  const tree: Tree = {
    title: document.title,
    scale,
    nodes,
    styles: styles.all,
    runs,
    modal,
    cut,
    viewport: place(new DOMRect(0, 0, clientWidth, clientHeight)),
    extent: place(new DOMRect(start, -scrollY, scrollWidth, scrollHeight)),
    sheets: [...document.styleSheets, ...document.adoptedStyleSheets].filter(hasRules).length,
    hidden: hidden.all(),
    ghosts: ghosts.all(hidden.partOf),
    fonts: [...new Set(fonts.map(({ family }) => family.replaceAll('"', '')))].sort(),
    origins: readOrigins([...indexes.keys()]),
    controls: readControls(
      indexes,
      nodes,
      (at) => styles.all[nodes[at]!.style]!.cursor === 'pointer',
    ),
    classes: readClasses(nodes),
    forms: readForms(indexes),
    idleRules: rules.all(hidden.partOf),
  };
  return { tree: JSON.stringify(tree), lines: JSON.stringify(text.allLines()) };
}
