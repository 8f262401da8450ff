// Having a site's recording hold what an edit is about to change.
import path from 'node:path';
import type { Baseline } from '../../before/baseline.ts';
import type { Recording } from '../../before/recording/recording.ts';
import { writtenSince } from '../../project/changes/walk.ts';
import type { Project } from '../../project/project.ts';
import type { Site } from '../../project/routes/index.ts';
import { isInside } from '../../system/paths.ts';
import { deadline } from '../../system/wait.ts';
import { isInert, pagesFor, routesOf } from '../pages.ts';
import type { Services } from '../services.ts';

/** It only tells which page to look at first. */
const SCAN_LIMIT_MS = 3000;
/** An agent may name a page that the edit was not known to reach, so those get this long too. */
const OTHER_PAGES_MS = 400;
/** More pages than this are not worth a wait before each edit. */
const MAX_PAGES = 40;
const MAX_DEPTH = 2;

/** The recordings of some baselines that have not expired. */
export const recordingsOf = ({ recordings }: Services, baselines: Baseline[]): Recording[] =>
  [...new Set(baselines.map(({ recording }) => recording))].flatMap(
    (id) => (id && recordings.get(id)) || [],
  );

/** Keeps what some files, and the pages that show them, are served as now. Gives those pages. */
export async function recordFiles(
  recording: Recording,
  site: Site,
  files: string[],
  signal: AbortSignal,
) {
  const edited = [...recording.cache.parts.edits.keys()];
  const briefly = () => deadline(Date.now() + OTHER_PAGES_MS, signal);
  const find = (some: string[]) => pagesFor({ ...site, seen: recording.pages.all() }, some);
  const recordOthers = async () => {
    const drawn = (await find([])).pages.filter(({ isClientRoute }) => !isClientRoute);
    await recording.recordHtml(drawn.map(({ route }) => route).slice(0, MAX_PAGES), briefly());
  };

  let found = await pagesFor(site, files);
  // A link tells the value of a route's parameter. It is on a page above that route, or else on any.
  for (let depth = 0; depth < MAX_DEPTH && found.unfilled.length > 0; depth++) {
    await recording.recordHtml(routesOf(found), signal);
    found = await find(files);
  }
  if (found.unfilled.length > 0 && edited.length === 0) {
    await recordOthers();
    found = await find(files);
  }
  const routes = routesOf(found).slice(0, MAX_PAGES);
  if (routes.length === 0) return routes;
  const reached = edited.length > 0 ? (await find(edited)).pages : [];
  const isTold = reached.every(({ reach }) => reach !== 'unknown');
  const spared = routes.filter((route) => isTold && !reached.some((page) => page.route === route));
  await recording.beforeEdit({ files, routes, spared: edited.length > 0 ? spared : [] }, signal);
  if (edited.length === 0) {
    await recording.recordHtml(found.alike.flat(), briefly());
    await recordOthers();
  }
  return routes;
}

/** Records every known page, for an edit that may come with no warning. */
export async function recordSite(recording: Recording, site: Site): Promise<void> {
  const known = async () =>
    routesOf(await pagesFor({ ...site, seen: recording.pages.all() }, [])).slice(0, MAX_PAGES);
  const first = await known();
  await recording.recordAll(first);
  // Their links have filled in the parameters of others.
  await recording.recordMore((await known()).filter((route) => !first.includes(route)));
}

/** No hook tells of a person's edits. This finds them, and tells the baseline's recording. */
export async function editsByHand(services: Services, project: Project, baseline: Baseline) {
  const scan = () => writtenSince(project.top, baseline.at, AbortSignal.timeout(SCAN_LIMIT_MS));
  const written = project.marked ? await scan().catch(() => []) : [];
  const files = written.filter((file) => !isInside(file, services.dataDir));
  // Told of a file that it cannot place, a recording takes nothing new for a before.
  const edited = files.some((file) => !isInert(file))
    ? files
    : [path.join(project.root, 'unknown')];
  for (const each of recordingsOf(services, [baseline])) each.edited(edited, services.now());
  return files;
}
