// How files and views are named in a sentence.
import path from 'node:path';
import { DESKTOP, type Size } from '../../shared/check.ts';
import { plain, quote } from '../../shared/text.ts';
import { isSite, routeOf, shownRouteOf, type View } from './view.ts';

const NAMED = 3;

/** The first few of some names, and a count of the rest. */
export function listSome(names: string[], most = NAMED): string {
  const shown = names.slice(0, most);
  if (names.length > most) shown.push(`${names.length - most} more`);
  return new Intl.ListFormat('en-GB').format(shown);
}

export const nameFiles = (files: string[]): string =>
  listSome(files.map((file) => plain(path.basename(file), 60)));

/** How a view differs from its app's usual one, as in "at 390 px on /cart". Empty for that one. */
export function whereIs(view: View, usual: Size = DESKTOP): string {
  if (!isSite(view.target)) return whereOnPhone(view);
  const isHome = routeOf(view) === routeOf({ target: view.target });
  const [size, ...rest] = describeSettings(view, usual);
  return [size, !isHome && `on ${plain(shownRouteOf(view), 200)}`, ...rest]
    .filter(Boolean)
    .join(' ');
}

/** A view as a noun, as in "/cart at 390 px". */
export function nameView(view: View, usual: Size = DESKTOP): string {
  if (!isSite(view.target)) return `the screen ${whereOnPhone(view)}`.trim();
  return [plain(shownRouteOf(view), 200), ...describeSettings(view, usual)]
    .filter(Boolean)
    .join(' ');
}

/** Puts where it was seen before a reason, unless that is the usual view. */
export function locate(reason: string, view: View, usual?: Size): string {
  const where = whereIs(view, usual);
  return where ? `${where[0]!.toUpperCase()}${where.slice(1)}: ${reason}` : reason;
}

const whereOnPhone = (view: View): string =>
  [
    view.route && `at ${plain(shownRouteOf(view), 200)}`,
    view.scheme === 'light' && 'in light mode',
    ...describeSettings(view, DESKTOP),
  ]
    .filter(Boolean)
    .join(' ');

/** The size, scheme and steps of a view in words, each `false` where it is the usual one. */
function describeSettings({ viewport = DESKTOP, scheme, login, steps = [] }: View, usual: Size) {
  const size = viewport.width === usual.width ? `${viewport.width}x${viewport.height}` : undefined;
  const isUsual = size && viewport.height === usual.height;
  return [
    !isUsual && `at ${size ?? viewport.width} px`,
    scheme === 'dark' && 'in dark mode',
    login === false && 'signed out',
    steps.length > 0 && `after ${listSome(steps.map((step) => quote(step, 60)))}`,
  ];
}
