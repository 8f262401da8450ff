// The end of a turn: the gate, and what the user is told.
import { randomUUID } from 'node:crypto';
import { writtenAt } from '../../../project/changes/walk.ts';
import type { Effect } from '../../../session/events.ts';
import { MAX_NUDGES_A_TURN, nudgeOf, unnudgedEdits } from '../../../session/gate.ts';
import { endsWithin } from '../../../system/wait.ts';
import { newEntry } from '../../record.ts';
import { restBrowser } from '../../sessions.ts';
import { mayTouchUi } from '../edits.ts';
import type { EventOf, Outcome } from '../event.ts';
import { joinLines, takeComments } from '../notes.ts';
import { projectsWithoutTarget } from '../projects-without-target.ts';
import { type AgentRequest, placeOfWork } from '../request.ts';
import { lookUnasked } from '../unasked-look.ts';
import { noteWrites } from '../writes.ts';
import { noteEdited } from './edit.ts';

/** The diffs of a turn are finished in the background if they take longer. */
const DIFFS_WAIT_MS = 300;

/** The agent wants to finish, and is sent back if the gate or a comment of the user says so. */
export async function onStopping(
  request: AgentRequest,
  { paths = [] }: EventOf<'stopping'>,
): Promise<Outcome> {
  const { session, caller, isParent } = request;
  // A subagent that touched no UI is not held for its parent's edits.
  if (!isParent && !mayTouchUi(request, paths)) return {};
  await noteMissedEdits(request, paths);
  await catchUp(request);

  const actor = caller.actor ?? caller.session;
  const withoutTarget = await projectsWithoutTarget(request);
  const hasNudges = nudgeOf(session.state, actor).times < MAX_NUDGES_A_TURN;
  // The agent is asked first. If it has been and did not look, or cannot, Glance does.
  const mustLook = unnudgedEdits(session.state, actor).some(
    ({ root }) => !withoutTarget.includes(root),
  );
  if (!(hasNudges && mustLook)) await lookUnasked(request);

  // The user's word is no nudge of ours, but past the limit it can wait for the next turn.
  const comments = hasNudges ? takeComments(request, 'gate') : undefined;
  const effects = session.apply({
    type: 'stopping',
    actor,
    withoutTarget,
    callCheck: caller.callCheck,
  });
  return { sendBack: joinLines(comments, textOf(effects, 'send_back')) };
}

/** The agent has finished: ends the session's background work, and tells the user how things stand. */
export async function onStopped(
  request: AgentRequest,
  { reply }: EventOf<'stopped'>,
): Promise<Outcome> {
  const { services, session, media, isParent } = request;
  if (!isParent) return {};
  const { store, log } = services;
  await catchUp(request);
  const roots = await lookUnasked(request);
  if (roots.length > 0) session.apply({ type: 'drop_edits', roots });
  rest(request);

  const effects = session.apply({ type: 'stopped', noticeId: randomUUID() }, (all) =>
    storeNotice(request, all),
  );
  const warned = media.standingWarnings(session.id, session.state.turn);
  const toUser = [textOf(effects, 'to_user'), warned].filter(Boolean).join(' ') || undefined;
  const storing = storeTurn(request, reply, toUser).catch((error) =>
    log('The turn is not kept', error),
  );
  await endsWithin(storing, Math.min(DIFFS_WAIT_MS, request.dueAt - Date.now()));
  const images = effects.flatMap((effect) => (effect.type === 'attach' ? [effect.image] : []));
  return { toUser, images: store.settings.get().attach ? images : [] };
}

/** Ends the background work. Edits that are still unchecked hold the session's next turn. */
export async function onAbandoned(request: AgentRequest): Promise<Outcome> {
  if (!request.turn.isAtWork) return {};
  await catchUp(request);
  rest(request);
  return {};
}

function rest({ services, sessions, turn }: AgentRequest): void {
  turn
    .rest()
    .then(() => restBrowser(services, sessions))
    .catch((error) => services.log('Background work did not stop', error));
}

/** Brings the state up to date with the files, the baselines being stored and the user's reviews. */
async function catchUp(request: AgentRequest): Promise<void> {
  await noteWrites(request);
  await request.turn.baselines.stored;
  request.session.applyReviews();
}

/** Catches up on edits that the agent knows of but that were made while the app was away. */
async function noteMissedEdits(request: AgentRequest, paths: string[]): Promise<void> {
  const { services, session, caller } = request;
  if (caller.remote) return;
  const { edited_at, external_change_at, last } = session.state;
  const checkedAt = (last && services.store.entries.get(last.id)?.created_at) ?? 0;
  const knownUntil = Math.max(edited_at, checkedAt, external_change_at);
  const times = await Promise.all(paths.map(writtenAt));
  const missed = paths.filter((_path, index) => (times[index] ?? 0) > knownUntil);
  const same = request.turn.files.trees.flatMap((tree) => tree.learn(missed));
  const edited = missed.filter((path) => !same.includes(path));
  if (edited.length > 0) await noteEdited(request, edited, 0);
}

/** Adds the entry for work that ended unchecked or failing, if the reducer asked for one. */
function storeNotice(request: AgentRequest, effects: Effect[]): void {
  const notice = effects.find((effect) => effect.type === 'notice');
  if (!notice) return;
  const { services, session, caller } = request;
  const { turn, edits } = session.state;
  services.store.entries.add({
    ...newEntry(notice.id),
    session: session.id,
    turn,
    project: placeOfWork(request).project.root,
    agent: caller.agent,
    files: edits.map((edit) => edit.path),
    kind: 'notice',
    text: notice.text,
    finding: notice.finding,
  });
}

async function storeTurn(
  { services: { store }, session, turn: { files } }: AgentRequest,
  reply?: string,
  outcome?: string,
) {
  const { turn } = session.state;
  if (turn === null) return;
  store.turns.noteFiles(session.id, turn, (await files.texts?.collect()) ?? []);
  store.turns.end({ session: session.id, turn, reply, outcome });
}

const textOf = (effects: Effect[], type: 'send_back' | 'to_user'): string | undefined =>
  joinLines(...effects.map((effect) => (effect.type === type ? effect.text : undefined)));
