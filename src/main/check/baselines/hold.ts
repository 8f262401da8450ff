// Making the befores in hand the baselines, now that an edit has landed.
import type { SessionEvent } from '../../session/events.ts';
import { baselinesOf, wantsBaseline } from '../../session/queries.ts';
import { isSite } from '../../views/view.ts';
import { adoptApp } from '../plan-check.ts';
import type { Services } from '../services.ts';
import type { Session } from '../session.ts';
import { isInert } from '../views/pages.ts';
import { isEditInFlight } from './before-edit.ts';
import type { PendingBaseline } from './pending-baseline.ts';
import { recordingsOf } from './recordings.ts';

/** Counts an edit, and stores the befores in hand that were complete by `startedAt`. */
export function holdBaselines(
  services: Services,
  session: Session,
  edit: Extract<SessionEvent, { type: 'edit' }>,
  startedAt: number,
): Promise<void> {
  const editedAt = isEditInFlight(session)
    ? Math.min(session.editsInFlight!.at, Date.now())
    : startedAt;
  const files = edit.files.map(({ path }) => path);
  // A note or a test leaves a site as it is, so its recording goes on waiting for an edit.
  const all = [...session.pending.values()].filter(
    (each) => !each.recording || !files.every(isInert),
  );
  const wanted = all.filter(
    ({ place, replaces }) => replaces || wantsBaseline(session.state, place.project.root),
  );
  for (const { place } of all) session.pending.delete(place.project.root);
  session.apply(edit);
  for (const pending of wanted) pending.stop(files, edit.at);
  const hold = async () => {
    for (const pending of wanted)
      await holdOne(session, pending, { editedAt, requested: pending.replaces });
    // Only now, since an earlier edit of the same batch may still have been storing its baseline.
    const held = recordingsOf(services, baselinesOf(session.state));
    for (const recording of held) recording.edited(files, edit.at);
  };
  return (session.storing = session.storing
    .then(hold)
    .catch((error) => services.log('A baseline could not be stored', error))
    .finally(() => all.forEach((pending) => pending.discard())));
}

export async function holdOne(
  session: Session,
  pending: PendingBaseline,
  { editedAt, requested, named }: { editedAt: number; requested?: boolean; named?: boolean },
): Promise<void> {
  const { app, place } = pending;
  const baseline = await pending.store(editedAt);
  if (!app || !baseline) return;
  await adoptApp(session, place, app, named);
  session.apply({ type: 'baseline', target: app.target, name: app.info.name, baseline, requested });
  if (!isSite(app.target)) session.apply({ type: 'watch', views: [{ target: app.target }] });
}
