// Edits that no file tool made: they are found by watching the project's files.
import path from 'node:path';
import { linkedTreesNamedIn } from '../../project/changes/linked-trees.ts';
import type { Span, TreeChanges } from '../../project/changes/work-tree.ts';
import { placeOf } from '../../project/place.ts';
import { couldNotScan, notWatched } from '../../session/sentences/to-user.ts';
import { isInside } from '../../system/paths.ts';
import { deadline, within } from '../../system/wait.ts';
import { classifyFiles, findWorkspaceServers, mayTouchUi, recordEdits } from './edits.ts';
import { type Hint, hintOnce } from './notes.ts';
import type { AgentRequest } from './request.ts';

/** Leaves the rest of a hook's time to the media notes or the look. */
const SCAN_LIMIT_MS = 10_000;

/** Stands in a project's list of edits for whatever a scan that gave up has missed. */
const UNKNOWN_FILES = '(unknown files)';
/** A file's time is that of the kernel's last tick, and no screen shows a write this soon. */
const FILE_CLOCK_TICK_MS = 10;

export interface Writes {
  /** The files that the agent's commands wrote. */
  paths: string[];
  /** Those that they wrote again, byte for byte. */
  rewritten?: string[];
  hint?: Hint;
}

/** Starts to watch the repository that a folder is in. */
export function watchFiles(request: AgentRequest, folder: string): void {
  const { services, session, turn, caller } = request;
  const beganAt = () => services.store.sessions.beganAt(session.id);
  const unwatched = !caller.remote && turn.files.watch(folder, beganAt);
  if (unwatched) tellUnwatched(request, unwatched);
}

/** Watches the work trees that a command names. The others may be those of other agents. */
export function watchNamedTrees(request: AgentRequest, command: string): void {
  const named = request.turn.files.trees.flatMap(({ watcher }) =>
    linkedTreesNamedIn(command, watcher.root),
  );
  for (const tree of named) watchFiles(request, tree);
}

function tellUnwatched(request: AgentRequest, folder: string): void {
  const text = hintOnce(request, { text: notWatched(folder) });
  if (text) request.session.apply({ type: 'trouble', trouble: { kind: 'scan', text } });
}

/** Records what has been written since it was last asked. `span` is a command that has ended. */
export async function noteWrites(
  request: AgentRequest,
  span?: Span & { startedAt: number },
): Promise<Writes> {
  const { edited, written, otherwise, ...same } = await scanTrees(request, span);
  const rewritten = pathsOf(same.rewritten);
  const own = [...edited, ...written];
  for (const { path, at } of otherwise) request.turn.files.changedByOthers.set(path, at);
  if (own.length === 0) {
    noteOutsideChange(request, pathsOf(otherwise), otherwise[0]?.at);
    return { paths: [], rewritten };
  }

  await findWorkspaceServers(request, pathsOf(own), deadline(request.dueAt));
  const files = [
    ...classifyFiles(request, pathsOf(edited)),
    ...classifyFiles(request, pathsOf(written)).map((file) => ({
      ...file,
      kind: 'other' as const,
    })),
  ].filter(({ kind, place }) => kind !== 'other' || place.project.marked);
  const times = own.map((change) => change.at).sort((a, b) => a - b);
  // The frames in hand are good up to the start of the command, or else the first write.
  const startedAt = Math.min(span?.startedAt ?? Infinity, times[0]! + FILE_CLOCK_TICK_MS);
  const hint = await recordEdits(request, files, {
    startedAt,
    at: Math.min(Date.now(), times.at(-1)!),
  });
  return {
    paths: pathsOf(own.filter(({ exists, isFromGit }) => exists && !isFromGit)),
    rewritten,
    hint,
  };
}

/** What has changed in all the watched repositories. The user is told of any that is not known. */
async function scanTrees(request: AgentRequest, span?: Span): Promise<TreeChanges> {
  const { services, session, caller, dueAt } = request;
  const { files } = request.turn;
  const unreported = files.takeUnreportedSpan();
  const during = span
    ? { ...span, from: Math.min(span.from, unreported?.from ?? Infinity) }
    : unreported;
  const signal = deadline(Math.min(dueAt, Date.now() + SCAN_LIMIT_MS));
  const found = await Promise.all(
    files.trees.map((tree) =>
      within({ signal }, tree.changes(during, signal)).catch((error) => {
        const top = tree.watcher.root;
        services.log(`What changed in ${top} is not known`, error);
        session.apply({ type: 'trouble', trouble: { kind: 'scan', text: couldNotScan(top) } });
        // Something in it may have changed, which earns the look at the finish.
        const file = path.join(isInside(caller.cwd, top) ? caller.cwd : top, UNKNOWN_FILES);
        const unknown = { path: file, at: Date.now(), exists: false, isTimed: false };
        return { edited: [], written: [unknown], otherwise: [], rewritten: [] };
      }),
    ),
  );
  for (const { watcher } of span ? files.trees : []) {
    if (watcher.unwatched) tellUnwatched(request, watcher.unwatched);
  }
  return {
    edited: found.flatMap((each) => each.edited),
    written: found.flatMap((each) => each.written),
    otherwise: found.flatMap((each) => each.otherwise),
    rewritten: found.flatMap((each) => each.rewritten),
  };
}

const pathsOf = (changes: Array<{ path: string }>): string[] => changes.map(({ path }) => path);

/** A checkout or the user's editor has changed the screen, so the befores in hand are out of date. */
function noteOutsideChange(request: AgentRequest, paths: string[], at = 0): void {
  const { session, turn, caller } = request;
  // A server's log and database change at every look.
  if (!mayTouchUi(request, paths)) return;
  session.apply({ type: 'outside_change', at });
  const places = turn.baselines.pending.map(({ place }) => place);
  for (const place of places.length > 0 ? places : [placeOf(caller)]) {
    turn.baselines.prepare(place);
  }
}
