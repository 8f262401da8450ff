// A request for a check: whose it is, which app it means, and the answer when there is none.
import type { Check } from '../../shared/check.ts';
import type { CheckOptions } from '../../shared/contract/agent.ts';
import { GlanceError } from '../../shared/errors.ts';
import type { OpenApp } from '../check/subject.ts';
import type { Place } from '../project/place.ts';
import { appAt, appOf } from '../session/queries.ts';
import {
  adoptApp,
  appInUse,
  isServerDown,
  namedTarget,
  openApp,
  whyNoTarget,
} from './choose-app.ts';
import { noTargetEntry, type Origin } from './record.ts';
import type { Services } from './services.ts';
import type { Turn } from './turn.ts';

export interface CheckRequest extends CheckOptions {
  turn: Turn;
  place: Place;
  /** At the `finish` Glance looks unasked, and records nothing unless there is news. */
  source: 'agent' | 'finish' | 'manual';
  dueAt: number;
  /** The agent has waited for these views once already, so only those that are ready are added. */
  isBrief?: boolean;
  /** Cancels the check. */
  signal?: AbortSignal;
  agent?: string;
  /** Where the agent's copy of the compare image goes. */
  imageFolder?: string;
  /** The app to look at, if it is not the place's. */
  app?: OpenApp;
}

/** The app that the request names, or else its place's. */
export async function appFor(services: Services, request: CheckRequest, signal: AbortSignal) {
  const {
    turn: { session },
    place,
    source,
    target,
  } = request;
  if (place.project.problem) throw new GlanceError(place.project.problem);
  const app = target
    ? await openApp(services, { target, trusted: source === 'manual' }, signal)
    : await appInUse(services, place, session.state, signal);
  if (!app) return undefined;
  const known = appAt(session.state, app);
  // Naming another project's app, or another page of a known one, does not make it this project's.
  const isOthers = target && known?.roots.length && appOf(session.state, place.project.root);
  if (!isOthers && !(await isServerDown(app))) await adoptApp(session, place, app, !!target);
  return app;
}

/** A server that never answered has not died, and nor has one that the agent stopped. */
export async function hasNothingToShow(
  { turn, source }: CheckRequest,
  app: OpenApp,
): Promise<boolean> {
  const hadAnswered = appAt(turn.session.state, app)?.baseline;
  return (!hadAnswered || (source === 'finish' && turn.hasKilled)) && isServerDown(app);
}

/** Records that there was nothing to look at, unless nobody asked. `down` was tried. */
export function recordNoTarget(
  services: Services,
  request: CheckRequest,
  down?: OpenApp,
): Check | undefined {
  const {
    turn: { session },
    source,
    place,
    target,
  } = request;
  if (source === 'finish') return undefined;
  const { state } = session;
  const tried = target
    ? { target, trusted: false }
    : (appOf(state, place.project.root) ?? namedTarget(services, place, state));
  const files = state.edits.map((edit) => edit.path);
  const entry = noTargetEntry(originOf(request, files), whyNoTarget(place, down ?? tried));
  const text = `NO_TARGET: ${entry.check.reason}`;
  services.store.entries.add(entry);
  services.store.story.add(session.id, state.turn, {
    at: services.now(),
    kind: 'check',
    text,
    finding: { code: 'NO_TARGET', text: entry.check.reason },
    entry_id: entry.id,
  });
  return entry.check;
}

export const originOf = (
  { turn: { session }, place, source, agent }: CheckRequest,
  files: string[],
): Origin => ({
  session: session.id,
  turn: session.state.turn,
  project: place.project.root || null,
  files,
  source,
  agent,
});
