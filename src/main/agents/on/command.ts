// What the agent's commands tell: the files that they change, and the servers that they start.
import { findAnnouncement } from '../../capture/announcements.ts';
import { prepareBaseline } from '../../check/baselines/before-edit.ts';
import { placeOf } from '../../project/place.ts';
import { uncheckedUiEdits } from '../../session/queries.ts';
import { remind } from '../../session/sentences/to-agent.ts';
import { blindProjects } from '../blind-projects.ts';
import { once } from '../edits.ts';
import type { EventOf, Outcome } from '../event.ts';
import { mediaNotes } from '../media-notes.ts';
import { lines, takeComments, type Visit } from '../visit.ts';
import { noteWrites, watch, type Writes } from '../writes.ts';

/** Between the start of a command and our hearing of it lie other hooks, and coarse clocks. */
const CLOCK_SLACK_MS = 250;
const ENDS_A_PROCESS = /\b(p?kill(all)?|fuser|taskkill|stop|down)\b/i;
const GOES_ON = /(?<![&>])&(?![&>])|\b(nohup|setsid)\b/;

/** A command may edit, so it lets a before that is still being taken finish, if that is soon. */
export async function onWillRun(visit: Visit): Promise<Outcome> {
  const { services, session, caller, dueAt } = visit;
  watch(visit, caller.cwd);
  const until = Math.min(dueAt, Date.now() + services.waits.baseline);
  await Promise.all(
    [...session.pending.values()].map((each) => each.freshen(until, { retake: false })),
  );
  return {};
}

export async function onRan(visit: Visit, event: EventOf<'ran'>): Promise<Outcome> {
  const { services, session } = visit;
  const { folder, command, output = '', texts = [], made = [], startedAt, canHear } = event;
  const writes = await learnFrom(visit, event).catch((error): Writes => {
    services.log('What a command changed could not be recorded', error);
    return { paths: [] };
  });
  if (!canHear) return {};

  // A script's own file tools count too, and their results reach no model.
  const didEdit =
    session.state.edited_at >= startedAt - (writes.paths.length > 0 ? CLOCK_SLACK_MS : 0);
  const wantsReminder = event.remind && (didEdit || !event.mayWrite);
  const note = writes.hint
    ? once(visit, writes.hint)
    : wantsReminder
      ? await reminder(visit)
      : undefined;
  const said = [output, command ?? '', ...texts].filter(Boolean);
  return {
    mediaNotes: await mediaNotes(visit, {
      folder,
      command,
      texts: said,
      made,
      written: writes.paths,
    }),
    toAgent: lines(note, takeComments(visit, 'tool')),
  };
}

async function learnFrom(visit: Visit, event: EventOf<'ran'>): Promise<Writes> {
  const { session, caller } = visit;
  const { command = '', folder = caller.cwd, output, startedAt, mayWrite, background } = event;
  if (caller.remote) return { paths: [] };
  session.hasKilled ||= ENDS_A_PROCESS.test(command);
  let writes: Writes = { paths: [] };
  if (mayWrite) {
    watch(visit, folder);
    const from = Math.max(startedAt - CLOCK_SLACK_MS, session.state.edited_at + 1);
    writes = await noteWrites(visit, { from, to: Date.now(), startedAt });
    if (background || GOES_ON.test(command)) {
      for (const tree of session.trees.values()) tree.expectWritesFrom(Date.now());
    }
  }
  if (mayWrite || output) noteServer(visit, { command, folder, output });
  return writes;
}

/** A server that has just started shows the app from before the edits that are to come. */
function noteServer(visit: Visit, ran: { command: string; folder: string; output?: string }): void {
  const { services, session, caller } = visit;
  const server = findAnnouncement(ran.output ?? '', ran.command);
  const isNew = server && !session.state.announced.some(({ url }) => url === server.url);
  if (server) session.apply({ type: 'announce', server: { ...server, folder: ran.folder } });
  if (isNew) prepareBaseline(services, session, placeOf({ ...caller, cwd: ran.folder }));
  // One that runs in the background prints its address to nobody.
  for (const { place, foundNothing } of [...session.pending.values()]) {
    if (foundNothing && place.project.kind !== 'phone') prepareBaseline(services, session, place);
  }
}

async function reminder(visit: Visit): Promise<string | undefined> {
  const blind = await blindProjects(visit);
  const edits = uncheckedUiEdits(visit.session.state).filter(({ root }) => !blind.includes(root));
  const files = edits.map((edit) => edit.path);
  return files.length > 0 ? remind(files, visit.caller.callCheck) : undefined;
}
