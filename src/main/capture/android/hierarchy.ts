// Reads what `uiautomator dump` writes.
import { Parser } from 'htmlparser2';
import type { Element, Elements } from '../phone/elements.ts';

/** By the end of a class's name. Custom views report the nearest of Android's own. */
const ROLES: Array<[RegExp, string]> = [
  [/(?:EditText|AutoCompleteTextView)$/, 'textbox'],
  [/Switch(?:Compat)?$|ToggleButton$/, 'switch'],
  [/RadioButton$/, 'radio'],
  [/CheckBox$/, 'checkbox'],
  [/Button$/, 'button'],
  [/Spinner$/, 'combobox'],
  [/SeekBar$/, 'slider'],
  [/ProgressBar$/, 'progressbar'],
];
/** These say that they scroll only while their content is too long. */
const LIST = /(?:Scroll|List|Grid|Recycler)View$/;

/** Nothing unless the dump is whole: the tool fails with exit code 0, and a cable can be pulled. */
export function parseHierarchy(output: string): Elements | undefined {
  const xml = /<hierarchy[^]*<\/hierarchy>/.exec(output)?.[0];
  const windows: Element[] = [];
  const open: Element[] = [];
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (name !== 'node') return;
        const element = elementOf(attributes);
        (open.at(-1)?.children ?? windows).push(element);
        open.push(element);
      },
      onclosetag: (name) => void (name === 'node' && open.pop()),
    },
    { xmlMode: true },
  );
  parser.end(xml ?? '');
  const [first] = windows;
  return first && { window: { kind: 'Window', box: first.box, children: windows } };
}

function elementOf(attributes: Record<string, string | undefined>): Element {
  const is = (name: string) => attributes[name] === 'true';
  const [x = 0, y = 0, right = 0, bottom = 0] =
    attributes.bounds?.match(/-?\d+/g)?.map(Number) ?? [];
  const kind = /\w*$/.exec(attributes.class ?? '')![0] || 'View';
  const scrolls = is('scrollable') || LIST.test(kind);
  const byUse = is('checkable') ? 'checkbox' : is('clickable') && !scrolls ? 'button' : undefined;
  const role = is('password')
    ? 'textbox'
    : (ROLES.find(([name]) => name.test(kind))?.[1] ??
      byUse ??
      (kind.endsWith('ImageView') ? 'img' : undefined));
  const { hint } = attributes;
  const words = (!is('password') && attributes.text) || undefined;
  return {
    kind,
    role,
    box: { x, y, w: Math.max(0, right - x), h: Math.max(0, bottom - y) },
    id: attributes['resource-id']?.replace(/^.*:id\//, '') || undefined,
    label: attributes['content-desc'] || undefined,
    // An empty field gives its hint as its text.
    ...(role === 'textbox'
      ? { value: words === hint ? undefined : words, placeholder: hint }
      : { text: words }),
    isPassword: is('password'),
    checked: is('checkable') ? is('checked') : undefined,
    disabled: attributes.enabled === 'false' || undefined,
    scrolls: scrolls || undefined,
    children: [],
  };
}
