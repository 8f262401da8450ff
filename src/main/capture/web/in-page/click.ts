// What a click does to a page, told by how the page stands as the button goes down and after it.
import type { Field } from '../../../../shared/controls.ts';
import { RESOLVED_STYLES } from '../../../../shared/tree.ts';
import { builtIn, fieldsOf, matches } from './built-in.ts';
import { onCall } from './on-call.ts';
import {
  ancestorsOf,
  asHolder,
  hasTakenOwnRow,
  type Holder,
  otherRowTaken,
  rowShown,
  rowsSwitched,
} from './rows.ts';
import { isSubmit, readSubmit, watchSubmit } from './submit.ts';
import { digest } from './tree/digest.ts';

const MAX_ELEMENTS = 8000;
const MAX_PHRASES = 8;
const MAX_CANVASES = 4;
/** A button lies no deeper in its row. */
const DEEPEST = 8;
/** After a step, a longer timer is never fired. */
const LONGEST_TIMER_MS = 1000;
const CONTROL =
  'a, button, summary, input, select, textarea, [onclick], [role=button], [role=tab], [role^=menuitem], [role=switch], [role=checkbox], [role=combobox]';
/** These show what they were given, whether or not any code listens. */
const INPUT =
  'input:not([type=submit], [type=button]), select, textarea, [aria-checked], [role=tab]';
/** What marks the choice. A list of tabs that holds its panels shows more than that. */
const CHOICES = 'label, [role=tablist]:not(:has([role=tabpanel]))';
/** These come and go whatever a click does. Some libraries give a menu's frame the role of a tooltip. */
const ASIDE = `nextjs-portal, [role=tooltip]:not(:has(${CONTROL}, [role=option]))`;
const STATES = ['aria-selected', 'aria-pressed', 'aria-checked', 'aria-current', 'aria-expanded'];

interface Part {
  words: string;
  look: string;
  place: string;
}

let pressed:
  | {
      control: Element;
      parts: Map<Element, Part>;
      traces: string;
      holders: Holder[];
      checked?: boolean;
      value?: string;
    }
  | undefined;
let facts = { name: '', state: '', address: '' };
let outside: string[] = [];
let hasActed = false;
let hasScrolled = false;
let isTyping = false;
let typed = '';

/** The page has reached for something beyond itself, such as a window. */
export const noteOutside = (what: string): void => void outside.push(what);

/** The page has cleared or redrawn a field once its typing was over, which takes nothing from the user. */
export const noteTextTaken = (): void => void (isTyping = false);

/** Waits for the next click or typing, and gives the page's fields. What the pointer's arrival does is no part of it. */
export function watchClick(): Field[] {
  [pressed, outside, hasActed, hasScrolled] = [undefined, [], false, false];
  watchSubmit();
  const watching = new AbortController();
  // A select tells of a change only once it has been made.
  const chosen = new Map([...document.querySelectorAll('select')].map((it) => [it, it.value]));
  const onPress = (event: Event) => {
    if (event.type === 'input' && !(event.composedPath()[0] instanceof HTMLSelectElement)) return;
    watching.abort();
    isTyping = event.type === 'beforeinput';
    typed = (event as InputEvent).data ?? '';
    const path = event.composedPath().filter((each) => each instanceof Element);
    const labelled = path.find((each) => each instanceof HTMLLabelElement)?.control;
    const control = path.find((each) => matches(each, CONTROL)) ?? labelled ?? path[0]!;
    __glanceDom.endAnimations();
    const { ariaLabel, innerText, title, labels, checked, value } = control as HTMLInputElement;
    pressed = {
      control,
      checked,
      value,
      parts: readParts(control, chosen),
      traces: readTraces(control),
      holders: ancestorsOf(control, DEEPEST).map((each) => asHolder(each, control)),
    };
    facts = {
      name: (ariaLabel ?? labels?.[0]?.innerText ?? (innerText || title) ?? '').trim(),
      state: STATES.map((name) => control.getAttribute(name) ?? '').join(),
      address: location.href,
    };
    onCall(window, 'setTimeout', (_run, ms) => (hasActed ||= Number(ms) > LONGEST_TIMER_MS));
    // These show nothing where the page is at its top already, or has no user.
    for (const name of ['scrollTo', 'scrollBy', 'scroll', 'scrollIntoView', 'print', 'writeText'])
      for (const holder of [window, Element.prototype, navigator.clipboard])
        onCall(holder, name, () =>
          name.startsWith('scroll') ? (hasScrolled = true) : (hasActed = true),
        );
  };
  for (const type of ['pointerdown', 'beforeinput', 'input'])
    addEventListener(type, onPress, { capture: true, signal: watching.signal });

  const fields = 'input:not([type=checkbox], [type=radio], :disabled), select:enabled, textarea';
  return [...document.querySelectorAll<HTMLInputElement>(fields)].map((field) => ({
    name: field.form ? field.name : '',
    label: field.id || field.labels?.[0]?.innerText || field.placeholder || '',
    isHidden: field.type === 'hidden',
  }));
}

/** Whether a field that was typed into has given way to its like, with the focus left nowhere. */
function isRedrawn(field: Element): boolean {
  if (!isTyping || field.isConnected || document.activeElement !== document.body) return false;
  const { value, type } = field as HTMLInputElement;
  return [...document.querySelectorAll<HTMLInputElement>(field.localName)].some(
    (each) => each.type === type && each.value === value && !each.readOnly && !each.disabled,
  );
}

/** Nothing if no click was seen, as in a frame, or if the page has been left. */
export function readClick() {
  if (!pressed) return undefined;
  __glanceDom.endAnimations();
  const { control, parts: was, traces } = pressed;
  const now = readParts(control);
  const altered = [...now].filter(([element, { words, look }]) => {
    const old = was.get(element);
    return old?.words !== words || old.look !== look;
  });
  const styled = altered.map(([element, { words, look }]) => {
    const style = getComputedStyle(element);
    const names = [...RESOLVED_STYLES, 'padding', 'margin'];
    return [words, look, names.map((name) => style.getPropertyValue(name))];
  });
  // A framework may draw the same again with new elements.
  const whole = (parts: Map<Element, Part>) => JSON.stringify([...parts.values()]);
  const { form, type, name, checked, value } = control as HTMLInputElement;
  const group = type === 'radio' ? document.getElementsByName(name) : [];
  const own = [control, ...group].map((each) => each.closest(CHOICES) ?? each);
  const rest = (parts: Map<Element, Part>) =>
    whole(new Map([...parts].filter(([element]) => !own.some((each) => each.contains(element)))));
  const isOnlyInput = control.matches(INPUT) && rest(was) === rest(now);
  const awaitsSubmit = isOnlyInput && fieldsOf(form).some(isSubmit);
  const [shown, hidden] = [wordsOnlyIn(now, was), wordsOnlyIn(was, now)];
  // A link to a bare `#` stands in for a button, or else goes to the top of the page.
  const isAtTop = location.href === `${facts.address}#`;
  return {
    ...facts,
    isOnlyInput,
    awaitsSubmit,
    losesFocus: isRedrawn(control) || undefined,
    dropsText: (isTyping && value === pressed.value) || undefined,
    echo: isTyping
      ? echoOf(
          control as HTMLInputElement,
          altered.map(([each]) => each),
        )
      : undefined,
    ...readSubmit(control),
    takesOwnRow:
      (shown.length < hidden.length && hasTakenOwnRow(pressed.holders, hidden)) || undefined,
    otherRow: otherRowTaken(pressed.holders, control),
    shownRow: rowShown(
      pressed.holders,
      control,
      altered.flatMap(([element, { words }]) =>
        was.get(element)?.words === words && words ? [] : [[element, valueOf(element) ?? words]],
      ),
    ),
    switchedRows: rowsSwitched(pressed.holders, control),
    outside,
    goesTo: isAtTop || location.href === facts.address ? undefined : location.href,
    shown,
    hidden,
    // A styled checkbox is itself hidden, and so is no part.
    hasChanged: whole(was) !== whole(now) || checked !== pressed.checked,
    hasStirred: hasActed || traces !== readTraces(control),
    hasScrolled: hasScrolled || (isAtTop && !isWired(control)),
    start: digest(whole(was)),
    result: digest(styled.join().replaceAll(location.origin, '')),
  };
}

const valueOf = (element: Element): string | undefined =>
  matches(element, 'input:not([type=password]), textarea')
    ? (element as HTMLInputElement).value
    : undefined;

const isWired = (link: Element): boolean =>
  link.getAttributeNames().some((name) => /^(?:role|onclick|data-.*toggle)$/.test(name));

/** A search box may hand its text on to a field that takes the focus. */
function echoOf(field: HTMLInputElement, altered: Element[]) {
  const all = [...document.querySelectorAll<HTMLInputElement>('input, textarea')];
  const twin = all.find(
    (each) =>
      each !== field &&
      altered.includes(each) &&
      each.form === field.form &&
      (field.value === pressed!.value
        ? typed && each.value.endsWith(typed) && each !== document.activeElement
        : each.form && each.value === field.value),
  );
  if (!twin) return undefined;
  const name = twin.ariaLabel ?? twin.labels?.[0]?.innerText ?? (twin.placeholder || twin.name);
  return { name, selector: `:nth-match(:is(input, textarea), ${all.indexOf(twin) + 1})` };
}

function wordsOnlyIn(these: Map<Element, Part>, others: Map<Element, Part>): string[] {
  const left = Map.groupBy(others.values(), ({ words }) => words);
  const own = [...these.values()].filter(({ words }) => words && !left.get(words)?.pop());
  return own.slice(0, MAX_PHRASES).map(({ words }) => words);
}

/** All that can be seen. A control lights up and ripples whether it works or not. */
function readParts(control: Element, values?: Map<Element, string>): Map<Element, Part> {
  const parts = new Map<Element, Part>();
  const visit = (element: Element, isInControl: boolean, isCut: boolean): void => {
    if (parts.size >= MAX_ELEMENTS || matches(element, ASIDE)) return;
    const style = getComputedStyle(element);
    if (style.display === 'none' || style.opacity === '0') return;
    const { x, y, width, height, right } = element.getBoundingClientRect();
    // A collapsed box cuts all that is in it but for what is fixed. The body's overflow is the window's.
    const clips = style.overflow !== 'visible' && element !== document.body;
    isCut = (isCut && style.position !== 'fixed') || (clips && Math.min(width, height) <= 1);
    isInControl ||= element === control;
    const isAside = right <= 0 || x >= document.documentElement.scrollWidth;
    if (!isCut && !isAside && element.checkVisibility({ visibilityProperty: true })) {
      const texts = [...element.childNodes].map((each) => (each instanceof Text ? each.data : ''));
      const words = element.localName === 'textarea' ? '' : texts.join('').replace(/\s+/g, ' ');
      const { value, checked, type, src } = element as HTMLInputElement;
      const drawing = matches(element, 'svg') && element.innerHTML;
      const content = [values?.get(element) ?? value, checked, type, src, drawing];
      const paint = [style.color, style.backgroundColor, style.textDecorationLine, style.transform];
      const state = [element.ariaPressed, element.ariaChecked];
      const part = isInControl
        ? { look: [content, state].join(), place: '' }
        : { look: [content, paint, width, height].join(), place: `${x} ${y}` };
      const isTelling = words.trim() || matches(element, 'svg, img, input');
      if (!isInControl || isTelling || element === control)
        parts.set(element, { words: words.trim(), ...part });
    }
    if (element.localName === 'svg' && !element.textContent.trim()) return;
    for (const child of [...builtIn(element, 'children'), ...(element.shadowRoot?.children ?? [])])
      visit(child, isInControl, isCut);
  };
  if (document.body) visit(document.body, false, false);
  return parts;
}

/** What shows that some code has run, though nothing in the elements' looks does. */
function readTraces(control: Element): string {
  const focused = document.activeElement;
  const isElsewhere = focused && !focused.contains(control) && !control.contains(focused);
  // Only a focus that the click moves on counts, and the button's going down takes away any other.
  const hasMovedFocus = !!pressed && isElsewhere;
  const canvases = [...document.querySelectorAll('canvas')].slice(0, MAX_CANVASES);
  const media = [...document.querySelectorAll<HTMLMediaElement>('audio, video')];
  const reads = [
    () => [control.className, document.documentElement.className, document.title, document.cookie],
    () => [JSON.stringify(localStorage), JSON.stringify(sessionStorage)],
    () => canvases.map((canvas) => digest(canvas.toDataURL())),
    () => media.map(({ paused, muted, volume }) => [paused, muted, volume]),
    () => [!!hasMovedFocus, !!document.fullscreenElement],
  ];
  return JSON.stringify(
    reads.map((read) => {
      try {
        return read();
      } catch {
        return null;
      }
    }),
  );
}
