// The reducer's rules for apps and their baselines.
import { isFault } from '../../shared/verdicts.ts';
import type { Baseline } from '../before/baseline.ts';
import { appKeyOf, isSameApp, keyOf, routeOf, type View } from '../views/view.ts';
import type { EventOf } from './events.ts';
import { appAt, editsOf, failureOf, isSpent, uncheckedEdits, watchOf } from './queries.ts';
import { type App, NEW_SESSION, type SessionState, type WatchedView } from './state.ts';

/** More views than a round of checks names. The oldest can be drawn again from the recording. */
const MAX_SNAPSHOTS = 48;
/** A baseline is never pruned, so a person's session holds only those of the latest projects. */
const MAX_OTHER_APPS = 7;

/** Makes `app` the one app of a project. */
export function assignApp(state: SessionState, event: EventOf<'serve'>): SessionState {
  const { app: address, root, viewport, named } = event;
  const without = (app: App) => ({ ...app, roots: app.roots.filter((each) => each !== root) });
  const known = without(appAt(state, address) ?? { ...address, roots: [], used: false });
  const others = state.apps.filter((app) => !isSameApp(app, address)).map(without);
  return {
    ...state,
    apps: [{ ...known, ...address, viewport, roots: [...known.roots, root] }, ...others],
    named: named ? { ...address, root } : state.named,
  };
}

/** An app keeps its baseline and its failures when its server takes another port. */
export function moveApp(state: SessionState, { from, to }: EventOf<'move'>): SessionState {
  const [was, now] = [appKeyOf(from), appKeyOf(to)];
  const moves = ({ target }: { target: string }) => appKeyOf(target) === was;
  const view = (old: View): View =>
    moves(old) ? { ...old, target: to, route: routeOf(old) } : old;

  const baseline = (old?: Baseline): Baseline | undefined =>
    old && {
      ...old,

      snapshots: Object.fromEntries(
        Object.entries(old.snapshots).map(([key, each]) => [key.replace(was, now), each]),
      ),
    };
  return {
    ...state,
    apps: state.apps.map((app) =>
      moves(app)
        ? {
            ...app,
            target: to,
            baseline: baseline(app.baseline),
            atTurnStart: baseline(app.atTurnStart),
          }
        : app,
    ),
    watched: state.watched.map((each) =>
      moves(each.view) ? { ...each, view: view(each.view), earlier: baseline(each.earlier) } : each,
    ),
    failures: state.failures.map((failure) => ({ ...failure, view: view(failure.view) })),
    unseen: state.unseen.map((part) => (moves(part) ? { ...part, target: to } : part)),
    named: state.named && moves(state.named) ? undefined : state.named,
  };
}

/** Forgets all of one project and its app. A person may be in the middle of an edit in another. */
export function startOver(state: SessionState, event: EventOf<'reset'>): SessionState {
  const apps = state.apps
    .filter((app) => app.baseline && !app.roots.includes(event.root) && !isSameApp(app, event))
    .slice(0, MAX_OTHER_APPS);
  const isKept = ({ view }: { view: View }) => apps.some((app) => isSameApp(app, view));
  const { named, routes, watched, failures, edit_count } = state;
  const views = { watched: watched.filter(isKept), failures: failures.filter(isKept) };
  return { ...NEW_SESSION, named, routes, edit_count, apps, ...views };
}

/** Lets go of the baselines that have served, and of the failed edits that they were for. */
export const dropSpent = (state: SessionState): SessionState =>
  state.apps
    .filter((app) => isSpent(state, app))
    .reduce((next, app) => {
      const done = editsOf(next, app);
      return {
        ...dropBaseline(next, app),
        edits: next.edits.filter((edit) => !done.includes(edit)),
        failures: next.failures.filter(({ view, approved }) => !isSameApp(view, app) || !approved),
      };
    }, state);

/** An older baseline is from before more of the unchecked edits, so only a request replaces it. */
export function addBaseline(state: SessionState, event: EventOf<'baseline'>): SessionState {
  const app = appAt(state, event);
  if (!app || (app.baseline && !event.requested)) return state;
  const cleared = app.baseline ? dropBaseline(state, app) : state;
  const isInTurn = state.turn !== null && event.baseline.recording !== undefined;
  const first = appAt(cleared, app)!.atTurnStart;
  // One that was replaced before any edit was no start of anything.
  const isKept = first && first.at < state.edited_at;
  const atTurnStart = isKept ? first : isInTurn ? event.baseline : undefined;
  return amendApp(cleared, app, { baseline: event.baseline, atTurnStart, used: false });
}

export function addSnapshot(state: SessionState, event: EventOf<'snapshot'>): SessionState {
  const { view, snapshot, at, clock } = event;
  const app = appAt(state, view);
  const baseline = app?.baseline ?? { at, clock, snapshots: {} };
  if (!app || baseline.at !== at) return state;
  const all = Object.entries({ ...baseline.snapshots, [keyOf(view)]: snapshot });
  // The first is the usual view's.
  all.splice(1, all.length - MAX_SNAPSHOTS);
  return amendApp(state, app, { baseline: { ...baseline, snapshots: Object.fromEntries(all) } });
}

/** Starts to watch views. Each is due at once, unless no edit is waiting to be seen. */
export function watchViews(state: SessionState, views: View[]): SessionState {
  const judged = state.edit_count - (uncheckedEdits(state).length > 0 ? 1 : 0);
  return views.reduce(
    (next, view) =>
      watchOf(next, view) ? next : { ...next, watched: [...next.watched, { view, judged }] },
    state,
  );
}

/** From now on a defect that the baseline has is an old one: it was accepted, or is not the agent's. */
export const forgetTurnStart = (state: SessionState): SessionState => ({
  ...state,
  apps: state.apps.map((app) => ({ ...app, atTurnStart: undefined })),
});

/** What somebody else has changed would look new against them. Only a standing failure keeps its own. */
export const forgetOlderBefores = (state: SessionState): SessionState => ({
  ...forgetTurnStart(state),
  watched: state.watched.map((each) =>
    failureOf(state, each.view) ? each : { ...each, earlier: undefined },
  ),
});

export const amendApp = (
  state: SessionState,
  { target }: { target: string },
  change: Partial<App>,
): SessionState => ({
  ...state,
  apps: state.apps.map((app) => (isSameApp(app, { target }) ? { ...app, ...change } : app)),
});

/**
 * The next baseline may hold a fault that is not mended, or that nobody has seen yet. A view where
 * that could be so keeps the old one, against which the fault is still new.
 */
function dropBaseline(state: SessionState, app: App): SessionState {
  const carry = (watched: WatchedView): WatchedView[] => {
    if (!isSameApp(watched.view, app)) return [watched];
    const failure = failureOf(state, watched.view);
    const isFaulty = failure && isFault(failure.verdict);
    if (!isFaulty && watched.judged >= state.edit_count) return [];
    const key = keyOf(watched.view);
    const { snapshots, ...rest } = app.baseline ?? { at: 0, snapshots: {} };
    const own = Object.fromEntries(Object.entries(snapshots).filter(([each]) => each === key));
    const earlier = app.baseline || isFaulty ? { ...rest, snapshots: own } : undefined;
    return [{ ...watched, earlier: watched.earlier ?? earlier }];
  };
  // It has gained snapshots since.
  const atTurnStart = app.atTurnStart?.at === app.baseline?.at ? app.baseline : app.atTurnStart;
  const cleared = amendApp(state, app, { baseline: undefined, atTurnStart, used: false });
  return { ...cleared, watched: state.watched.flatMap(carry) };
}
