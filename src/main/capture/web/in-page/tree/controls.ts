import type { ControlFacts } from '../../../../../shared/controls.ts';
import type { TreeNode } from '../../../../../shared/tree.ts';
import { digest } from './digest.ts';

const MAX_CONTROLS = 600;
const MAX_NAMES = 24;
const CLICKED = /^(?:button|link|tab|menuitem\w*|combobox|switch|checkbox|radio)$/;
/** What these open is the browser's own. */
const NATIVE = 'select, label, input:is([type=file], [type=color]), iframe';
const FIELD =
  ':is(textarea, input:not([type]), [type=text], [type=search], [type=number]):read-write:not([role=combobox])';
const OPENER =
  'summary, [role=tab], [aria-haspopup], [aria-expanded], [aria-controls], [popovertarget], [commandfor]';
/** The browser itself follows these, so they do nothing if their id is missing. */
const NATIVE_POINTERS = ['popovertarget', 'commandfor', 'form'];
const LOOKS = /^(?:class|style|title|tabindex|aria-label|placeholder|value)$/;
/** Counters and React's generated ids move with any edit. */
const GENERATED = /[_:«][rR][\w-]*[_:»]|\d+/g;

/** How each drawn control of the page itself is wired. */
export function readControls(indexes: Map<Element, number>, nodes: TreeNode[], isPointed: Test) {
  const found: ControlFacts[] = [];
  for (const [element, node] of indexes) {
    if (found.length >= MAX_CONTROLS || element.ownerDocument !== document) continue;
    const { role = '', parent } = nodes[node]!;
    const looksClickable = isPointed(node) && parent >= 0 && !isPointed(parent);
    const isControl =
      CLICKED.test(role) ||
      element.matches(FIELD) ||
      element.hasAttribute('onclick') ||
      looksClickable;
    if (isControl && !element.matches(NATIVE)) found.push({ node, ...factsOf(element) });
  }
  return found;
}
type Test = (node: number) => boolean;

function factsOf(element: Element): Omit<ControlFacts, 'node'> {
  const root = element.getRootNode() as Document;
  const attributes = [...element.attributes].filter(({ name }) => !LOOKS.test(name));
  const link = element instanceof HTMLAnchorElement && element.href ? element : undefined;
  const written = link?.getAttribute('href')?.trim() ?? '';
  const anchor = /^#(?!top$)([\w-]+)$/.exec(written)?.[1];
  const id = anchor ?? NATIVE_POINTERS.map((name) => element.getAttribute(name)).find(Boolean);
  const byId = (name: string) => root.getElementById(name) ?? document.getElementsByName(name)[0];
  const target = id ? byId(id) : undefined;

  const { form, type } = element as HTMLButtonElement;
  const sent = type === 'submit' ? form : null;
  const wiring = attributes.filter(({ name }) => /^(?:on|data-|aria-controls$)/.test(name));
  const words = wiring.flatMap(({ name, value }) => [
    name,
    ...(value.slice(0, 200).match(/(?<![\w-])[a-z_][\w-]{0,23}(?![\w-])/gi) ?? []),
  ]);
  const formNames = [sent?.getAttribute('id'), sent?.getAttribute('name')];
  const names = [element.id, id, ...formNames, ...words, ...element.classList];
  const opens =
    element.matches(OPENER) ||
    wiring.some(({ name }) => /toggle|target/.test(name)) ||
    target?.checkVisibility() === false;
  const isScripted = /^(?:#!?$|javascript:)/.test(written) || element.matches('[role=button]');
  const leads = link && !opens && !isScripted && !element.hasAttribute('onclick');
  const isOwnPage = link?.origin === location.origin && !/^#(?!!?\/)/.test(written);
  const parts = [
    ...attributes.map(({ name, value }) => `${name}=${value}`),
    // It is wired differently once what it names has come or gone.
    ...[id, ...words].map((name) => !!name && !!root.getElementById(name)),
    ...['action', 'method'].map((name) => sent?.getAttribute(name)),
    ...[...(sent?.elements ?? [])].map((field) => field.getAttribute('name')),
  ];
  return {
    digest: digest(parts.join().replace(GENERATED, '')),
    names: [...new Set(names)].flatMap((name) => name || []).slice(0, MAX_NAMES),
    ...(opens && { opens }),
    ...(element.matches(FIELD) && { isField: true }),
    ...(leads && { isLink: true }),
    ...(leads && isOwnPage && { route: link.pathname + link.hash.replace(/\?.*/, '') }),
    ...(id && { target: { id, isMissing: !target } }),
  };
}
