// Which site or device shows a project. This is the one place that answers it.
import path from 'node:path';
import { GlanceError } from '../../shared/errors.ts';
import { isDown } from '../capture/loopback.ts';
import { linkTo } from '../check/phone/dev-link.ts';
import type { OpenApp } from '../check/subject.ts';
import { announcedFor } from '../project/announced.ts';
import type { Place } from '../project/place.ts';
import { plainHomeOf } from '../project/plain-site.ts';
import { findProject, isOtherCheckout, mainCheckoutOf, type Project } from '../project/project.ts';
import { findPages } from '../project/routes/find-pages.ts';
import { hasStorybook, isStory, storiesFor, storybookAt } from '../project/routes/stories.ts';
import { bundlerPortsOf } from '../project/servers/bundlers.ts';
import { isFolderAddress } from '../project/servers/folder-servers.ts';
import { findServers, firstWithPage } from '../project/servers/index.ts';
import { findMetro } from '../project/servers/metro.ts';
import { isWebFile } from '../project/ui-files.ts';
import { appAt, appOf } from '../session/queries.ts';
import { noTarget, workTreeNotShown } from '../session/sentences/to-agent.ts';
import { type Address, NEW_SESSION, type SessionState } from '../session/state.ts';
import { within } from '../system/wait.ts';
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
  // Glance's own server stands in only for as long as the project needs no other.
  if (!held?.baseline || isFolderAddress(place.project.root, held.target))
    return chooseApp(services, place, state, signal);
  const moved = (await isServerDown(held)) && (await chooseRunning(services, place, state, signal));
  const isThere = moved && isSite(moved.target) && !(await isServerDown(moved));
  return isThere ? moved : openApp(services, held, signal);
}

/** The app that a project's server was before it took another port, if it has. */
async function movedFrom(state: SessionState, root: string, app: Address) {
  const held = appOf(state, root);
  if (!held || isSameApp(held, app) || appAt(state, app) || !isSite(app.target)) return undefined;
  return isFolderAddress(root, held.target) || (await isServerDown(held)) ? held : undefined;
}

/** What runs or was named, else Glance's own server for a folder of pages, else a booted phone. */
export async function chooseApp(
  services: Services,
  place: Place,
  state: SessionState = NEW_SESSION,
  signal: AbortSignal,
): Promise<OpenApp | undefined> {
  const { project, file, remote } = place;
  if (project.problem) throw new GlanceError(project.problem);
  const running = await chooseRunning(services, place, state, signal);
  if (remote) return running;
  const target =
    (await storybookFor(place, running, signal)) ??
    (running ? undefined : await servePages(services, place, state));
  if (target) return openApp(services, { target, trusted: false }, signal);
  if (running || namedTarget(services, place, state)) return running;

  if (project.kind === 'web' || project.kind === 'server') return undefined;
  if (project.kind === 'unknown' && file && isWebFile(file)) return undefined;
  const info = (await services.targets.discoverPhone(signal))?.info;
  return info && { target: info.device_id, trusted: false, info };
}

/** Whether an edit belongs in another app than the one that was chosen before its file was known. */
export async function needsOtherApp(
  services: Services,
  place: Place,
  state: SessionState,
  chosen: OpenApp | undefined,
  signal: AbortSignal,
): Promise<boolean> {
  if (place.remote || !hasStorybook(place.project)) return false;
  const now = chosen && (await chooseApp(services, place, state, signal));
  return !now || !isSameApp(now, chosen);
}

/** A named target, else the project's own server. */
async function chooseRunning(
  services: Services,
  place: Place,
  state: SessionState,
  signal: AbortSignal,
) {
  const named = namedTarget(services, place, state);
  if (place.remote) return named && openApp(services, named, signal);
  const isOthers = named && (await showsOtherCheckout(named, place.project, state, signal));
  if (named && !isOthers && !(await givesWay(named, place)))
    return openApp(services, named, signal);

  const phone = !named && (await phoneInUse(services, place, state, signal));
  if (phone) return phone;
  const url = await ownServer(place, state, signal);
  // The named page stays the usual one on the server that takes its place.
  const page = named && URL.parse(named.target)?.pathname.slice(1);
  if (url)
    return openApp(
      services,
      { target: page ? new URL(`/${page}`, url).href : url, trusted: false },
      signal,
    );
  return named && !isOthers ? openApp(services, named, signal) : undefined;
}

/** Metro also serves a web build, but a booted phone that has had its code from it comes first. */
async function phoneInUse(
  services: Services,
  place: Place,
  state: SessionState,
  signal: AbortSignal,
) {
  const { project } = place;
  if (project.kind !== 'universal') return undefined;
  // The agent has started it for the web.
  if ((await announcedFor(project, state.announced)).own.length > 0) return undefined;
  if (!(await findMetro(project.root, signal).catch(() => undefined))) return undefined;
  const info = (await services.targets.discoverPhone(signal).catch(() => undefined))?.info;
  const link = info && (await within({ signal }, linkTo(services, place, info).ready));
  return link && { target: info.device_id, trusted: false, info };
}

/** The project's Storybook, if one runs and no page of the `app` shows the edit. */
async function storybookFor(
  { project, file }: Place,
  app: OpenApp | undefined,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (!hasStorybook(project) || (app && !isSite(app.target))) return undefined;
  const server = (await findServers(project.root, signal)).find((each) => each.isCatalogue);
  if (!server) return undefined;
  const target = storybookAt(server.url);
  if (!app || isSameApp(app, { target })) return target;
  if (!file) return undefined;
  if (isStory(file)) return target;
  const { pages, unfilled } = await findPages(
    { project, target: app.target, named: [], seen: [] },
    [file],
  );
  if (unfilled.length > 0 || pages.some(({ reach }) => reach !== 'unknown')) return undefined;
  const stories = await storiesFor({ project, target }, [file]);
  return stories.some(({ reach }) => reach === 'shows') ? target : undefined;
}

/** Serves a project that is nothing but pages, and gives its usual one. */
async function servePages(services: Services, place: Place, state: SessionState) {
  const { project, file } = place;
  if (namedTarget(services, place, state)) return undefined;
  const held = appOf(state, project.root)?.target;
  const shown = held && isFolderAddress(project.root, held) && new URL(held).pathname;
  const edited = [
    file,
    ...state.edits.map((edit) => edit.path),
    shown && path.join(project.root, shown),
  ];
  const home = plainHomeOf(
    project,
    edited.filter((each) => typeof each === 'string'),
  );
  return home && (await services.folderServers.serve(project.root)) + home;
}

/** Whether a target's server is known to run in another work tree of the project's repository. */
async function showsOtherCheckout(
  app: Address,
  project: Project,
  state: SessionState,
  signal: AbortSignal,
) {
  const main = mainCheckoutOf(project);
  if (!main || !isSite(app.target)) return false;
  const twin = path.join(main, path.relative(project.repository!, project.root));
  const servers = [...state.announced, ...(await findServers(twin, signal))];
  const folder = servers.findLast(({ url }) => isSameApp({ target: url }, app))?.folder;
  return folder !== undefined && isOtherCheckout(findProject(folder), project);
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
  mainCheckoutOf(project) && project.kind !== 'phone' && !remote
    ? workTreeNotShown(project.root, tried?.target)
    : noTarget(
        { isWeb: project.kind === 'web' || project.kind === 'server', remote },
        tried?.target,
      );

export const isServerDown = async ({ target }: Address): Promise<boolean> =>
  /^https?:/.test(target) && URL.canParse(target) && isDown(new URL(target));

/**
 * What the user pinned is never replaced. A URL from the repository or an argument gives way when
 * the server has moved, and in a work tree, where that port may show another work tree's code.
 */
async function givesWay(named: Address & { root?: string }, { project }: Place): Promise<boolean> {
  if (named.trusted && named.root === undefined) return false;
  const isCommitted = named.root === undefined && isSite(named.target);
  return (isCommitted && !!mainCheckoutOf(project)) || isServerDown(named);
}

async function ownServer(
  { project, backEnd, file }: Place,
  state: SessionState,
  signal: AbortSignal,
) {
  if (project.kind === 'phone') return undefined;
  const { own, neighbour } = await announcedFor(project, state.announced);
  const bundlers = bundlerPortsOf(project.root);
  const mayHavePages = (url: string) => !bundlers.includes(new URL(url).port);
  const found = project.marked ? await findServers(project.root, signal) : [];
  const servers = found.filter(({ url }) => mayHavePages(url));
  // A Storybook announces itself as an app does.
  const announced = own
    .filter(mayHavePages)
    .filter(
      (target) =>
        !servers.some(
          ({ url, isCatalogue }) => isCatalogue && isSameApp({ target: url }, { target }),
        ),
    );
  const sites = servers.flatMap(({ url, api, isCatalogue }) => (api || isCatalogue ? [] : url));
  // So does a bundler that only serves another server's scripts, and whose top is a 404.
  if (announced.length > 0) return firstWithPage([...announced, ...sites], signal);
  // A server with no page at its top may have others, as it must if a template was edited.
  const hasPages = project.kind === 'web' || (file !== undefined && isWebFile(file));
  const running = servers.find(({ api }) => !api || hasPages);
  const other = running?.url ?? (neighbour && mayHavePages(neighbour) ? neighbour : undefined);
  if (other || !backEnd) return other;
  // A back end may serve its front end itself.
  return (await findServers(backEnd.root, signal)).find(({ api }) => !api)?.url;
}

/** Records that an app shows a place's project, also when it is an earlier one on a new port. */
export async function adoptApp(session: Session, { project }: Place, app: OpenApp, named = false) {
  const { root, config } = project;
  const was = await movedFrom(session.state, root, app);
  if (was) session.move(was.target, app.target);
  const address = { target: app.target, trusted: app.trusted };
  session.apply({ type: 'serve', app: address, root, viewport: config.viewport, named });
}
