// The handlers that a framework has given an element, and for whom it was drawn.
import type { CodePlace } from '../../../../../shared/origins.ts';
import { fibersOf, type Marked, type Props, vueNodesOf } from './marks.ts';

const MAX_OUTER = 4;

/** One that fills the window is a backdrop or the page's wrapper, and no row or card. */
export function takesClicks(element: Marked): boolean {
  const { onclick, __vnode } = element;
  // React sets an empty `onclick`, both where it has a handler and on its roots.
  const isSet =
    !!onclick && (!/\{\s*\}$/.test(onclick.toString()) || handlersOf(element).length > 0);
  if (!isSet && !(__vnode?.props?.onClick ?? svelteEventsOf(element).click)) return false;
  const { width, height } = element.getBoundingClientRect();
  return width * height < (innerWidth * innerHeight) / 2;
}

function svelteEventsOf(element: Marked): Props {
  const key = Object.getOwnPropertySymbols(element).find((each) => each.description === 'events');
  return (key && (Reflect.get(element, key) as Props | undefined)) ?? { click: element.__click };
}

/** Its own, and those of the components that draw nothing round it, such as a `Button`. */
export function handlersOf(element: Marked) {
  const props = [
    ...vueNodesOf(element).map((each) => each.props),
    ...fibersOf(element).map((each) => each.memoizedProps),
  ];
  // The click's come last, so that a tooltip's do not crowd them out.
  return props
    .flatMap((each) => Object.entries(each ?? {}))
    .sort(([a], [b]) => Number(a === 'onClick') - Number(b === 'onClick'))
    .flatMap(([name, value]) => (/^on[A-Z]/.test(name) ? value : []))
    .concat(Object.values(svelteEventsOf(element)).flat())
    .filter((value) => typeof value === 'function');
}

/** A package's component tells of its own file, and not of the one that uses it. */
export function placesDrawnFor({
  __vueParentComponent: holder,
  __svelte_meta: meta,
}: Marked): CodePlace[] {
  const all: Array<Partial<CodePlace>> = [];
  for (let up = holder; up; up = up.parent ?? undefined)
    all.push({ file: up.vnode.ctx?.type.__file });
  for (let up = meta?.parent; up; up = up.parent) if (up.type === 'component') all.push(up);
  return all
    .flatMap(({ file, line }) => (file && !file.includes('node_modules') ? { file, line } : []))
    .filter(({ file }, at, own) => file !== own[at - 1]?.file)
    .slice(0, MAX_OUTER);
}
