// The questions that the reducer and its callers ask of a session's state.
import type { Baseline } from '../before/baseline.ts';
import { isSameApp, isSameView, type View } from '../views/view.ts';
import type { App, Edit, Failure, SessionState, UnseenPart, WatchedView } from './state.ts';

/** The app that a target belongs to. */
export const appAt = (state: SessionState, view: { target: string }): App | undefined =>
  state.apps.find((app) => isSameApp(app, view));

/** The app that serves the project at `root`. */
export const appOf = (state: SessionState, root: string): App | undefined =>
  state.apps.find((app) => app.roots.includes(root));

/** The edits that may show on an app: its own projects', and those of projects with no app. */
export const editsOf = (state: SessionState, app: { target: string }): Edit[] =>
  state.edits.filter((edit) => isSameApp(appOf(state, edit.root) ?? app, app));

export const uncheckedEdits = (state: SessionState): Edit[] =>
  state.edits.filter((edit) => !edit.checked);

/** The edits that the agent itself has to look at. */
export const uncheckedUiEdits = (state: SessionState): Edit[] =>
  uncheckedEdits(state).filter((edit) => edit.isUiFile);

export const unseenOf = (state: SessionState, app: { target: string }): UnseenPart[] =>
  state.unseen.filter((part) => isSameApp(part, app));

/** The failures that count against the agent. */
export const standingFailures = (state: SessionState): Failure[] =>
  state.failures.filter((failure) => !failure.approved);

export const failureOf = (state: SessionState, view: View): Failure | undefined =>
  standingFailures(state).find((failure) => isSameView(failure.view, view));

export const watchOf = (state: SessionState, view: View): WatchedView | undefined =>
  state.watched.find((watched) => isSameView(watched.view, view));

/** The watched views that have not been judged since the last edit. */
export const dueViews = (state: SessionState): View[] =>
  state.watched.filter(({ judged }) => judged < state.edit_count).map(({ view }) => view);

/**
 * Whether an app's baseline has served, so that the next edit needs a new one. While work is
 * unchecked or failing it has not: a fix is compared with the screen from before the mistake.
 */
export function isSpent(state: SessionState, app: App): boolean {
  const failing = standingFailures(state).some(
    ({ view, turn }) => isSameApp(view, app) && turn === state.turn,
  );
  return app.used && !failing && editsOf(state, app).every((edit) => edit.checked);
}

/** Whether the screen as it is now would be the before of an edit in this project. */
export function wantsBaseline(state: SessionState, root: string): boolean {
  const app = appOf(state, root);
  if (app && isSpent(state, app)) return true;
  // With a UI edit already on the screen, a baseline would make that edit look like no change.
  return !app?.baseline && !state.edits.some((edit) => edit.isUiFile && edit.root === root);
}

export const baselinesOf = ({ apps, watched }: SessionState): Baseline[] => [
  ...apps.flatMap((app) => [app.baseline, app.atTurnStart].flatMap((each) => each ?? [])),
  ...watched.flatMap((each) => each.earlier ?? []),
];

/** The files in the store that the state refers to. */
export const filesOf = (state: SessionState): string[] =>
  baselinesOf(state)
    .flatMap((baseline) => Object.values(baseline.snapshots))
    .flatMap(({ image, details, tree }) => (tree ? [image, details, tree] : [image, details]));

export const hasUnchecked = (state: SessionState, app: { target: string }): boolean =>
  editsOf(state, app).some((edit) => !edit.checked);
