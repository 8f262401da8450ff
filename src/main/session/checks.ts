// The reducer's rules for what a check, and the user's review of it, do to failures and edits.
// NO_CHANGE is a failure of the edits and not of one view, so a change on any view mends it.
import { isFault } from '../../shared/verdicts.ts';
import type { ViewResult } from '../check/summarise.ts';
import { isSameApp, isSameView, type View } from '../views/view.ts';
import { amendApp, watchViews } from './baselines.ts';
import type { Effect, EventOf, Step } from './events.ts';
import { dueViews, editsOf, standingFailures } from './queries.ts';
import type { Edit, Failure, LastCheck, SessionState, WatchedView } from './state.ts';
import { unseenAfter } from './unseen.ts';

/** Only bounds the state of a session that fails for ever. */
export const MAX_OPEN_ENTRIES = 50;

type CheckEvent = EventOf<'check'>;

/** Opens and ends failures, settles the edits that were seen, and tells which entries are mended. */
export function addCheck(old: SessionState, check: CheckEvent): Step {
  const { entry, views } = check;
  const state = watchViews(
    old,
    views.map(({ view }) => view),
  );
  const failures = failuresAfter(state, check);
  const next: SessionState = {
    ...amendApp(state, views[0].view, { used: true }),
    failures,
    edits: editsAfter(state, check, failures),
    watched: state.watched.map((watched) => markJudged(watched, check)),
    unseen: unseenAfter(state, check),
    troubles: state.troubles.filter(({ kind }) => kind === 'scan'),
  };
  const isAllWell = next.edits.length + standingFailures(next).length + dueViews(next).length === 0;
  if (isAllWell && next.unseen.length === 0) next.notices = [];
  const mended = openEntries(state).filter((id) => !openEntries(next).includes(id));
  const by = entry?.id ?? null;
  const effects = mended.map((entryId): Effect => ({ type: 'mended', entryId, by }));
  if (!entry) {
    // The picture of a fault that has since gone would only mislead.
    const isGone = state.last && mended.includes(state.last.id);
    return { state: isGone ? { ...next, last: undefined } : next, effects };
  }

  const last = asLastCheck(state, check, entry);
  const kept = last.verdict === 'BROKEN' && entry.expected ? [entry.expected] : [];
  return { state: { ...next, last, kept: [...state.kept, ...kept], reported: false }, effects };
}

/** The user has approved a check, or taken that back. */
export function addReview(
  state: SessionState,
  { checkId, approved }: EventOf<'review'>,
): SessionState {
  const next = {
    ...state,
    failures: state.failures.map((f) => (f.check_id === checkId ? { ...f, approved } : f)),
  };
  const app = next.failures.find((failure) => failure.check_id === checkId)?.view;
  if (!app || standingFailures(next).some(({ view }) => isSameApp(view, app))) return next;
  const settled = editsOf(next, app).filter((edit) => edit.checked);
  return { ...next, edits: next.edits.filter((edit) => !settled.includes(edit)) };
}

function failuresAfter(state: SessionState, check: CheckEvent): Failure[] {
  const { entry, views } = check;
  const { view, verdict } = views[0];
  const tellsNothing =
    verdict === 'NO_BASELINE'
      ? !check.account?.shown.length
      : verdict === 'NO_CHANGE' && !entry?.expected;
  const showedChange = !!entry && !entry.failing && !tellsNothing;
  const isOver = (failure: Failure) =>
    isFault(failure.verdict)
      ? resultOf(check, failure.view)?.failing === false
      : showedChange && isSameApp(failure.view, view);
  const fresh = entry ? newFailures(state, views, entry.id) : [];
  const isReplaced = (failure: Failure) => fresh.some((each) => replaces(each, failure));
  return [...fresh, ...state.failures.filter((f) => !isOver(f) && !isReplaced(f))];
}

/** The edits that a check covers are done with, unless it fails or their app's NO_CHANGE stands. */
function editsAfter(state: SessionState, check: CheckEvent, failures: Failure[]): Edit[] {
  const { view, verdict } = check.views[0];
  const covered = coveredEdits(state, check);
  const staysOpen =
    check.entry?.failing ||
    failures.some((f) => !isFault(f.verdict) && !f.approved && isSameApp(f.view, view));
  // An edit that changed nothing has still to be shown.
  const isShown = (edit: Edit) =>
    edit.shown || (verdict !== 'NO_CHANGE' && check.account?.shown.includes(edit.path));
  return staysOpen
    ? state.edits.map((edit) =>
        covered.includes(edit)
          ? { ...edit, checked: true, shown: isShown(edit) || undefined }
          : edit,
      )
    : state.edits.filter((edit) => !covered.includes(edit));
}

/** A view keeps its earlier baseline only while it has a fault. */
function markJudged(watched: WatchedView, check: CheckEvent): WatchedView {
  const result = resultOf(check, watched.view);
  if (!result) return watched;
  const earlier = result.failing && isFault(result.verdict) ? watched.earlier : undefined;
  return { view: watched.view, judged: Math.max(watched.judged, check.covers), earlier };
}

function asLastCheck(
  state: SessionState,
  check: CheckEvent,
  entry: NonNullable<CheckEvent['entry']>,
): LastCheck {
  const { view, verdict } = check.views[0];
  const neglected = coveredEdits(state, check).filter(
    (edit) => check.unasked && edit.isUiFile && !edit.checked,
  );
  // A page that the edit left alone does not displace the picture of the one that it changed.
  const keepsImage = verdict === 'NO_CHANGE' && !entry.failing && state.last?.verdict === 'PASS';
  return {
    id: entry.id,
    turn: state.turn,
    target: view.target,
    verdict,
    reason: entry.reason,
    image: (keepsImage && state.last?.image) || entry.image,
    expected: entry.expected,
    again: !!state.last,
    neglected: neglected.length > 0 ? neglected.map((edit) => edit.path) : undefined,
  };
}

const coveredEdits = (state: SessionState, { views, covers }: CheckEvent): Edit[] =>
  editsOf(state, views[0].view).filter((edit) => edit.number <= covers);

const resultOf = ({ views }: CheckEvent, view: View): ViewResult | undefined =>
  views.find((each) => isSameView(each.view, view));

const newFailures = (state: SessionState, views: ViewResult[], check_id: string): Failure[] =>
  views
    .filter(({ failing, isOld }) => failing && !isOld)
    .map(({ view, verdict, reason, advice }) => {
      const replaced = state.failures.filter((old) => replaces({ view }, old));
      const repeats = replaced.flatMap(entriesOf).slice(0, MAX_OPEN_ENTRIES);
      const { turn } = state;
      return {
        view,
        verdict,
        reason,
        advice,
        check_id,
        turn,
        repeats,
        raised: false,
        approved: false,
      };
    });

const entriesOf = ({ check_id, repeats }: Failure): string[] => [check_id, ...repeats];

/** The entries whose complaint has not been seen mended. */
const openEntries = ({ failures, notices }: SessionState): string[] => [
  ...new Set([...failures.flatMap(entriesOf), ...notices]),
];

/** An app has one NO_CHANGE, and a view one fault. A fault on the screen is a change, too. */
const replaces = (fresh: Pick<Failure, 'view'>, old: Failure): boolean =>
  isFault(old.verdict) ? isSameView(fresh.view, old.view) : isSameApp(fresh.view, old.view);
