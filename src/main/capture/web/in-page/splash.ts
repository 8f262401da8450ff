import { matches } from './built-in.ts';
import { isShown } from './shown.ts';

/** A name, a slogan and a word that asks for patience. */
const MAX_TEXTS = 3;
const MAX_CHARACTERS = 100;
const CONTROLS = 'a[href], button, input, select, textarea, iframe, [role=button], [onclick]';

/** Whether the window has next to nothing to read, and nothing to use. What is covered does not count. */
export function showsSplash(): boolean {
  const texts: string[] = [];
  for (const element of __glanceDom.elements()) {
    const own = [...element.childNodes].map((node) => (node instanceof Text ? node.data : ''));
    const text = own.join('').trim();
    const isControl = matches(element, CONTROLS) || isStage(element);
    if (!(text || isControl) || !isInSight(element)) continue;
    texts.push(text);
    if (isControl || texts.length > MAX_TEXTS) return false;
  }
  return texts.join('').length <= MAX_CHARACTERS;
}

/** A game or a map draws all of its text and its controls on a canvas. */
const isStage = ({ localName, clientWidth, clientHeight }: Element): boolean =>
  localName === 'canvas' && clientWidth * clientHeight > (innerWidth * innerHeight) / 4;

/** A page that scrolls to more is no splash screen, however empty its top is, unless that is covered. */
function isInSight(element: Element): boolean {
  const { x, y, width, height } = element.getBoundingClientRect();
  if (!isShown(element) || width * height <= 1) return false;
  const root = element.getRootNode() as Document | ShadowRoot;
  const top = root.elementFromPoint(x + width / 2, Math.min(y + height / 2, innerHeight - 1));
  if (!top || element.contains(top)) return !!top;
  const covers = (layer: Element) => {
    const box = layer.getBoundingClientRect();
    const isWhole = box.width >= innerWidth * 0.9 && box.height >= innerHeight * 0.9;
    return isWhole && /fixed|absolute/.test(getComputedStyle(layer).position);
  };
  return ![top, ...__glanceDom.ancestors(top)].some((it) => !it.contains(element) && covers(it));
}
