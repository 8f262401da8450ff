import { GlanceError } from '../../shared/errors.ts';
import { quote } from '../../shared/text.ts';
import { isDown } from '../capture/loopback.ts';
import type { Target } from '../capture/target.ts';
import type { Place } from './place.ts';
import { findProject, isInside, type Project } from '../project/project.ts';
import { isWebFile } from '../project/ui-files.ts';
import type { Services } from '../check/services.ts';
import type { SessionState, View } from './session-state.ts';

export interface OpenView {
  view: View;
  target: Target;
}

/** The target that someone named for this place. One that is not running is never replaced. */
export function namedView(
  { store }: Services,
  { project, device }: Place,
  state?: SessionState,
): View | undefined {
  const { target, viewport } = project.config;
  if (target) return { id: target, trusted: false, viewport };
  const users = device ?? store.settings.get().target;
  if (users) return { id: users, trusted: true, viewport };
  return state?.named?.root === project.root ? { ...state.named.view, viewport } : undefined;
}

/** What to look at when no argument and no baseline says. */
export async function chooseTarget(
  services: Services,
  place: Place,
  state: SessionState | undefined,
  signal: AbortSignal,
): Promise<OpenView | undefined> {
  const { project, file, remote } = place;
  if (project.problem) throw new GlanceError(project.problem);
  const named = namedView(services, place, state);
  if (named && !(await hasMoved(named, state))) return openView(services, named, signal);
  if (remote) return undefined;

  const url = await announcedFor(project, state?.announced ?? []);
  const { viewport } = project.config;
  if (url) return openView(services, { id: url, trusted: false, viewport }, signal);
  if (named) return openView(services, named, signal);

  if (project.kind === 'web' || project.kind === 'server') return undefined;
  if (project.kind === 'unknown' && file && isWebFile(file)) return undefined;
  const target = await services.targets.discoverPhone(signal);
  return target && { target, view: { id: target.info.device_id, trusted: false } };
}

export async function openView(
  { targets }: Services,
  view: View,
  signal: AbortSignal,
): Promise<OpenView | undefined> {
  const target = await targets.open(view.id, view, signal);
  return target && { target, view: { ...view, id: target.info.device_id } };
}

/** Another page of the same site. */
export function routeOf({ view, target }: OpenView, route: string): View {
  if (target.info.platform !== 'web') {
    throw new GlanceError(`A route needs a web target, and ${target.info.name} is a phone.`);
  }
  const url = URL.parse(route, view.id);
  if (url?.origin !== new URL(view.id).origin) {
    throw new GlanceError(`The route ${quote(route)} is not a page of ${view.id}.`);
  }
  return { ...view, id: url.href };
}

/** A URL from an earlier argument gives way when its server is restarted on another port. */
async function hasMoved({ id }: View, state?: SessionState): Promise<boolean> {
  return id === state?.named?.view.id && /^https?:/.test(id) && isDown(new URL(id));
}

/** The project's own server if it has one, else one that may serve it along with others. */
async function announcedFor(project: Project, announced: SessionState['announced']) {
  if (project.kind === 'phone') return undefined;
  // A test run announces servers too, and they are gone when it ends.
  const down = await Promise.all(announced.map(({ url }) => isDown(new URL(url))));
  const servers = announced
    .filter((_server, index) => !down[index])
    .toSorted((a, b) => b.rank - a.rank)
    .map(({ url, folder }) => ({ url, owner: findProject(folder) }));
  const mayServe = (owner: Project) =>
    !owner.marked ||
    isInside(project.root, owner.root) ||
    isInside(owner.root, project.root) ||
    (owner.kind === 'web' && !!owner.repository && owner.repository === project.repository);
  const server =
    servers.findLast(({ owner }) => owner.root === project.root) ??
    // A phone app's neighbours are its back end or its web site, not the app itself.
    servers.findLast(({ owner }) => project.kind !== 'universal' && mayServe(owner));
  return server?.url;
}
