// A loop that writes one id gives it to every row, and whatever names it reaches only the first.
import { POINTERS } from './pointers.ts';

/** The id by which a control means its own row's element, and gets another row's. */
export function sharedIdOf(control: Element): string | undefined {
  const root = control.getRootNode() as Document;
  const ids = ['for', ...POINTERS].flatMap((name) => {
    const value = control.getAttribute(name);
    return value && (name !== 'href' || value.startsWith('#')) ? value.replace(/^#/, '') : [];
  });
  return ids.find((id) => {
    const first = root.getElementById(id);
    if (!first) return false;
    const selector = `#${CSS.escape(id)}`;
    let row = control.parentElement;
    while (row && !row.querySelector(selector)) row = row.parentElement;
    if (!row || row.contains(first)) return false;
    // A page may have one switch twice, for a phone and for a wide screen.
    let outer = row;
    while (outer.parentElement && !outer.parentElement.contains(first)) outer = outer.parentElement;
    const other = [...(outer.parentElement?.children ?? [])].find((each) => each.contains(first));
    if (other?.localName !== outer.localName || !other.checkVisibility()) return false;
    // One copy of a dialog serves as well as another, but one checkbox does not.
    return control.matches('label') || !first.isEqualNode(row.querySelector(selector));
  });
}
