// Finds what a step names, as a person would: by what it says.
import type { Frame, Locator, Page } from 'playwright-core';
import { plain, quote } from '../../../shared/text.ts';

const CLICKABLE = [
  'button',
  'link',
  'tab',
  'menuitem',
  'menuitemcheckbox',
  'menuitemradio',
  'option',
  'checkbox',
  'radio',
  'switch',
  'combobox',
  'treeitem',
] as const;
const FILLABLE = ['textbox', 'searchbox', 'combobox', 'spinbutton', 'slider'] as const;
const FIELD = 'input, textarea, select, [contenteditable]';
const MAX_MATCHES = 12;
const MAX_OFFERS = 25;
const MAX_FRAMES = 10;

/** `click` needs what it acts on to be uncovered, `fill` needs a field, and `see` takes anything. */
export type Purpose = 'click' | 'fill' | 'see';
/** What each step needs its element for. */
export const PURPOSES = {
  click: 'click',
  hover: 'click',
  fill: 'fill',
  scroll: 'see',
  wait: 'see',
} as const;

/** The element that `name` stands for, or why one that matches cannot be used. */
export async function findElement(
  page: Page,
  name: string,
  purpose: Purpose,
): Promise<{ found?: Locator; obstacle?: string }> {
  let obstacle: string | undefined;
  for (const exact of name.startsWith('css=') ? [true] : [true, false]) {
    for (const way of framesOf(page).flatMap((frame) => waysTo(frame, name, purpose, exact))) {
      const matches = (await way.filter({ visible: true }).all()).slice(0, MAX_MATCHES);
      // Part of a name must not choose between "Delete draft" and "Delete account".
      if (!exact && purpose !== 'see' && (await namesOf(way)).length > 1) {
        return { obstacle: `More than one thing has ${quote(name)} in its name.` };
      }
      for (const match of matches) {
        const why = purpose === 'see' ? undefined : await match.evaluate(obstacleTo, purpose);
        if (!why) return { found: match };
        obstacle ??= `${quote(name)} is ${why}.`;
      }
    }
    if (obstacle) break;
  }
  return { obstacle };
}

/** A sentence that lists what a step could have named. */
export async function listChoices(page: Page, purpose: Purpose): Promise<string> {
  const roles = purpose === 'fill' ? FILLABLE : CLICKABLE;
  const lists = framesOf(page).map((frame) =>
    namesOf(byRole(frame, roles).or(frame.locator(purpose === 'fill' ? FIELD : 'summary'))),
  );
  return describeChoices([...new Set((await Promise.all(lists)).flat())], purpose);
}

export function describeChoices(names: string[], purpose: Purpose): string {
  const verb = purpose === 'fill' ? 'filled' : 'clicked';
  if (names.length === 0) return `Nothing with a name can be ${verb}.`;
  const more = names.length > MAX_OFFERS ? `, and ${names.length - MAX_OFFERS} more` : '';
  const listed = names.slice(0, MAX_OFFERS).map((name) => quote(name, 40));
  return `These can be ${verb}: ${listed.join(', ')}${more}.`;
}

/** An iframe that has not loaded has no document to ask. */
const framesOf = (page: Page): Frame[] =>
  page
    .frames()
    .filter((frame) => frame.url() !== '')
    .slice(0, MAX_FRAMES);

const byRole = (frame: Frame, roles: typeof CLICKABLE | typeof FILLABLE, name?: RegExp | string) =>
  roles.map((role) => frame.getByRole(role, { name })).reduce((a, b) => a.or(b));

/** Best first: a button called "Save" outranks a heading that says so. */
function waysTo(frame: Frame, name: string, purpose: Purpose, exact: boolean): Locator[] {
  if (name.startsWith('css=')) return [frame.locator(name)];
  const words = name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s+');
  // An icon font puts a private character in a name, and a label may end in a colon or a star.
  const text = exact
    ? new RegExp(`^[\\s\\ue000-\\uf8ff]*${words}[\\s\\ue000-\\uf8ff:*]*$`, 'i')
    : name;
  const labelled = frame.getByLabel(text).or(frame.getByPlaceholder(text));
  if (purpose === 'fill')
    return [labelled.and(frame.locator(FIELD)), byRole(frame, FILLABLE, text)];
  const described = labelled.or(frame.getByTitle(text)).or(frame.getByAltText(text));
  return [byRole(frame, CLICKABLE, text), frame.getByText(text), described];
}

/** The different names of what can be seen, those in an open dialog or menu first. */
async function namesOf(locator: Locator): Promise<string[]> {
  const names = await locator.filter({ visible: true }).evaluateAll((elements) => {
    const inFront = (element: Element) =>
      Number(element.closest('dialog, [role=dialog], [role=menu], [role=listbox]') !== null);
    return (elements as HTMLInputElement[])
      .sort((a, b) => inFront(b) - inFront(a))
      .map((element) => {
        const isButton = element.matches('input:is([type=submit], [type=button], [type=reset])');
        const isField = element.matches('select, textarea, [contenteditable]');
        const label = element.ariaLabel ?? element.labels?.[0]?.innerText ?? '';
        const content = isButton ? element.value : isField ? '' : element.innerText;
        const picture = element.querySelector('img')?.alt;
        return label || content?.trim() || element.placeholder || element.title || picture || '';
      });
  });
  return [...new Set(names.map((name) => plain(name)).filter(Boolean))];
}

/** Runs in the page. It scrolls the element into sight, which a hit test needs. */
function obstacleTo(element: Element, purpose: Purpose): string | undefined {
  if (element.closest(':disabled, [aria-disabled=true]')) return 'disabled';
  if (purpose === 'fill') return element.matches('[readonly]') ? 'read-only' : undefined;
  const isOnTop = () => {
    const rects = [...element.getClientRects()];
    const { x, y, width, height } = rects.find((it) => it.width > 0) ?? new DOMRect();
    const root = element.getRootNode() as Document | ShadowRoot;
    const hit = root.elementFromPoint(x + width / 2, y + height / 2);
    // A label's text may let clicks through to its button, and a styled checkbox lies under its label.
    const control = element.closest('a, button, label, summary, [role]:not([role=dialog])');
    if (!hit) return false;
    return element.contains(hit) || hit === control || hit.closest('label')?.control === element;
  };
  if (isOnTop()) return undefined;
  element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  return isOnTop() ? undefined : 'covered by something else, or out of sight';
}
