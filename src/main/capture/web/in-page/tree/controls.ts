import type { ControlFacts } from '../../../../../shared/controls.ts';
import { routeOfLink } from '../../../../../shared/links.ts';
import { CLICKED_ROLE, type TreeNode } from '../../../../../shared/tree.ts';
import { builtIn, fieldsOf, matches } from '../built-in.ts';
import { handlersOf, placesDrawnFor, takesClicks } from '../origins/handlers.ts';
import { ownersOf } from '../origins/react.ts';
import { digest } from './digest.ts';
import { selectorsIn } from './pointers.ts';
import { sharedIdOf } from './shared-id.ts';

const MAX_CONTROLS = 600;
const MAX_NAMES = 24;
const MAX_OPTIONS = 4;
/** What these open is the browser's own. */
const NATIVE = 'label, input:is([type=file], [type=color]), iframe';
const FIELD =
  ':is(textarea, input:not([type]), [type=text], [type=search], [type=number], [type=password], [type=email], [type=tel], [type=url]):read-write:not([role=combobox])';
/** What JavaScript and Python print for a value that is not there, as a whole step or parameter. A template prints nothing, even for a name. */
const MISSING_VALUE = /(?<=[/=])(?:undefined|NaN|None)(?=$|[/&?])|[?&]=(?=[^&])/;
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
  const unmarked = new Set<number>();
  const isUnseen = (input: Element) => (nodes[indexes.get(input) ?? -1]?.box.w ?? 0) <= 2;
  for (const [element, node] of indexes) {
    if (found.length >= MAX_CONTROLS || element.ownerDocument !== document) continue;
    const { role = '', parent } = nodes[node]!;
    const looksClickable = isPointed(node) && parent >= 0 && !isPointed(parent);
    const isMarked =
      CLICKED_ROLE.test(role) ||
      matches(element, FIELD) ||
      element.hasAttribute('onclick') ||
      looksClickable;
    // A styled checkbox is hidden, and its label takes the click.
    const input = element instanceof HTMLLabelElement ? element.control : null;
    if (input?.matches('[type=checkbox], [type=radio]') && sharedIdOf(element)) {
      found.push({ node, ...factsOf(element) });
    } else if (input?.matches('[type=checkbox]:enabled, [type=radio]:enabled:not(:checked)')) {
      if (isUnseen(input)) found.push({ node, ...factsOf(input) });
    } else if (element instanceof HTMLLabelElement && isOrphan(element, isUnseen)) {
      found.push({ node, ...factsOf(element), target: { id: element.htmlFor, isMissing: true } });
    } else if ((isMarked || takesClicks(element)) && !matches(element, NATIVE)) {
      if (!isMarked) unmarked.add(node);
      found.push({ node, ...factsOf(element) });
    }
  }
  // A click on a wrapper would land on whichever control the layout has put in its middle.
  const isWrapper = (node: number) => {
    const { x, y, w, h } = nodes[node]!.box;
    return found.some(({ node: other }) => {
      const { box } = nodes[other]!;
      const [left, top] = [x + w / 2 - box.x, y + h / 2 - box.y];
      return other > node && left >= 0 && left <= box.w && top >= 0 && top <= box.h;
    });
  };
  return found.filter(({ node }) => !unmarked.has(node) || !isWrapper(node));
}
type Test = (node: number) => boolean;

/** Whether a label names no field, and leaves the hidden box beside it with nothing to be clicked by. */
function isOrphan(
  { control, htmlFor, parentElement }: HTMLLabelElement,
  isUnseen: (box: Element) => boolean,
): boolean {
  if (control || !htmlFor || document.getElementById(htmlFor)) return false;
  const box = parentElement?.querySelector<HTMLInputElement>(
    ':is([type=checkbox], [type=radio]):enabled:not([aria-hidden=true])',
  );
  return box?.labels?.length === 0 && isUnseen(box);
}

function factsOf(element: Element): Omit<ControlFacts, 'node'> {
  const root = element.getRootNode() as Document;
  const attributes = [...builtIn(element, 'attributes')].filter(({ name }) => !LOOKS.test(name));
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
  const names = [builtIn(element, 'id'), id, ...formNames, ...words, ...element.classList];
  const opens =
    matches(element, OPENER) ||
    wiring.some(({ name }) => /toggle|target/.test(name)) ||
    [target, ...selectorsIn(element).map((each) => root.querySelector(each))].some(
      (each) => each?.checkVisibility() === false,
    );
  const isScripted = /^(?:#!?$|javascript:)/.test(written) || matches(element, '[role=button]');
  const leads = link && !opens && !isScripted && !element.hasAttribute('onclick');
  const isOwnPage = link?.origin === location.origin && !/^#(?!!?\/)/.test(written);
  // A click on a form's button runs the form's handler too.
  const code = [...(sent ? handlersOf(sent) : []), ...handlersOf(element)]
    .map((handler) => `${handler.name} ${String(handler)}`)
    .join();
  // The outermost component is the app's own, and comes last.
  const calls = [...new Set(code.match(/(?<![\w$])[a-z][\w$]{2,39}(?![\w$])/g))].slice(-MAX_NAMES);
  const junk = leads && isOwnPage && MISSING_VALUE.exec(link.pathname + link.search)?.[0];
  const drawnFor = placesDrawnFor(element);
  const owners = ownersOf(element);
  const sharedId = sharedIdOf(element);
  const parts = [
    code,
    ...attributes.map(({ name, value }) => `${name}=${value}`),
    // It is wired differently once what it names has come or gone, be it an element or a script.
    ...[id, ...words].map((name) => !!name && (!!root.getElementById(name) || name in window)),
    ...['action', 'method', 'enctype'].map((name) => sent?.getAttribute(name)),
    ...fieldsOf(sent).map((field) => field.getAttribute('name')),
  ];
  return {
    digest: digest(parts.join().replace(GENERATED, '')),
    names: [...new Set(names)].flatMap((name) => name || []).slice(0, MAX_NAMES),
    ...(calls.length > 0 && { calls }),
    ...(drawnFor.length > 0 && { drawnFor }),
    ...(owners.length > 0 && { owners }),
    ...(element instanceof HTMLSelectElement && { options: optionsOf(element) }),
    ...(sent && {
      submits: digest(
        `${sent.getAttribute('method')?.toLowerCase()} ${sent.getAttribute('action') ?? ''}`,
      ),
    }),
    ...(opens && { opens }),
    ...(matches(element, FIELD) && { isField: true }),
    ...(leads && { isLink: true }),
    ...(leads && isOwnPage && { route: routeOfLink(link) }),
    ...(leads && isOwnPage && /^#[\w-]+$/.test(link.hash) && { fragment: link.hash }),
    ...(junk && { junk }),
    ...(sharedId && { sharedId }),
    ...(id && { target: { id, isMissing: !target } }),
  };
}

/** The last one too, since that is where an edit adds one. */
function optionsOf({ options }: HTMLSelectElement): string[] {
  const labels = [...options]
    .filter((option) => !option.selected && !option.hidden && option.matches(':enabled'))
    .flatMap(({ label }) => label || []);
  return labels.filter((_, at) => at < MAX_OPTIONS - 1 || at === labels.length - 1);
}
