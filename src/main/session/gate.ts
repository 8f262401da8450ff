// The reducer's rules for the gate. With checks.ts and unseen.ts they keep one promise:
//
//   A failure stands until that same view, with the same steps, is seen mended or the user approves
//   it. No view with a baseline and an edit after it goes unjudged, and no edited file that is known
//   to have been on no view goes unseen, without the user being told. So a silent finish means that
//   Glance saw the work, and that nothing broke.
import { isSameView, type View } from '../views/view.ts';
import { MAX_OPEN_ENTRIES } from './checks.ts';
import type { Effect, EventOf, Step } from './events.ts';
import { standingFailures, uncheckedUiEdits } from './queries.ts';
import * as toAgent from './sentences/to-agent.ts';
import * as toUser from './sentences/to-user.ts';
import type { SessionState } from './state.ts';
import { filesToShow } from './unseen.ts';

export const MAX_NUDGES_A_TURN = 2;

/** Sends the agent back if there is cause: once for each cause, and twice a turn at most. */
export function decideFinish(state: SessionState, event: EventOf<'stopping'>): Step {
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
  // While a failure stands, the agent has been asked already, and has given up.
  const toShow = standing.some(({ turn }) => turn === state.turn) ? [] : filesToShow(state);
  if (toShow.length > 0) {
    const unseen = state.unseen.map((part) => ({ ...part, raised: true }));
    return sendBack({ unseen }, toAgent.showFirst(toShow, callCheck));
  }
  const { last } = state;
  if (last?.unseen && last.verdict === 'PASS' && last.turn === state.turn) {
    return sendBack({ last: { ...last, unseen: false } }, toAgent.admitUnseen(last.reason));
  }
  return { state, effects: [] };
}

/** Tells the user, once, how the work stands. */
export function reportToUser(state: SessionState, { noticeId }: EventOf<'stopped'>): Step {
  if (state.reported) return { state, effects: [] };
  const { last } = state;
  const shortfall = toUser.shortfall(state);
  const text = [shortfall, ...toUser.excuses(state)].filter(Boolean).join(' ');
  const effects: Effect[] = [];
  if (shortfall)
    effects.push({
      type: 'notice',
      id: noticeId,
      text: shortfall,
      finding: toUser.noticeOf(state),
    });
  if (text) effects.push({ type: 'to_user', text });
  if (last?.image) effects.push({ type: 'attach', image: last.image });

  const isFailing = (view: View) => state.failures.some((each) => isSameView(each.view, view));
  const next = {
    ...state,
    last: last && { ...last, image: undefined, expected: undefined, neglected: undefined },
    // What the user has been told of is theirs to take up, not a later turn's.
    failures: state.failures.map((failure) => ({ ...failure, raised: true })),
    // Glance never takes steps by itself, so it would report these in every later turn.
    watched: state.watched.filter(({ view }) => !view.steps?.length || isFailing(view)),
    notices: shortfall ? [...state.notices, noticeId].slice(-MAX_OPEN_ENTRIES) : state.notices,
    troubles: [],
    kept: [],
    unseen: [],
    reported: true,
  };
  return { state: next, effects };
}

/** How often an agent or a subagent was sent back this turn, and for which edit last. */
export const nudgeOf = (state: SessionState, actor: string) =>
  state.nudges.find((each) => each.actor === actor) ?? { actor, times: 0, edit: 0 };

/** The UI edits that an agent has neither checked nor been told to check. */
export const unnudgedEdits = (state: SessionState, actor: string) =>
  uncheckedUiEdits(state).filter((edit) => edit.number > nudgeOf(state, actor).edit);
