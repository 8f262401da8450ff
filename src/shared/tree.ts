// A screen's elements, as they were when its frame was taken. Capture reads it; the judge uses it.
// A phone fills the core: roles, words, states and boxes. Only a web page has styles.
// Every box is in the frame's pixels, and may reach outside the frame. Styles are in CSS pixels.
import type { ControlFacts } from './controls.ts';
import type { Origins } from './origins.ts';
import type { Box } from './signals.ts';

/** Styles that are read as the browser resolves them. */
export const RESOLVED_STYLES = [
  'display',
  'position',
  'z-index',
  'float',
  'overflow-x',
  'overflow-y',
  'opacity',
  'visibility',
  'color',
  '-webkit-text-fill-color',
  'background-color',
  'background-image',
  'background-clip',
  'border-width',
  'border-style',
  'border-color',
  'border-radius',
  'box-shadow',
  'filter',
  'clip-path',
  'mask-image',
  'translate',
  'font-family',
  'font-size',
  'font-weight',
  'font-style',
  'line-height',
  'letter-spacing',
  'text-align',
  'text-decoration-line',
  'text-transform',
  'text-shadow',
  'text-overflow',
  '-webkit-line-clamp',
  'white-space',
  'flex-direction',
  'flex-wrap',
  'justify-content',
  'align-items',
  'gap',
  'object-fit',
  'cursor',
  'user-select',
  'pointer-events',
] as const;

/** Styles that keep `auto`, `50%` and `1fr`, so that they tell what was set and not what came of it. */
export const DECLARED_STYLES = [
  'width',
  'height',
  'min-width',
  'max-width',
  'min-height',
  'max-height',
  'margin',
  'padding',
  'inset',
  'transform',
  'grid-template-columns',
] as const;

export type StyleName = (typeof RESOLVED_STYLES | typeof DECLARED_STYLES)[number];
/** Every colour is `rgb(r, g, b)` or `rgba(r, g, b, a)`, however the page wrote it. */
export type Style = Record<StyleName, string>;

/** The roles that say of an element that it is there to be clicked. */
export const CLICKED_ROLE = /^(?:button|link|tab|menuitem\w*|combobox|switch|checkbox|radio)$/;

/** An element that is drawn, though it may be cut off or covered. */
export interface TreeNode {
  /** An index into `nodes`, and -1 for the root. A shadow root's or an iframe's parent is its host. */
  parent: number;
  tag: string;
  id?: string;
  /** The `class` attribute. */
  classes?: string;
  /** As in `:nth-child()`. */
  nth: number;
  /** It is at the top of a shadow root or of an iframe's document. */
  inner?: true;
  /** The ARIA role, given or implied: `button`, `link`, `heading`, `row`, `img`, `dialog`... */
  role?: string;
  /** What a label, `aria-label`, `alt` or `title` calls it; else a control's or a heading's text. */
  name?: string;
  /** The whole border box. */
  box: Box;
  /** Its box before capture grew or moved it, to bring all of the page into the frame. */
  folded?: Box;
  /** The nearest ancestor whose overflow cuts it. That one's own `clipper` cuts it too, and so on. */
  clipper?: number;
  /** An index into `styles`, if there are any. */
  style: number;
  /** On a phone: it may have more in it than shows, which can be scrolled to. */
  scrolls?: true;
  /** It is a field whose value is kept out of the tree. */
  isSecret?: true;
  /** The text directly in it, as written, with white space collapsed. */
  text?: string;
  /** The address of an image, video or iframe. For inline data and `<svg>`, a digest after a `#`. */
  src?: string;
  /** It is an image that failed to load. */
  broken?: true;
  /** Vue knew no component by this tag, and nor does the browser. */
  unresolved?: true;
  /** What a field shows. Never a password. */
  value?: string;
  /** The value that a field was given, and that its type does not take. */
  refused?: string;
  /** By how many CSS pixels the label of an `<input>` button is wider than the button. */
  labelExcess?: number;
  placeholder?: string;
  checked?: boolean;
  disabled?: true;
  /** It has `aria-hidden` or `inert`: the page says that it is decoration, or out of use. */
  muted?: true;
  /** It is a modal dialog or a popover, drawn over all else. */
  topLayer?: true;
  /** It is moved by an endless animation. */
  animated?: true;
  /** Its content is scrolled down from the start. */
  scrolled?: true;
  /** What lies to its left can be scrolled to: it has been scrolled, or starts at its right. */
  scrollsLeft?: true;
  /** Where its `::before` or `::after` lays a coloured box over it. */
  overlays?: Box[];
  /** Its `aria-expanded`. */
  expanded?: boolean;
  /** It has `aria-busy`: what it holds only stands in for content. */
  busy?: true;
  /** It has `aria-live`, as a toast has. */
  live?: true;
  /** Its overflow reads `clip` because `contain` cuts what it holds. */
  contained?: true;
  /** How many times too wide an image is drawn, or under 1 too narrow. */
  stretch?: number;
  /** How many shapes a large `<svg>` paints, less its ground, axes and grid. */
  marks?: number;
  /** The texts on a canvas that may be junk. */
  labels?: string[];
  /** Where a field shows the first line of its value or placeholder, and its background's icon. */
  line?: Box;
  icon?: Box;
  /** What takes this control's clicks: an index into `nodes`, or into `ghosts`. */
  blocker?: { node: number } | { ghost: number };
}

/** One row of one text node, whole even where it is cut off. */
export interface TextRun {
  /** An index into `nodes`. */
  node: number;
  /** As shown, so in capitals under `text-transform`. A space at either end is kept. */
  text: string;
  box: Box;
}

/** A part of the page that is not drawn, such as a closed dialog. What it holds is not in `nodes`. */
export interface HiddenPart {
  /** The index of the drawn element that holds it. */
  parent: number;
  kind: 'dialog' | 'menu' | 'details' | 'tab' | 'other';
  /** Its tag with its id or first class. */
  selector: string;
  /** One entry for each text node. */
  texts: string[];
  /** Differs when its tags, classes, inline styles, handlers, images or texts do, or a text fades into its ground. */
  digest: number;
  /** The index of the control that would show it. `click` and that node's `name` make the step. */
  opener?: number;
  hasThemeSwitch?: true;
}

/** An element that has `opacity: 0`. It is not in `nodes`, but keeps its room and takes clicks. */
export interface Ghost {
  /** The index of the drawn element that holds it. */
  parent: number;
  /** Its tag with its id or first class. */
  selector: string;
  box: Box;
  position: string;
  /** It has a transition or an animation, or is out of use, so it may be waiting to fade in. */
  waits?: true;
  /** An index into `hidden`, if it has words. */
  hidden?: number;
}

/** A style rule that fits the page but does not show: it waits for a state, a window or a part. */
export interface IdleRule {
  /** Differs when its selector, its media query or its declarations do. */
  digest: number;
  state?: 'hover' | 'focus';
  /** The media query that does not hold now. */
  media?: string;
  /** The first drawn elements that it is for. With a `state`, those that must be in it. */
  nodes: number[];
  /** How many elements it is for, drawn or not. */
  count?: number;
  /** An index into `hidden`, if it styles only what is not drawn. */
  hidden?: number;
}

/** A form that posts. */
export interface FormFacts {
  /** An index into the tree's `nodes`, if it is drawn. */
  node?: number;
  /** A digest of the path that it posts to. */
  action: number;
  /** The names of its fields, by whether their type is `hidden`. */
  visible: string[];
  hidden: string[];
}

/** What the style sheets say of the classes. */
export interface ClassFacts {
  /** Those of drawn elements that no rule names. */
  ruleless: string[];
  /** The stems that several classes share, each of which gives a colour. */
  colourStems: string[];
}

/** What a class has before its first dash, as `bg` in `bg-red-100`. */
export const stemOfClass = (name: string): string => name.split('-', 1)[0]!;

export interface Tree {
  /** The tab's title. */
  title: string;
  /** Frame pixels to a CSS pixel. */
  scale: number;
  /** What the window shows of the page, less its scroll bars. */
  viewport: Box;
  /** All that the window can be scrolled to, were its overflow not hidden. */
  extent: Box;
  /** How many style sheets with any rules apply to the document. */
  sheets: number;
  /** In the order of the document, so a parent comes before its children. */
  nodes: TreeNode[];
  /** Empty on a phone. */
  styles: Style[];
  /** In reading order. Text below the frame has none. */
  runs: TextRun[];
  hidden: HiddenPart[];
  idleRules: IdleRule[];
  /** The trees of 0.1.0 lack this, the last three resolved styles, and a node's fields from `expanded` on. */
  ghosts?: Ghost[];
  /** The families of the web fonts that have loaded. */
  fonts?: string[];
  origins?: Origins;
  controls?: ControlFacts[];
  forms?: FormFacts[];
  classes?: ClassFacts;
  /** The index of the modal dialog that is open. */
  modal?: number;
  /** A sentence that says which limit left part of the page out. */
  cut?: string;
}

/** Whether it has more than the core. A rule that reads styles must not run on a tree without. */
export const hasStyles = ({ styles }: Tree): boolean => styles.length > 0;

/** An element and those around it, from the nearest. */
export function ancestryOf({ nodes }: Tree, index: number): TreeNode[] {
  const found = [];
  for (let node = nodes[index]; node; node = nodes[node.parent]) found.push(node);
  return found;
}
