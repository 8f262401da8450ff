// What the agent's commands tell: the files that they change, and the servers that they start.
import { findAnnouncement } from '../../../capture/announcements.ts';
import { placeOf } from '../../../project/place.ts';
import { uncheckedUiEdits } from '../../../session/queries.ts';
import { remind } from '../../../session/sentences/to-agent.ts';
import { deadline } from '../../../system/wait.ts';
import { filesNamedIn, onlyReads } from '../command-line.ts';
import { classifyFiles, findWorkspaceServers } from '../edits.ts';
import type { EventOf, Outcome } from '../event.ts';
import { hintOnce, joinLines, mediaNotes, takeComments } from '../notes.ts';
import { projectsWithoutTarget } from '../projects-without-target.ts';
import type { AgentRequest } from '../request.ts';
import { noteWrites, watchFiles, watchNamedTrees, type Writes } from '../writes.ts';
import { onWillRead } from './read.ts';

/** Between the start of a command and our hearing of it lie other hooks, and coarse clocks. */
const CLOCK_SLACK_MS = 250;

/** A lone `&`, which `&&` and `2>&1` are not, or a command that detaches its child. */
const KEEPS_RUNNING = /(?<![&>])&(?![&>])|\b(nohup|setsid)\b/;

/** A command may edit, so it lets a before that is still being taken finish, if that is soon. */
export async function onWillRun(
  request: AgentRequest,
  { command = '' }: EventOf<'will_run'>,
): Promise<Outcome> {
  const { services, turn, caller, dueAt } = request;
  watchFiles(request, caller.cwd);
  const paths = caller.remote ? [] : filesNamedIn(command, caller.cwd);
  if (onlyReads(command)) return onWillRead(request, { paths });
  await findWorkspaceServers(request, paths, deadline(dueAt));
  const named = classifyFiles(request, paths);
  if (named[0]) await turn.noteBackEnd(named[0].place, dueAt);
  await turn.baselines.beforeCommand(named[0]?.place ?? placeOf(caller), {
    dueAt: Math.min(dueAt, Date.now() + services.waits.baseline),
    files: named.flatMap(({ kind, path }) => (kind === 'other' ? [] : path)),
  });
  turn.files.commandBegins();
  return {};
}

/** Records what a tool other than a file tool did, and gives the notes for its result. */
export async function onRan(request: AgentRequest, event: EventOf<'ran'>): Promise<Outcome> {
  const { services, session } = request;
  const { folder, command, output = '', texts = [], made = [], startedAt, canCarryNote } = event;
  const writes = await recordCommand(request, event).catch((error): Writes => {
    services.log('What a command changed could not be recorded', error);
    return { paths: [] };
  });
  if (!canCarryNote) return {};

  // A script's own file tools count too, and their results reach no model.
  const didEdit =
    session.state.edited_at >= startedAt - (writes.paths.length > 0 ? CLOCK_SLACK_MS : 0);
  const wantsReminder = event.remind && (didEdit || !event.mayWrite);
  const note = writes.hint
    ? hintOnce(request, writes.hint)
    : wantsReminder
      ? await reminder(request)
      : undefined;
  const said = [output, command ?? '', ...texts].filter(Boolean);
  return {
    mediaNotes: await mediaNotes(request, {
      folder,
      command,
      texts: said,
      made,
      written: writes.paths,
      rewritten: writes.rewritten,
    }),
    toAgent: joinLines(note, takeComments(request, 'tool')),
    canSkipWillRun:
      event.mayWrite && request.turn.baselines.isReadyForCommands(placeOf(request.caller)),
  };
}

async function recordCommand(request: AgentRequest, event: EventOf<'ran'>): Promise<Writes> {
  const { session, caller } = request;
  const { command = '', folder = caller.cwd, output, startedAt, mayWrite, background } = event;
  if (caller.remote) return { paths: [] };
  if ((mayWrite || command) && !onlyReads(command)) request.turn.ran(command, background);
  let writes: Writes = { paths: [] };
  if (mayWrite && !onlyReads(command)) {
    watchFiles(request, folder);
    watchNamedTrees(request, command);
    const from = Math.max(startedAt - CLOCK_SLACK_MS, session.state.edited_at + 1);
    writes = await noteWrites(request, { from, to: Date.now(), startedAt });
    if (background || KEEPS_RUNNING.test(command)) {
      for (const tree of request.turn.files.trees) tree.expectWritesFrom(Date.now());
    }
  }
  if (mayWrite || output) noteServer(request, { command, folder, output });
  return writes;
}

/** A server that has just started shows the app from before the edits that are to come. */
function noteServer(
  request: AgentRequest,
  ran: { command: string; folder: string; output?: string },
): void {
  const { session, caller } = request;
  const { baselines } = request.turn;
  const server = findAnnouncement(ran.output ?? '', ran.command);
  const isNew = server && !session.state.announced.some(({ url }) => url === server.url);
  if (server) session.apply({ type: 'announce', server: { ...server, folder: ran.folder } });
  if (isNew) baselines.prepare(placeOf({ ...caller, cwd: ran.folder }));
  // One that runs in the background prints its address to nobody.
  for (const { place, foundNothing } of baselines.pending) {
    if (foundNothing && place.project.kind !== 'phone') baselines.prepare(place);
  }
}

/** Asks for a check, if there are unchecked UI edits that one could see. */
async function reminder(request: AgentRequest): Promise<string | undefined> {
  const withoutTarget = await projectsWithoutTarget(request);
  const edits = uncheckedUiEdits(request.session.state).filter(
    ({ root }) => !withoutTarget.includes(root),
  );
  const files = edits.map((edit) => edit.path);
  return files.length > 0 ? remind(files, request.caller.callCheck) : undefined;
}
