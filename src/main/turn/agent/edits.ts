// From written files to the session's edits, however they were written.
import path from 'node:path';
import { type Place, placeOf } from '../../project/place.ts';
import { findProject } from '../../project/project.ts';
import { findServers, servedAt } from '../../project/servers/index.ts';
import { type FileKind, fileKindsOf } from '../../project/ui-files.ts';
import { appOf } from '../../session/queries.ts';
import { NO_TARGET_HINT, noBaseline } from '../../session/sentences/to-agent.ts';
import { isInside } from '../../system/paths.ts';
import { OutOfTime } from '../../system/wait.ts';
import { namedTarget, whyNoTarget } from '../choose-app.ts';
import { lookAhead } from '../look-ahead.ts';
import { isInert } from '../pages.ts';
import type { Hint } from './notes.ts';
import { type AgentRequest, placeOfWork } from './request.ts';

export interface WrittenFile {
  path: string;
  kind: FileKind;
  place: Place;
}

const SUREST_FIRST: FileKind[] = ['ui', 'maybe', 'other'];

/** The files that could bear on an app, with their projects. The surest to show comes first. */
export function classifyFiles(
  { services, caller, turn }: AgentRequest,
  paths: string[],
): WrittenFile[] {
  const { trees } = turn.files;
  const known = paths
    .filter((file) => !isInside(file, services.dataDir))
    .map((file) => trees.reduce((at, { watcher }) => watcher.pathInProject(at), file));
  const kinds = new Map<string, ReturnType<typeof fileKindsOf>>();
  const files = [...Map.groupBy(new Set(known), (file) => path.dirname(file)).values()].flatMap(
    (siblings) => {
      const place = placeOf(caller, siblings[0]);
      const { root, marked } = place.project;
      if (!kinds.has(root)) kinds.set(root, fileKindsOf(place.project));
      return siblings
        .map((file) => ({ path: file, kind: kinds.get(root)!(file), place: { ...place, file } }))
        .filter(({ path, kind }) => kind !== 'other' || marked || isInside(path, caller.cwd));
    },
  );
  return SUREST_FIRST.flatMap((kind) => files.filter((file) => file.kind === kind));
}

/** Where a package of a monorepo shows depends on which of the apps run. This finds them. */
export async function findWorkspaceServers(
  { caller }: AgentRequest,
  [file]: string[],
  signal: AbortSignal,
): Promise<void> {
  if (caller.remote || file === undefined || isInert(file)) return;
  const { root, top } = findProject(path.dirname(file), caller.cwd);
  if (root !== top && servedAt(root) === 0) await findServers(top, signal);
}

/** Whether any of the files is a UI file, or may be one. */
export const mayTouchUi = (request: AgentRequest, paths: string[]): boolean =>
  classifyFiles(request, paths).some(({ kind }) => kind !== 'other');

/**
 * Records edits that began at `startedAt` and had landed `at` a time, and starts on their check.
 * Gives a hint if nothing can see them.
 */
export async function recordEdits(
  request: AgentRequest,
  files: WrittenFile[],
  { startedAt, at }: { startedAt: number; at: number },
): Promise<Hint | undefined> {
  const { services, session, turn } = request;
  const [surest] = files;
  if (!surest) return undefined;
  const { place } = surest;
  const pending = turn.baselines.pending.find(
    (each) => each.place.project.root === place.project.root,
  );
  const edits = files.map(({ path, kind, place }) => ({
    path,
    root: place.project.root,
    isUiFile: kind === 'ui',
  }));
  session.applyReviews();
  await turn.edited({ type: 'edit', files: edits, at }, startedAt);

  const app = appOf(session.state, place.project.root);
  if (app?.baseline) services.concurrentEdits.edited(session.id, app.target, services.now());
  if (session.state.apps.some(({ baseline }) => baseline)) {
    lookAhead(services, turn, placeOfWork(request)).catch((error) =>
      services.log('Looking ahead of the check failed', error),
    );
  }
  if (app?.baseline || surest.kind !== 'ui') return undefined;
  if (pending?.foundNothing) {
    const tried = namedTarget(services, place, session.state);
    return { text: `${NO_TARGET_HINT} ${whyNoTarget(place, tried)}`, key: NO_TARGET_HINT };
  }
  const cause = place.project.problem ?? (pending && (pending.obstacle ?? new OutOfTime().message));
  return cause === undefined ? undefined : { text: noBaseline(cause) };
}
