// When baselines are taken. How their frames are captured is in standby.ts.
import type { BaselineResult } from '../../../shared/contract/agent.ts';
import { GlanceError, messageOf } from '../../../shared/errors.ts';
import { count } from '../../../shared/text.ts';
import { noTargetReason } from '../advice.ts';
import { chooseTarget, namedView, type OpenView, openView } from '../choose-target.ts';
import { deadline, within } from '../deadline.ts';
import { owesChange, wantsBaseline } from '../gate/state.ts';
import type { Place } from '../place.ts';
import { bundleIdOf } from '../project/app-id.ts';
import { MAX_ROUTES } from '../project/config.ts';
import type { UiFile } from '../project/ui-files.ts';
import type { Services } from '../services.ts';
import type { Session } from '../session.ts';
import { type Scene, Standby } from './standby.ts';

const BACKGROUND_LIMIT_MS = 30_000;

/** An edit that was blocked never reports back, so the wait for it has to end. */
const EDIT_IN_FLIGHT_MS = 30_000;

/** Starts taking frames that an edit made through the terminal can be judged against. */
export function standBy(services: Services, session: Session, place: Place, editedAt?: number) {
  if (editInFlight(session) || !needsBaseline(session, place)) return;
  const known =
    namedView(services, place, session.state) ??
    (session.state.announced.length > 0 || ['phone', 'universal'].includes(place.project.kind));
  session.standby?.discard();
  const standby = (session.standby = new Standby(services));
  standby.foundNothing = !known;
  if (!known) return;

  const signal = AbortSignal.any([standby.reset(), AbortSignal.timeout(BACKGROUND_LIMIT_MS)]);
  services.imaging.warm();
  const take = async () => {
    const primary = await chooseTarget(services, place, session.state, signal);
    standby.foundNothing = !primary;
    if (!primary) return;
    const scene = sceneOf(primary, session, place);
    await standby.take({ ...scene, editedAt: editedAt ?? scene.editedAt }, { burst: true }, signal);
  };
  take().catch((error) => {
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
    services.imaging.warm();
    const take = async () => {
      const primary = await chooseTarget(services, place, session.state, signal);
      standby.foundNothing = !primary;
      if (primary) await standby.take(sceneOf(primary, session, place), { burst: false }, signal);
    };
    released.ready = within(signal, take()).catch((error) => {
      standby.obstacle = messageOf(error);
      services.log('The baseline before an edit is missing or incomplete', error);
    });
  }
  await released.ready;
}

/** An edit that was let through has landed or failed. */
export function editReturned({ standby }: Session): void {
  if (standby && standby.released.count > 0) standby.released.count--;
}

/** Counts an edit, and stores the frames from before it as baselines if it is the first. */
export function recordEdit(
  services: Services,
  session: Session,
  place: Place,
  { files, firstAt, lastAt }: { files: UiFile[]; firstAt: number; lastAt: number },
): Promise<void> {
  const { state, gate } = session;
  const wanted = needsBaseline(session, place);
  const afresh = wantsBaseline(gate) && !state.on_request;
  const owed = !afresh && owesChange(gate);
  const leads = files.some((file) => file.sure) || !owed;
  const standby = session.standby;
  session.standby = undefined;

  session.apply(
    { type: 'edit', files, at: lastAt },
    {
      on_request: false,
      projects: [...new Set([...(afresh ? [] : state.projects), place.project.root])],
      ...(leads && { lead_file: place.file }),
      ...(afresh && { baselines: [] }),
      ...(wanted && !owed && { primary: undefined }),
    },
  );

  const storeBaselines = async () => {
    // Frames that an edit waited for ended with that wait.
    const cutOff = standby?.released.ready ? Infinity : firstAt;
    const taken = wanted && standby ? await standby.store(cutOff) : [];
    const primary = taken.find((baseline) => baseline.view.id === standby?.primary);
    if (!primary) return;
    // An older frame of the same screen is from before more of the unchecked edits.
    const added = taken.filter((baseline) => !session.baseline(baseline.view.id));
    session.update({
      baselines: [...session.state.baselines, ...added],
      ...((leads || !session.state.primary) && { primary: primary.view.id }),
    });
    if (added.length > 0) session.tell('baseline', `Took a baseline of ${primary.target.name}`);
  };
  return (session.storing = session.storing
    .then(storeBaselines)
    .catch((error) => services.log('A baseline could not be stored', error))
    .finally(() => standby?.discard()));
}

/** Takes the baselines anew, on request. Failures and unchecked edits stand. */
export async function retake(
  services: Services,
  session: Session,
  place: Place,
  { target, byHand }: { target?: string; byHand: boolean },
  signal: AbortSignal,
): Promise<BaselineResult> {
  const { problem, config } = place.project;
  if (problem) throw new GlanceError(problem);
  const named = target ? { id: target, trusted: byHand, viewport: config.viewport } : undefined;
  const primary = named
    ? await openView(services, named, signal)
    : await chooseTarget(services, place, session.state, signal);
  const standby = new Standby(services);
  try {
    if (primary) {
      const scene = { ...sceneOf(primary, session, place), reload: byHand };
      await standby.take(scene, { burst: true }, signal);
    }
    const baselines = await standby.store(Infinity);
    if (!primary || baselines.length === 0) {
      const id = (primary?.view ?? named ?? namedView(services, place, session.state))?.id;
      return { target: null, reason: noTargetReason(place, id) };
    }
    await session.storing;
    session.rest();
    session.update({
      baselines,
      primary: primary.view.id,
      on_request: true,
      ...(named && { named: primary.view }),
    });
    const routes = baselines.length > 1 ? ` and ${count(baselines.length - 1, 'route')}` : '';
    const reason = `Took a baseline of ${primary.target.info.name}${routes}`;
    session.tell('baseline', reason);
    return { target: primary.target.info, reason: `${reason}.` };
  } finally {
    standby.discard();
  }
}

export const appIdOf = ({ target }: OpenView, { project, remote }: Place): string | undefined =>
  project.config.appId ??
  (target.info.platform === 'ios' && !remote ? bundleIdOf(project) : undefined);

/** The first edit in a second project needs its own baseline, since it may have its own target. */
const needsBaseline = ({ gate, state }: Session, { project }: Place): boolean =>
  !state.on_request && (wantsBaseline(gate) || !state.projects.includes(project.root));

function editInFlight({ standby }: Session): boolean {
  const { count = 0, at = 0 } = standby?.released ?? {};
  return count > 0 && Date.now() - at < EDIT_IN_FLIGHT_MS;
}

const sceneOf = (primary: OpenView, { state, gate }: Session, place: Place): Scene => ({
  primary,
  routes: [...new Set([...place.project.config.routes, ...state.routes])].slice(0, MAX_ROUTES),
  appId: appIdOf(primary, place),
  editedAt: gate.edited_at,
});
