import type { CheckedView } from './check.ts';
import type { CheckEntry, Entry } from './history.ts';
import { forUser } from './user-wording.ts';
import { isFault } from './verdicts.ts';

/** Such as `/cart at 390 px, dark, after click Menu`. Empty for a phone's screen. */
export function nameView({ route, viewport, scheme, login, steps }: CheckedView): string {
  return [
    [route, viewport && `${viewport.width} px`].filter(Boolean).join(' at '),
    scheme === 'dark' && 'dark',
    login === false && 'signed out',
    steps.length > 0 && `after ${steps.join(', ')}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** A check's views. One that was recorded before checks had several has its one, by its target. */
export function viewsOf({ check, before_size, after_size }: CheckEntry): CheckedView[] {
  const { views, target, verdict, reason, changes, before_png, after_png } = check;
  if (views?.length) return views;
  if (!after_png || !after_size) return [];
  const url = target?.platform === 'web' ? URL.parse(target.device_id) : null;
  const route = url && url.pathname + url.search + url.hash;
  const where = { route, url: url?.href ?? null, viewport: null, scheme: null, steps: [] };
  const pictures = { before_png, after_png, before_size, after_size };
  return [{ key: target?.device_id ?? '', ...where, verdict, reason, changes, ...pictures }];
}

/** One view from the start of a turn to its end. */
export interface NetView {
  /** The view as it ended, with the before that it began with. */
  view: CheckedView;
  /** The checks that have its before and its after. */
  first: CheckEntry;
  last: CheckEntry;
}

/** As `nameView`, but a phone's screen goes by its device. */
export const nameNetView = ({ view, last }: NetView): string =>
  nameView(view) || (last.check.target?.name ?? 'The screen');

/** The views that these entries, given oldest first, left different from how they found them. */
export function netViews(entries: Entry[]): NetView[] {
  const looks = entries.flatMap((entry) =>
    entry.kind === 'check' && entry.source !== 'compare'
      ? viewsOf(entry).map((view) => ({ entry, view }))
      : [],
  );
  return [...Map.groupBy(looks, ({ view }) => view.key).values()].flatMap((all) => {
    const [first, last] = [all[0]!, all.at(-1)!];
    const { before_png, before_size } = first.view;
    const passes = all.filter(({ view }) => view.verdict === 'PASS');
    // A failure leaves the baseline where it was, so only a pass makes a lasting difference.
    if (last.view.verdict === 'NO_CHANGE' && passes.length === 0) return [];
    if (before_png === last.view.after_png) return [];
    const decisive = last.view.verdict === 'NO_CHANGE' ? passes.at(-1)! : last;
    const told = isFault(last.view.verdict) || passes.length === 0 ? [last] : passes;
    const view = {
      ...last.view,
      before_png,
      before_size,
      verdict: decisive.view.verdict,
      reason: [...new Set(told.map((look) => forUser(look.view)))].join(' '),
      finding: undefined,
      changes: decisive.view.changes,
    };
    return { view, first: first.entry, last: last.entry };
  });
}
