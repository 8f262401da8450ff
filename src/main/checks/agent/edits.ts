// Edits made with write_file and patch.
import { statSync } from 'node:fs';
import type { ToolResult } from '../../../shared/contract/agent.ts';
import { attempt } from '../../system/attempt.ts';
import { noTargetReason } from '../advice.ts';
import { recordEdit } from '../baselines/after-edit.ts';
import { beforeEdit, editFailed } from '../baselines/before-edit.ts';
import { namedView } from '../choose-target.ts';
import { nameFiles } from '../gate/wording.ts';
import { lookAhead } from '../plan.ts';
import { type Place, placeOf } from '../place.ts';
import { pathsEdited, pathsInArguments } from '../../project/edited-paths.ts';
import { type UiFile, uiFileTest } from '../../project/ui-files.ts';
import { placeOfWork, type Visit } from './visit.ts';

/** The promise is 3.6 s for the whole hook, whatever deadline a caller gives. */
const BASELINE_LIMIT_MS = 3450;

const NO_TARGET = 'Glance cannot check this edit.';

export interface UiEdit {
  place: Place;
  files: UiFile[];
}

export async function beforeFileTool(visit: Visit, args: ToolResult['args']): Promise<void> {
  const { services, session, caller } = visit;
  const dueAt = Math.min(visit.dueAt, Date.now() + BASELINE_LIMIT_MS);
  const edit = uiEditOf(visit, pathsInArguments(args, caller.cwd));
  if (!edit) return;
  session.heedApproval();
  await beforeEdit(services, session, edit.place, dueAt);
}

export async function afterFileTool(
  visit: Visit,
  call: ToolResult,
  result: Record<string, unknown>,
): Promise<string | undefined> {
  const paths = call.ok ? pathsEdited(call.args, result, call.caller.cwd) : [];
  const edit = uiEditOf(visit, paths);
  const now = Date.now();
  if (!edit) {
    if (paths.length > 0) visit.session.otherEditAt ??= now - call.duration_ms;
    else if (uiEditOf(visit, pathsInArguments(call.args, call.caller.cwd)))
      editFailed(visit.session);
    return undefined;
  }
  visit.session.tree?.files.written(edit.files.map((file) => file.path));
  // A dev server often updates the page before we hear of the edit, so the true time matters.
  const times = edit.files.map((file) =>
    call.caller.remote ? now : (writtenAt(file.path) ?? now),
  );
  const lastAt = Math.min(now, Math.max(...times));
  const advice = await noteEdit(visit, edit, { firstAt: now - call.duration_ms, lastAt });
  return advice && call.writable ? visit.session.once(advice) : undefined;
}

/** Catches up on edits that Hermes knows of but that were made while the app was away. */
export async function noteMissedEdits(visit: Visit, changedPaths: string[]): Promise<void> {
  const { services, session, caller } = visit;
  if (caller.remote) return;
  const { edited_at = 0, last } = session.gate;
  const checkedAt = (last && services.store.entries.get(last.id)?.created_at) ?? 0;
  const knownUntil = Math.max(edited_at, checkedAt, session.state.dismissed_at);
  const missed = changedPaths.filter((path) => (writtenAt(path) ?? 0) > knownUntil);
  const edit = uiEditOf(visit, missed);
  if (edit) await noteEdit(visit, edit, { firstAt: 0, lastAt: Date.now() });
}

/** Records an edit and starts on its check. Gives what the agent should know if nothing can see it. */
export async function noteEdit(
  visit: Visit,
  { place, files }: UiEdit,
  times: { firstAt: number; lastAt: number },
): Promise<string | undefined> {
  const { services, session, rivals } = visit;
  const standby = session.standby?.root === place.project.root ? session.standby : undefined;
  const { obstacle = place.project.problem, foundNothing } = standby ?? {};
  session.heedApproval();
  await recordEdit(services, session, place, { files, ...times });
  session.tell('edit', `Edited ${nameFiles(files.map((file) => file.path))}`);

  const baseline = session.baseline(session.state.primary);
  if (baseline) {
    rivals.edited(session.id, baseline);
    lookAhead(services, session, placeOfWork(visit)).catch((error) =>
      services.log('Looking ahead of the check failed', error),
    );
    return undefined;
  }
  if (!files.some((file) => file.sure)) return undefined;
  if (obstacle) return `Glance could not take a baseline. ${obstacle}`;
  if (session.state.hints.some((hint) => hint.startsWith(NO_TARGET))) return undefined;
  const named = namedView(services, place, session.state);
  return foundNothing ? `${NO_TARGET} ${noTargetReason(place, named?.id)}` : undefined;
}

/** The UI files among some paths, with the place of the one that most surely shows. */
export function uiEditOf({ caller }: Visit, paths: string[]): UiEdit | undefined {
  const places = new Map<string, { place: Place; test: ReturnType<typeof uiFileTest> }>();
  const found = paths.flatMap((path) => {
    const folder = path.replace(/[^\\/]*$/, '');
    if (!places.has(folder)) {
      const place = placeOf(caller, path);
      places.set(folder, { place, test: uiFileTest(place.project) });
    }
    const { place, test } = places.get(folder)!;
    const file = test(path);
    return file ? [{ file, place: { ...place, file: path } }] : [];
  });
  const lead = found.find(({ file }) => file.sure) ?? found[0];
  return lead && { place: lead.place, files: found.map(({ file }) => file) };
}

/** The change time, which unlike the modification time no tool can set back. */
const writtenAt = (path: string): number | undefined =>
  attempt(() => Math.floor(statSync(path).ctimeMs));
