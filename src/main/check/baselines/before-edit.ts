// Having an app's before in hand when an edit comes.
import type { Recording } from '../../before/recording/recording.ts';
import type { Place } from '../../project/place.ts';
import { compilesOnRequest } from '../../project/routes/find-pages.ts';
import { dropSpent } from '../../session/baselines.ts';
import { baselinesOf, wantsBaseline } from '../../session/queries.ts';
import { deadline, endsWithin } from '../../system/wait.ts';
import { hasSignOfApp } from '../choose-app.ts';
import type { Services } from '../services.ts';
import type { Session } from '../session.ts';
import { siteOf } from '../views/pages.ts';
import { PendingBaseline } from './pending-baseline.ts';
import { recordFiles, recordingsOf, recordSite } from './recordings.ts';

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
    new PendingBaseline(services, place, session.state, {
      isEager: session.unhookedSince !== undefined,
    }),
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
  const isFirst = !isEditInFlight(session);
  if (!isFirst) session.editsInFlight!.count++;
  else {
    const ready = takeBefore(services, session, place, coming).finally(
      () => (inFlight.at = Date.now()),
    );
    const inFlight = (session.editsInFlight = { count: 1, at: Infinity, ready });
  }
  await session.editsInFlight!.ready;
  const held = heldRecordings(services, session);
  const pending = [...session.pending.values()].flatMap((each) => each.recording ?? []);
  const signal = deadline(dueAt);
  const recording = [...held, ...(isFirst ? [] : pending)].map((each) =>
    recordFiles(
      each,
      siteOf({ services, place, state: session.state, app: { target: each.url } }),
      files,
      signal,
    ),
  );
  await endsWithin(Promise.all(recording), dueAt - Date.now());
  for (const { cache } of [...held, ...pending]) cache.letThrough(files);
}

async function takeBefore(
  services: Services,
  { state, pending }: Session,
  place: Place,
  { dueAt, mayShow, renew, files }: ComingEdit,
): Promise<void> {
  const { root } = place.project;
  if (!renew && !wantsBaseline(state, root)) return;
  if (!mayShow && !hasSignOfApp(services, place, state)) return;
  let held = pending.get(root);
  // A server or a simulator may have started since.
  if (!held || held.foundNothing || held.obstacle) {
    held?.discard();
    pending.set(root, (held = new PendingBaseline(services, place, state)));
  }
  held.replaces = renew;
  await held.beforeEdit(files, dueAt, mayShow);
}

const heldRecordings = (services: Services, { state }: Session): Recording[] =>
  recordingsOf(services, baselinesOf(dropSpent(state)));

/** Makes sure of a before for whatever a command writes. It names `files`. Returns by `dueAt`. */
export async function awaitBaselineForCommand(
  services: Services,
  session: Session,
  place: Place,
  { dueAt, files }: Pick<ComingEdit, 'dueAt' | 'files'>,
): Promise<void> {
  const pending = [...session.pending.values()];
  const siteFor = ({ url }: Recording) =>
    siteOf({ services, place, state: session.state, app: { target: url } });
  const held = heldRecordings(services, session);
  await endsWithin(
    Promise.all([
      ...pending.map((each) => each.beforeCommand(dueAt)),
      ...held.filter(({ isWhole }) => !isWhole).map((each) => recordSite(each, siteFor(each))),
    ]),
    dueAt - Date.now(),
  );
  if (files.length === 0 || !compilesOnRequest(place.project)) return;
  const all = [...held, ...pending.flatMap((each) => each.recording ?? [])];
  const signal = deadline(dueAt);
  await Promise.all(all.map((each) => recordFiles(each, siteFor(each), files, signal)));
}

/** Whether another command would have nothing to wait for. */
export const isReadyForCommands = (services: Services, session: Session, place: Place): boolean =>
  [...session.pending.values()].every((each) => each.hasWaited) &&
  heldRecordings(services, session).every(({ isWhole }) => isWhole) &&
  !compilesOnRequest(place.project);

/** An edit that was let through has landed, or has failed. */
export function editEnded({ editsInFlight }: Session): void {
  if (editsInFlight && editsInFlight.count > 0) editsInFlight.count--;
}

export const isEditInFlight = ({ editsInFlight }: Session): boolean =>
  !!editsInFlight && editsInFlight.count > 0 && Date.now() - editsInFlight.at < EDIT_IN_FLIGHT_MS;
