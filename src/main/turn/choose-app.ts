// Which site or device shows a project. This is the one place that answers it.
import { GlanceError } from '../../shared/errors.ts';
import { isDown } from '../capture/loopback.ts';
import type { OpenApp } from '../check/subject.ts';
import { announcedFor } from '../project/announced.ts';
import type { Place } from '../project/place.ts';
import { isLinkedWorkTree } from '../project/project.ts';
import { findServers } from '../project/servers/index.ts';
import { isWebFile } from '../project/ui-files.ts';
import { appAt, appOf } from '../session/queries.ts';
import { noTarget } from '../session/sentences/to-agent.ts';
import { type Address, NEW_SESSION, type SessionState } from '../session/state.ts';
import { isSameApp, isSite } from '../views/view.ts';
import type { Services } from './services.ts';
import type { Session } from './session.ts';

/** The app that a project has a baseline of, and otherwise the one that it would choose now. */
export async function appInUse(
  services: Services,
  place: Place,
  state: SessionState,
  signal: AbortSignal,
): Promise<OpenApp | undefined> {
  if (place.project.problem) throw new GlanceError(place.project.problem);
  const held = appOf(state, place.project.root);
  if (!held?.baseline) return chooseApp(services, place, state, signal);
  const moved = (await isServerDown(held)) && (await chooseApp(services, place, state, signal));
  const isThere = moved && isSite(moved.target) && !(await isServerDown(moved));
  return isThere ? moved : openApp(services, held, signal);
}

/** The app that a project's server was before it took another port, if it has. */
async function movedFrom(state: SessionState, root: string, app: Address) {
  const held = appOf(state, root);
  if (!held || isSameApp(held, app) || appAt(state, app) || !isSite(app.target)) return undefined;
  return (await isServerDown(held)) ? held : undefined;
}

/** A named target, else the project's own server, else a booted phone. */
export async function chooseApp(
  services: Services,
  place: Place,
  state: SessionState | undefined,
  signal: AbortSignal,
): Promise<OpenApp | undefined> {
  const { project, file, remote } = place;
  if (project.problem) throw new GlanceError(project.problem);
  const named = namedTarget(services, place, state);
  if (named && (remote || !(await givesWay(named, place)))) return openApp(services, named, signal);
  if (remote) return undefined;

  const url = await ownServer(place, state ?? NEW_SESSION, signal);
  // The named page stays the usual one on the server that takes its place.
  const page = named && URL.parse(named.target)?.pathname.slice(1);
  if (url)
    return openApp(
      services,
      { target: page ? new URL(`/${page}`, url).href : url, trusted: false },
      signal,
    );
  if (named) return openApp(services, named, signal);

  if (project.kind === 'web' || project.kind === 'server') return undefined;
  if (project.kind === 'unknown' && file && isWebFile(file)) return undefined;
  const info = (await services.targets.discoverPhone(signal))?.info;
  return info && { target: info.device_id, trusted: false, info };
}

export async function openApp(
  { targets }: Services,
  { target, trusted }: Address,
  signal: AbortSignal,
): Promise<OpenApp | undefined> {
  const info = (await targets.open(target, { trusted }, signal))?.info;
  return info && { target: info.device_id, trusted, info };
}

/** The target that someone named for this place. */
export function namedTarget(
  { store }: Services,
  { project, device }: Place,
  state?: SessionState,
): Address | undefined {
  if (project.config.target) return { target: project.config.target, trusted: false };
  const users = device ?? store.settings.get().target;
  if (users) return { target: users, trusted: true };
  return state?.named?.root === project.root ? state.named : undefined;
}

/** With no sign of an app, a simulator that happens to run is none of our business. */
export const hasSignOfApp = (services: Services, place: Place, state: SessionState): boolean =>
  place.project.kind !== 'unknown' ||
  state.announced.length > 0 ||
  namedTarget(services, place, state) !== undefined;

/** Why there is nothing to look at in a place. `tried` is the target that was wanted. */
export const whyNoTarget = ({ project, remote }: Place, tried?: Address): string =>
  noTarget({ isWeb: project.kind === 'web' || project.kind === 'server', remote }, tried?.target);

export const isServerDown = async ({ target }: Address): Promise<boolean> =>
  /^https?:/.test(target) && URL.canParse(target) && isDown(new URL(target));

/**
 * What the user pinned is never replaced. A URL from the repository or an argument gives way when
 * the server has moved, and in a work tree, where that port may show another work tree's code.
 */
async function givesWay(named: Address & { root?: string }, { project }: Place): Promise<boolean> {
  if (named.trusted && named.root === undefined) return false;
  const isCommitted = named.root === undefined && isSite(named.target);
  return (isCommitted && isLinkedWorkTree(project)) || isServerDown(named);
}

async function ownServer({ project, file }: Place, state: SessionState, signal: AbortSignal) {
  if (project.kind === 'phone') return undefined;
  const { own, neighbour } = await announcedFor(project, state.announced);
  if (own) return own;
  const servers = project.marked ? await findServers(project.root, signal) : [];
  // A server with no page at its top may have others, as it must if a template was edited.
  const hasPages = project.kind === 'web' || (file !== undefined && isWebFile(file));
  const running = servers.find(({ api }) => !api || hasPages);
  return running?.url ?? neighbour;
}

/** Records that an app shows a place's project, also when it is an earlier one on a new port. */
export async function adoptApp(session: Session, { project }: Place, app: OpenApp, named = false) {
  const { root, config } = project;
  const was = await movedFrom(session.state, root, app);
  if (was) session.move(was.target, app.target);
  const address = { target: app.target, trusted: app.trusted };
  session.apply({ type: 'serve', app: address, root, viewport: config.viewport, named });
}
