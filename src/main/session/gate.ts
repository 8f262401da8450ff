// The reducer's rules for the gate. They keep one promise:
//
//   A failure stands until that same view is seen mended or the user approves it, and no view with
//   a baseline and an edit after it goes unjudged without the user being told.
//
// NO_CHANGE is a failure of the edits and not of one view, so a change on any view mends it.
import { isFault } from '../../shared/verdicts.ts';
import { amendApp, watch } from './baselines.ts';
import type { Effect, EventOf, Step, ViewFinding } from './events.ts';
import { dueViews, editsOf, standingFailures, uncheckedUiEdits } from './queries.ts';
import * as toAgent from './sentences/to-agent.ts';
import * as toUser from './sentences/to-user.ts';
import type { Failure, SessionState } from './state.ts';
import { isSameApp, keyOf } from './view.ts';

export const MAX_NUDGES_A_TURN = 2;
/** Only bounds the state of a session that fails for ever. */
const MAX_OPEN_ENTRIES = 50;

export function addCheck(old: SessionState, event: EventOf<'check'>): Step {
  const { entry, views, covers } = event;
  const { view: lead, verdict } = views[0];
  const state = watch(
    old,
    views.map(({ view }) => view),
  );
  const findingOf = ({ view }: Pick<Failure, 'view'>) =>
    views.find((each) => keyOf(each.view) === keyOf(view));

  const tellsNothing = verdict === 'NO_BASELINE' || (verdict === 'NO_CHANGE' && !entry?.expected);
  const showedChange = !!entry && !entry.failing && !tellsNothing;
  const isOver = (failure: Failure) =>
    isFault(failure.verdict)
      ? findingOf(failure)?.failing === false
      : showedChange && isSameApp(failure.view, lead);
  const fresh = entry ? failuresIn(state, views, entry.id) : [];
  const isReplaced = (failure: Failure) => fresh.some((each) => replaces(each, failure));
  const failures = [...fresh, ...state.failures.filter((f) => !isOver(f) && !isReplaced(f))];

  const covered = editsOf(state, lead).filter((edit) => edit.number <= covers);
  const stillOwed =
    entry?.failing ||
    failures.some((f) => !isFault(f.verdict) && !f.approved && isSameApp(f.view, lead));
  const neglected = covered.filter((edit) => event.unasked && edit.sure && !edit.checked);
  const next: SessionState = {
    ...amendApp(state, lead, { used: true }),
    failures,
    edits: state.edits.flatMap((edit) => {
      if (!covered.includes(edit)) return [edit];
      return stillOwed ? [{ ...edit, checked: true }] : [];
    }),
    watched: state.watched.map((watched) => {
      const finding = findingOf(watched);
      if (!finding) return watched;
      const earlier = finding.failing && isFault(finding.verdict) ? watched.earlier : undefined;
      return { view: watched.view, judged: Math.max(watched.judged, covers), earlier };
    }),
    troubles: state.troubles.filter(({ kind }) => kind === 'scan'),
  };
  const isAllWell = next.edits.length + standingFailures(next).length + dueViews(next).length === 0;
  if (isAllWell) next.notices = [];
  const effects = openEntries(state)
    .filter((id) => !openEntries(next).includes(id))
    .map((entryId): Effect => ({ type: 'mended', entryId, by: entry?.id ?? null }));
  if (!entry) {
    // The picture of a fault that has since gone would only mislead.
    const isGone = effects.some(
      (effect) => 'entryId' in effect && effect.entryId === state.last?.id,
    );
    return { state: isGone ? { ...next, last: undefined } : next, effects };
  }

  // A page that the edit left alone does not displace the picture of the one that it changed.
  const keepsImage = verdict === 'NO_CHANGE' && !entry.failing && state.last?.verdict === 'PASS';
  const last = {
    id: entry.id,
    turn: state.turn,
    target: lead.target,
    verdict,
    reason: entry.reason,
    image: (keepsImage && state.last?.image) || entry.image,
    expected: entry.expected,
    again: !!state.last,
    neglected: neglected.length > 0 ? neglected.map((edit) => edit.path) : undefined,
  };
  const kept = verdict === 'BROKEN' && entry.expected ? [entry.expected] : [];
  return { state: { ...next, last, kept: [...state.kept, ...kept], reported: false }, effects };
}

const failuresIn = (state: SessionState, views: ViewFinding[], check_id: string): Failure[] =>
  views
    .filter(({ failing, isOld }) => failing && !isOld)
    .map(({ view, verdict, reason }) => {
      const replaced = state.failures.filter((old) => replaces({ view }, old));
      const repeats = replaced.flatMap(entriesOf).slice(0, MAX_OPEN_ENTRIES);
      const { turn } = state;
      return { view, verdict, reason, check_id, turn, repeats, raised: false, approved: false };
    });

const entriesOf = ({ check_id, repeats }: Failure): string[] => [check_id, ...repeats];

/** The entries whose complaint has not been seen mended. */
const openEntries = ({ failures, notices }: SessionState): string[] => [
  ...new Set([...failures.flatMap(entriesOf), ...notices]),
];

/** An app has one NO_CHANGE, and a view one fault. A fault on the screen is a change, too. */
const replaces = (fresh: Pick<Failure, 'view'>, old: Failure): boolean =>
  isFault(old.verdict) ? keyOf(fresh.view) === keyOf(old.view) : isSameApp(fresh.view, old.view);

/** The user has approved a check, or taken that back. */
export function review(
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

/** Sends the agent back if there is cause: once for each cause, and twice a turn at most. */
export function stopping(state: SessionState, event: EventOf<'stopping'>): Step {
  const { actor, callCheck, withoutTarget } = event;
  const nudge = nudgeOf(state, actor);
  if (nudge.times >= MAX_NUDGES_A_TURN) return { state, effects: [] };
  const sendBack = (change: Partial<SessionState>, text: string, edit = nudge.edit): Step => {
    const others = state.nudges.filter((each) => each.actor !== actor);
    const nudges = [...others, { actor, times: nudge.times + 1, edit }];
    return { state: { ...state, ...change, nudges }, effects: [{ type: 'send_back', text }] };
  };

  const mistake = state.troubles.find(({ kind, raised }) => kind === 'config' && !raised);
  if (mistake) {
    const troubles = state.troubles.map((t) => (t === mistake ? { ...t, raised: true } : t));
    return sendBack({ troubles }, toAgent.mendConfig(mistake.text, callCheck), state.edit_count);
  }
  const unchecked = unnudgedEdits(state, actor).filter(
    (edit) => !withoutTarget.includes(edit.root),
  );
  if (unchecked.length > 0) {
    const files = uncheckedUiEdits(state).map((edit) => edit.path);
    return sendBack({}, toAgent.lookFirst(files, !!state.last, callCheck), state.edit_count);
  }
  const standing = standingFailures(state);
  if (standing.some(({ raised }) => !raised)) {
    const failures = state.failures.map((failure) => ({ ...failure, raised: true }));
    return sendBack({ failures }, toAgent.fixFirst(state, standing, callCheck));
  }
  const { last } = state;
  if (last?.unseen && last.verdict === 'PASS' && last.turn === state.turn) {
    return sendBack({ last: { ...last, unseen: false } }, toAgent.admitUnseen(last.reason));
  }
  return { state, effects: [] };
}

/** Tells the user, once, how the work stands. */
export function stopped(state: SessionState, { noticeId }: EventOf<'stopped'>): Step {
  if (state.reported) return { state, effects: [] };
  const { last } = state;
  const shortfall = toUser.shortfall(state);
  const word = [shortfall, ...toUser.excuses(state)].filter(Boolean).join(' ');
  const effects: Effect[] = [];
  if (shortfall) effects.push({ type: 'notice', id: noticeId, text: shortfall });
  if (word) effects.push({ type: 'to_user', text: word });
  if (last?.image) effects.push({ type: 'attach', image: last.image });

  const isFailing = (key: string) => state.failures.some(({ view }) => keyOf(view) === key);
  const next = {
    ...state,
    last: last && { ...last, image: undefined, expected: undefined, neglected: undefined },
    // What the user has been told of is theirs to take up, not a later turn's.
    failures: state.failures.map((failure) => ({ ...failure, raised: true })),
    // Glance never takes steps by itself, so it would report these in every later turn.
    watched: state.watched.filter(({ view }) => !view.steps?.length || isFailing(keyOf(view))),
    notices: shortfall ? [...state.notices, noticeId].slice(-MAX_OPEN_ENTRIES) : state.notices,
    troubles: [],
    kept: [],
    reported: true,
  };
  return { state: next, effects };
}

export const nudgeOf = (state: SessionState, actor: string) =>
  state.nudges.find((each) => each.actor === actor) ?? { actor, times: 0, edit: 0 };

/** The UI edits that an agent has neither checked nor been told to check. */
export const unnudgedEdits = (state: SessionState, actor: string) =>
  uncheckedUiEdits(state).filter((edit) => edit.number > nudgeOf(state, actor).edit);
