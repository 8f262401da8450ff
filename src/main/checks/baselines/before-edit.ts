// Having frames in hand when an edit comes.
import { messageOf } from '../../../shared/errors.ts';
import { chooseTarget, namedView } from '../choose-target.ts';
import { deadline, within } from '../deadline.ts';
import type { Place } from '../place.ts';
import type { Services } from '../../check/services.ts';
import type { Session } from '../session.ts';
import { needsBaseline } from './due.ts';
import { sceneOf } from './scene.ts';
import { Standby } from './standby.ts';

const BACKGROUND_LIMIT_MS = 30_000;

/** An edit that was blocked never reports back, so the wait for it has to end. */
const EDIT_IN_FLIGHT_MS = 30_000;

/** Starts taking frames that an edit made through the terminal can be judged against. */
export function standBy(services: Services, session: Session, place: Place): void {
  if (editInFlight(session) || !needsBaseline(session, place)) return;
  session.standby?.discard();
  session.standby = undefined;
  // With no sign of an app, a simulator that happens to run is none of our business.
  const { kind } = place.project;
  const hasSign = kind !== 'unknown' || session.state.announced.length > 0;
  if (!hasSign && !namedView(services, place, session.state)) return;

  const standby = (session.standby = new Standby(services));
  const signal = AbortSignal.any([standby.reset(), AbortSignal.timeout(BACKGROUND_LIMIT_MS)]);
  fill(services, session, place, { standby, burst: true, signal }).catch((error) => {
    if (!signal.aborted) services.log('No frame could be taken in the background', error);
  });
}

/** Captures the screen before an edit lands, if one is due. Returns by `dueAt` whatever happens. */
export async function beforeEdit(
  services: Services,
  session: Session,
  place: Place,
  dueAt: number,
): Promise<void> {
  if (!needsBaseline(session, place)) return;
  // The frames must not be replaced while an edit of the same batch may be landing.
  const shared = editInFlight(session);
  const standby = (session.standby ??= new Standby(services));
  const { released } = standby;
  released.count = shared ? released.count + 1 : 1;
  if (!shared) {
    released.at = Date.now();
    const signal = AbortSignal.any([standby.reset(), deadline(dueAt)]);
    const filling = fill(services, session, place, { standby, burst: false, signal });
    released.ready = within(signal, filling).catch((error) => {
      standby.obstacle = messageOf(error);
      services.log('The baseline before an edit is missing or incomplete', error);
    });
  }
  await released.ready;
}

/** An edit that was let through has failed. */
export function editFailed({ standby }: Session): void {
  if (standby && standby.released.count > 0) standby.released.count--;
}

async function fill(
  services: Services,
  session: Session,
  place: Place,
  { standby, burst, signal }: { standby: Standby; burst: boolean; signal: AbortSignal },
): Promise<void> {
  standby.root = place.project.root;
  const primary = await chooseTarget(services, place, session.state, signal);
  standby.foundNothing = !primary;
  if (!primary) return;
  services.imaging.warm();
  await standby.take(sceneOf(primary, session, place), { burst }, signal);
}

function editInFlight({ standby }: Session): boolean {
  const { count = 0, at = 0 } = standby?.released ?? {};
  return count > 0 && Date.now() - at < EDIT_IN_FLIGHT_MS;
}
