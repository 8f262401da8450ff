// Having an app's before in hand when an edit comes.
import type { Recording } from '../../capture/web/recording/index.ts';
import type { Place } from '../../project/place.ts';
import { dropSpent } from '../../session/baselines.ts';
import { baselinesOf, wantsBaseline } from '../../session/queries.ts';
import { deadline, endsWithin } from '../../system/wait.ts';
import { hasSignOfApp } from '../choose-app.ts';
import type { Services } from '../services.ts';
import type { Session } from '../session.ts';
import { reachedRoutes } from '../views/routes.ts';
import { PendingBaseline } from './pending-baseline.ts';
import { recordingsOf } from './recordings.ts';

/** An edit that was blocked never reports back, so the wait for it has to end. */
const EDIT_IN_FLIGHT_MS = 30_000;

interface ComingEdit {
  dueAt: number;
  files: string[];
  /** It is likely enough to show that it waits for a fresh before. */
  mayShow: boolean;
  /** The baseline that is held is to be replaced. */
  renew: boolean;
}

/** Starts to take a before in the background, for an edit that comes with no warning. */
export function prepareBaseline(services: Services, session: Session, place: Place): void {
  const { root } = place.project;
  if (isEditInFlight(session)) return;
  session.pending.get(root)?.discard();
  session.pending.delete(root);
  if (!wantsBaseline(session.state, root) || !hasSignOfApp(services, place, session.state)) return;
  session.pending.set(
    root,
    new PendingBaseline(services, place, session.state, { usedAt: session.usedAt }),
  );
}

/** Makes sure of a before for an edit that is about to land. Returns by `dueAt` whatever happens. */
export async function awaitBaseline(
  services: Services,
  session: Session,
  place: Place,
  coming: ComingEdit,
): Promise<void> {
  const { dueAt, files } = coming;
  // While an edit of the same batch may be landing, no later frame is a before.
  if (isEditInFlight(session)) session.editsInFlight!.count++;
  else {
    const ready = takeBefore(services, session, place, coming).finally(
      () => (inFlight.at = Date.now()),
    );
    const inFlight = (session.editsInFlight = { count: 1, at: Infinity, ready });
  }
  await Promise.all([
    session.editsInFlight!.ready,
    recordFiles(services, session, place, files, dueAt),
  ]);
}

async function takeBefore(
  services: Services,
  { state, pending, usedAt }: Session,
  place: Place,
  { dueAt, mayShow, renew }: ComingEdit,
): Promise<void> {
  const { root } = place.project;
  if (!renew && !wantsBaseline(state, root)) return;
  if (!mayShow && !hasSignOfApp(services, place, state)) return;
  let held = pending.get(root);
  // A server or a simulator may have started since.
  if (!held || held.foundNothing || held.obstacle) {
    held?.discard();
    pending.set(root, (held = new PendingBaseline(services, place, state, { usedAt })));
  }
  held.replaces = renew;
  await held.freshen(dueAt, { retake: mayShow });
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

/** An edit that was let through has landed, or has failed. */
export function editEnded({ editsInFlight }: Session): void {
  if (editsInFlight && editsInFlight.count > 0) editsInFlight.count--;
}

export const isEditInFlight = ({ editsInFlight }: Session): boolean =>
  !!editsInFlight && editsInFlight.count > 0 && Date.now() - editsInFlight.at < EDIT_IN_FLIGHT_MS;
