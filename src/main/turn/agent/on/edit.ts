// Edits made with a file tool, which says what it is about to write and what it wrote.
import { writtenAt } from '../../../project/changes/walk.ts';
import { appOf, editsOf, standingFailures } from '../../../session/queries.ts';
import { deadline, endsWithin } from '../../../system/wait.ts';
import { isSite } from '../../../views/view.ts';
import { classifyFiles, findWorkspaceServers, recordEdits } from '../edits.ts';
import type { EventOf, Outcome } from '../event.ts';
import { hintOnce, joinLines, mediaNotes, takeComments } from '../notes.ts';
import type { AgentRequest } from '../request.ts';
import { noteWrites } from '../writes.ts';

/** Some file systems keep a file's time in whole seconds. */
const FILE_TIME_SLACK_MS = 1000;

/** Holds a write until its app has a before, or until that has taken too long. */
export async function onWillEdit(
  request: AgentRequest,
  { paths }: EventOf<'will_edit'>,
): Promise<Outcome> {
  const { services, session, turn } = request;
  const dueAt = Math.min(request.dueAt, Date.now() + services.waits.baseline);
  await findWorkspaceServers(request, paths, deadline(dueAt));
  const files = classifyFiles(request, paths);
  const [surest] = files;
  if (!surest) return {};
  const known = files.map((file) => file.path);
  const prepare = async () => {
    session.applyReviews();
    await turn.files.texts?.willEdit(known);
    // The user may have edited since the befores in hand were taken.
    if (!turn.baselines.isEditInFlight) await noteWrites({ ...request, dueAt });
    const mayShow = surest.kind !== 'other';
    const renew = mayShow && holdsStalePhone(request, surest.place.project.root);
    await Promise.all([
      turn.baselines.beforeEdit(surest.place, { dueAt, files: known, mayShow, renew }),
      turn.noteBackEnd(surest.place, dueAt),
    ]);
  };
  const preparing = prepare().catch((error) => services.log('No baseline was taken', error));
  await endsWithin(preparing, dueAt - Date.now());
  return {};
}

/** A phone's baseline that was held only for a README may be of a screen that has since been left. */
function holdsStalePhone(request: AgentRequest, root: string): boolean {
  const { state } = request.session;
  const app = appOf(state, root);
  if (!app?.baseline || isSite(app.target) || standingFailures(state).length > 0) return false;
  const files = classifyFiles(
    request,
    editsOf(state, app).map(({ path }) => path),
  );
  return files.length > 0 && files.every(({ kind }) => kind === 'other');
}

/** Records what a file tool wrote, and gives the notes for its result. */
export async function onEdited(request: AgentRequest, event: EventOf<'edited'>): Promise<Outcome> {
  const { services, turn, caller } = request;
  const { paths, startedAt, canCarryNote, texts = [] } = event;
  const hint = await noteEdited(request, paths, startedAt).catch((error) =>
    services.log('An edit could not be recorded', error),
  );
  turn.baselines.editEnded();
  if (!canCarryNote) return {};
  const call = { texts, made: [], written: caller.remote ? [] : paths };
  return {
    mediaNotes: await mediaNotes(request, call),
    toAgent: joinLines(hintOnce(request, hint || undefined), takeComments(request, 'tool')),
  };
}

/** Records files that are known to have been written since `startedAt`. */
export async function noteEdited(request: AgentRequest, paths: string[], startedAt: number) {
  const { turn, caller } = request;
  const files = classifyFiles(request, paths);
  const now = Date.now();
  for (const tree of turn.files.trees) tree.learn(files.map((file) => file.path));
  // A dev server often updates the page before we hear of the edit, so the true time matters.
  const times = await Promise.all(
    files.map(async ({ path }) => (caller.remote ? now : ((await writtenAt(path)) ?? now))),
  );
  const latest = Math.min(now, Math.max(...times));
  // A file that is older than the call was not where the tool said.
  return recordEdits(request, files, {
    startedAt,
    at: latest < startedAt - FILE_TIME_SLACK_MS ? now : latest,
  });
}
