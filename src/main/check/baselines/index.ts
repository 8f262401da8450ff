// Having an app's before in hand when an edit comes, and making it the baseline when one has.
import type { BaselineResult } from '../../../shared/contract/agent.ts';
import { GlanceError } from '../../../shared/errors.ts';
import { count } from '../../../shared/text.ts';
import type { Recording } from '../../capture/web/recording/index.ts';
import type { Place } from '../../project/place.ts';
import { dropSpent } from '../../session/baselines.ts';
import type { SessionEvent } from '../../session/events.ts';
import { baselinesOf, wantsBaseline } from '../../session/queries.ts';
import { deadline, endsWithin, within } from '../../system/wait.ts';
import { hasSignOfApp, namedTarget, openApp, whyNoTarget } from '../choose-app.ts';
import { adoptApp } from '../plan-check.ts';
import type { Services } from '../services.ts';
import type { Session } from '../session.ts';
import { reachedRoutes } from '../views/routes.ts';
import { PendingBaseline } from './pending-baseline.ts';
import { recordingsOf } from './recordings.ts';

/** An edit that was blocked never reports back, so the wait for it has to end. */
const EDIT_IN_FLIGHT_MS = 30_000;
const RECORD_BY_HAND_MS = 20_000;

/** Starts to take a before in the background, for an edit that comes with no warning. */
export function prepareBaseline(services: Services, session: Session, place: Place): void {
  const { root } = place.project;
  if (isEditInFlight(session)) return;
  session.pending.get(root)?.discard();
  session.pending.delete(root);
  if (!wantsBaseline(session.state, root) || !hasSignOfApp(services, place, session.state)) return;
  session.pending.set(root, new PendingBaseline(services, place, session.state));
}

/** Makes sure of a before for an edit that is about to land. Returns by `dueAt` whatever happens. */
export async function awaitBaseline(
  services: Services,
  session: Session,
  place: Place,
  { dueAt, files, mayShow }: { dueAt: number; files: string[]; mayShow: boolean },
): Promise<void> {
  // While an edit of the same batch may be landing, no later frame is a before.
  if (isEditInFlight(session)) session.released!.count++;
  else {
    const ready = takeBefore(services, session, place, { dueAt, mayShow }).finally(
      () => (released.at = Date.now()),
    );
    const released = (session.released = { count: 1, at: Infinity, ready });
  }
  await Promise.all([session.released!.ready, recordFiles(services, session, place, files, dueAt)]);
}

async function takeBefore(
  services: Services,
  { state, pending }: Session,
  place: Place,
  { dueAt, mayShow }: { dueAt: number; mayShow: boolean },
): Promise<void> {
  const { root } = place.project;
  if (!wantsBaseline(state, root) || !(mayShow || hasSignOfApp(services, place, state))) return;
  let inHand = pending.get(root);
  // A server or a simulator may have started since.
  if (!inHand || inHand.foundNothing || inHand.obstacle) {
    inHand?.discard();
    pending.set(root, (inHand = new PendingBaseline(services, place, state)));
  }
  await inHand.freshen(dueAt, { retake: mayShow });
}

/** Has every recording keep what some files, and the pages that show them, are served as now. */
async function recordFiles(
  services: Services,
  session: Session,
  place: Place,
  files: string[],
  dueAt: number,
) {
  const { state } = session;
  const signal = deadline(dueAt);
  const record = async (recording?: Recording) => {
    if (!recording) return;
    const routes = await reachedRoutes(
      { place, state, recording, app: { target: recording.url } },
      files,
    );
    await recording.beforeEdit(files, routes, signal);
  };
  const lasting = recordingsOf(services, baselinesOf(dropSpent(state)));
  const pending = [...session.pending.values()].map((each) => each.recording.then(record));
  await endsWithin(Promise.all([...lasting.map(record), ...pending]), dueAt - Date.now());
}

/** Counts an edit, and stores the befores in hand that were complete by `startedAt`. */
export function holdBaselines(
  services: Services,
  session: Session,
  edit: Extract<SessionEvent, { type: 'edit' }>,
  startedAt: number,
): Promise<void> {
  const editedAt = isEditInFlight(session) ? Math.min(session.released!.at, Date.now()) : startedAt;
  const inHand = [...session.pending.values()];
  const wanted = inHand.filter(({ place }) => wantsBaseline(session.state, place.project.root));
  session.pending.clear();
  session.apply(edit);
  const files = edit.files.map(({ path }) => path);
  for (const pending of wanted) pending.stop(files, edit.at);
  const hold = async () => {
    for (const pending of wanted) await holdOne(session, pending, { editedAt });
    // Only now, since an earlier edit of the same batch may still have been storing its baseline.
    const held = recordingsOf(services, baselinesOf(session.state));
    for (const recording of held) recording.edited(files, edit.at);
  };
  return (session.storing = session.storing
    .then(hold)
    .catch((error) => services.log('A baseline could not be stored', error))
    .finally(() => inHand.forEach((pending) => pending.discard())));
}

/** An edit that was let through has landed, or has failed. */
export function editEnded({ released }: Session): void {
  if (released && released.count > 0) released.count--;
}

/** Takes the baseline anew, on request. Failures and unchecked edits stand. */
export async function retakeBaseline(
  services: Services,
  session: Session,
  place: Place,
  { target, byHand, dueAt }: { target?: string; byHand: boolean; dueAt: number },
): Promise<BaselineResult> {
  if (place.project.problem) throw new GlanceError(place.project.problem);
  const signal = deadline(dueAt);
  const named = target ? { target, trusted: byHand } : undefined;
  const app = named && (await within({ signal }, openApp(services, named, signal)));
  if (named && !app) return { target: null, reason: whyNoTarget(place, named) };

  const pending = new PendingBaseline(services, place, session.state, { app, reload: byHand });
  try {
    await within({ signal }, Promise.all([pending.filled, session.storing]));
    if (pending.isEmpty && pending.obstacle) throw new GlanceError(pending.obstacle);
    if (pending.isEmpty || !pending.app) {
      const tried = app ?? namedTarget(services, place, session.state);
      return { target: null, reason: whyNoTarget(place, tried) };
    }
    // No hook will come before a person's edit, so their recording gets the time to fill.
    const recording = await pending.recording;
    if (recording && byHand)
      await endsWithin(recording.filled, Math.min(RECORD_BY_HAND_MS, (dueAt - Date.now()) / 2));
    session.discardCaptures();
    if (byHand && session.state.turn === null) session.apply({ type: 'reset' });
    await holdOne(session, pending, { editedAt: Infinity, requested: true, named: !!named });
    const others = pending.watched.length - 1;
    const routes = others > 0 ? ` and ${count(others, 'route')}` : '';
    const { info } = pending.app;
    return { target: info, reason: `Took a baseline of ${info.name}${routes}.` };
  } finally {
    pending.discard();
  }
}

async function holdOne(
  session: Session,
  pending: PendingBaseline,
  { editedAt, requested, named }: { editedAt: number; requested?: boolean; named?: boolean },
): Promise<void> {
  const { app, place } = pending;
  const baseline = await pending.store(editedAt);
  if (!app || !baseline) return;
  await adoptApp(session, place, app, named);
  session.apply({ type: 'baseline', target: app.target, name: app.info.name, baseline, requested });
  session.apply({ type: 'watch', views: pending.watched });
}

const isEditInFlight = ({ released }: Session): boolean =>
  !!released && released.count > 0 && Date.now() - released.at < EDIT_IN_FLIGHT_MS;
