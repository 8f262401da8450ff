// The reducer's rules for what the edits touched and no view showed.
import { isSameApp, shownRouteOf, isSite } from '../views/view.ts';
import type { EventOf } from './events.ts';
import { unseenOf } from './queries.ts';
import type { SessionState, UnseenPart } from './state.ts';

/**
 * A file stays unseen until a view shows it. Where a check cannot tell any more, as after a login,
 * its visible change counts. A page stays until it is judged.
 */
export function unseenAfter(state: SessionState, check: EventOf<'check'>): UnseenPart[] {
  const { views, covers, account: { shown = [], unseen = [], reason, isSettled } = {} } = check;
  const [{ view: lead, verdict }] = views;
  const routes = views.flatMap(({ view }) => (isSite(view.target) ? shownRouteOf(view) : []));
  const isSame = (one: Pick<UnseenPart, 'path' | 'route'>, other: UnseenPart) =>
    one.path === other.path && one.route === other.route;
  const isOver = ({ path, route }: UnseenPart) =>
    path ? shown.includes(path) || verdict === 'PASS' : routes.includes(route!);
  // An edit that was made meanwhile gets a check of its own.
  const isStale = (path?: string) =>
    state.edits.some((edit) => edit.path === path && edit.number > covers);

  const old = unseenOf(state, lead);
  const fresh = unseen
    .filter(({ path }) => !isStale(path))
    .map((part) => ({
      raised: false,
      ...old.find((each) => isSame(part, each)),
      ...part,
      target: lead.target,
    }));
  const left = old.filter((part) => !isOver(part) && !fresh.some((each) => isSame(each, part)));
  return [
    ...state.unseen.filter((part) => !isSameApp(part, lead)),
    ...[...left, ...fresh].map((part) => ({
      ...part,
      reason: reason ?? part.reason,
      raised: part.raised || !!isSettled,
    })),
  ];
}

/** The files that the agent has yet to be asked to show. A check that fails has its own say. */
export const filesToShow = ({ unseen }: SessionState): UnseenPart[] =>
  unseen.filter(({ path, raised }) => path && !raised);
