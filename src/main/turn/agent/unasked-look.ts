// At the finish Glance looks by itself at whatever the agent's checks have not covered.
import { messageOf } from '../../../shared/errors.ts';
import type { OpenApp } from '../../check/subject.ts';
import { type Place, placeOf } from '../../project/place.ts';
import { isFolderAddress } from '../../project/servers/folder-servers.ts';
import { findServers } from '../../project/servers/index.ts';
import { uncheckedEdits } from '../../session/queries.ts';
import { couldNotLook, notInRunningApp } from '../../session/sentences/to-user.ts';
import type { Edit } from '../../session/state.ts';
import { deadline, within } from '../../system/wait.ts';
import { appKeyOf } from '../../views/view.ts';
import { appInUse, hasSignOfApp, openApp } from '../choose-app.ts';
import { planDueViews } from '../plan-check.ts';
import { runCheck } from '../run-check.ts';
import { classifyFiles } from './edits.ts';
import type { AgentRequest } from './request.ts';

/** Left for the answer itself, after a look that used up its time. */
const ANSWER_MS = 500;

/** Gives the projects whose edits have nothing to show on. What fails is kept for the user. */
export async function lookUnasked(request: AgentRequest): Promise<string[]> {
  const { services, session, turn, caller } = request;
  // A look that has just failed is not worth the agent's time twice.
  if (session.state.reported || session.state.troubles.some(({ kind }) => kind === 'look'))
    return [];
  const dueAt = request.dueAt - ANSWER_MS;
  const signal = deadline(dueAt);
  const { agent, imageFolder } = caller;
  const isBrief = turn.waitedAtEdit === session.state.edit_count;
  const asked = { turn, dueAt, agent, imageFolder, isBrief, source: 'finish' } as const;
  const seen = new Set<string>();
  /** False if the look failed. Finding no app is no failure. */
  const lookAt = async (place: Place, opening: Promise<OpenApp | undefined>) => {
    try {
      const app = await within({ signal }, opening);
      if (!app || seen.has(appKeyOf(app.target))) return true;
      seen.add(appKeyOf(app.target));
      const { edit_count } = session.state;
      await runCheck(services, { ...asked, place, app });
      turn.waitedAtEdit = edit_count;
      return true;
    } catch (error) {
      services.log('Glance could not look at the finish', error);
      const { problem } = place.project;
      const text = problem ?? couldNotLook(messageOf(error));
      session.apply({ type: 'trouble', trouble: { kind: problem ? 'config' : 'look', text } });
      return false;
    }
  };

  const hasUnchecked = (root: string) =>
    uncheckedEdits(session.state).some((edit) => edit.root === root);
  const settled: string[] = [];
  for (const [root, edits] of Map.groupBy(uncheckedEdits(session.state), (edit) => edit.root)) {
    // The look at an earlier project's app may have covered this one's edits too.
    const place = hasUnchecked(root) ? placeToLookAt(request, edits) : undefined;
    const opening = place && appInUse(services, place, session.state, signal);
    if (place && opening && !(await lookAt(place, opening))) continue;
    settled.push(root);
    if (place && !(await opening)) await tellIfOtherAppRuns(request, place, edits, signal);
  }
  for (const app of session.state.apps) {
    if (planDueViews(app, session.state).length === 0) continue;
    const place = placeOf({ ...caller, cwd: app.roots.at(-1) ?? caller.cwd });
    // Glance's own server may have to be started again.
    const isOurs = isFolderAddress(place.project.root, app.target);
    await lookAt(
      place,
      isOurs ? appInUse(services, place, session.state, signal) : openApp(services, app, signal),
    );
  }
  return settled.filter(hasUnchecked);
}

/** With nothing running, nobody expects a look. With another app of the repository, silence would mislead. */
async function tellIfOtherAppRuns(
  { session }: AgentRequest,
  { project: { root, top }, remote }: Place,
  edits: Edit[],
  signal: AbortSignal,
): Promise<void> {
  const files = edits.filter(({ isUiFile }) => isUiFile).map(({ path }) => path);
  if (remote || root === top || files.length === 0) return;
  const other = (await findServers(top, signal)).find(({ api }) => !api);
  const text = other && notInRunningApp(files, other.url);
  if (text) session.apply({ type: 'trouble', trouble: { kind: 'app', text } });
}

/** The place of the edit that is surest to show, unless none of a project's edits could. */
function placeToLookAt(request: AgentRequest, edits: Edit[]): Place | undefined {
  const paths = edits.map((edit) => edit.path);
  const [surest] = classifyFiles(request, paths);
  if (!surest) return undefined;
  const { kind, place } = surest;
  const mayShow =
    kind !== 'other' ||
    place.project.problem ||
    hasSignOfApp(request.services, place, request.session.state);
  return mayShow ? place : undefined;
}
