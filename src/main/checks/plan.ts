// What a check is to look at, and what it is to ask. A head start plans in the same way.
import { isDeepStrictEqual } from 'node:util';
import type { CheckOptions } from '../../shared/contract/agent.ts';
import { appIdOf } from './baselines/scene.ts';
import { chooseTarget, type OpenView, openView, routeOf } from './choose-target.ts';
import { deadline } from './deadline.ts';
import type { Camera } from './looking/camera.ts';
import { HeadStart } from './looking/head-start.ts';
import type { Question } from './looking/observe.ts';
import type { Place } from './place.ts';
import type { Services } from '../check/services.ts';
import type { Session } from './session.ts';
import type { Baseline } from './session-state.ts';

const HEAD_START_MS = 30_000;

export interface CheckRequest extends CheckOptions {
  session: Session;
  place: Place;
  source: 'agent' | 'finish' | 'manual';
  dueAt: number;
  /** Where the agent's copy of the compare image goes. */
  hermesHome?: string;
}

/** Starts on the check that an edit will call for, while the model is still thinking. */
export async function lookAhead(services: Services, session: Session, place: Place): Promise<void> {
  const { edit_count } = session.gate;
  const baseline = session.baseline(session.state.primary);
  const dueAt = Date.now() + HEAD_START_MS;
  const open = baseline && (await openView(services, baseline.view, deadline(dueAt)));
  if (!open || session.gate.edit_count !== edit_count) return;
  session.headStart?.discard();
  const camera = cameraOf(services, open, place, baseline);
  session.headStart = new HeadStart(camera, questionOf(session, baseline, dueAt));
}

/** The argument's target, else the baseline's, else the place's; then the route on it. */
export async function targetOf(
  services: Services,
  { session, place, source, target, route }: Omit<CheckRequest, 'dueAt'>,
  signal: AbortSignal,
): Promise<OpenView | undefined> {
  const { viewport } = place.project.config;
  const view = target
    ? { id: target, trusted: source === 'manual', viewport }
    : session.baseline(session.state.primary)?.view;
  const site = await (view
    ? openView(services, view, signal)
    : chooseTarget(services, place, session.state, signal));
  const open = site && route ? await openView(services, routeOf(site, route), signal) : site;
  if (open?.target.info.platform !== 'web') return open;

  // A page keeps its baseline's size, until that has shown nothing and the project asks for another.
  const { last } = session.gate;
  const inVain = last?.failing && last.verdict === 'NO_CHANGE';
  const held = session.baseline(open.view.id)?.view ?? open.view;
  const size = (inVain && viewport) || held.viewport;
  return openView(services, { ...open.view, viewport: size }, signal);
}

/** A page at another viewport is laid out anew, so its baseline says nothing about the edit. */
export function baselineFor(session: Session, { view, target }: OpenView): Baseline | undefined {
  const baseline = session.baseline(view.id);
  const sameSize = isDeepStrictEqual(baseline?.view.viewport, view.viewport);
  return sameSize || target.info.platform !== 'web' ? baseline : undefined;
}

export const cameraOf = (
  services: Services,
  open: OpenView,
  place: Place,
  baseline?: Baseline,
): Omit<Camera, 'scratch' | 'signal'> => ({
  services,
  target: open.target,
  appId: appIdOf(open, place),
  device: baseline?.look.signals.device,
  ignore: [
    ...place.project.config.ignore.filter((item) => typeof item !== 'string'),
    ...services.store.ignores.list(place.project.root).map((ignored) => ignored.region),
    ...(baseline?.flicker ?? []),
  ],
});

export const questionOf = (
  { gate }: Session,
  baseline: Baseline | undefined,
  dueAt: number,
): Question => ({
  before: baseline?.look,
  files: gate.edits.map((edit) => edit.path),
  editedAt: gate.edited_at,
  dueAt,
});
