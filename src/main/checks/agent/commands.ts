// What the agent's commands tell: the dev servers that they start and the UI files that they change.
import path from 'node:path';
import type { ToolResult } from '../../../shared/contract/agent.ts';
import { findAnnouncement } from '../../capture/announcements.ts';
import { expandHome } from '../../system/homes.ts';
import { standBy } from '../baselines/before-edit.ts';
import { uncheckedUiFiles } from '../gate/state.ts';
import { CALL_CHECK, nameFiles } from '../gate/wording.ts';
import { placeOf } from '../place.ts';
import { editedAmong } from '../../project/git.ts';
import { findProject } from '../../project/project.ts';
import { WorkTree } from '../../project/work-tree.ts';
import { canLook } from './can-look.ts';
import { noteEdit, uiEditOf } from './edits.ts';
import type { Visit } from './visit.ts';

export const COMMAND_TOOLS = ['terminal', 'execute_code'];
export const PROCESS_TOOLS = ['process', 'process_manage'];

/** Between the start of a command and our hearing of it lie Hermes' other hooks, and coarse clocks. */
const CLOCK_SLACK_MS = 250;
const MAX_SERVERS = 8;
const LEADING_CD = /^\s*\(?cd\s+(?:"([^"]+)"|'([^']+)'|([^\s;&]+))\s*(?:&&|;)/;

export function noteAnnouncement(visit: Visit, call: ToolResult, result: Record<string, unknown>) {
  const { services, session, caller } = visit;
  const output = result.output ?? result.output_preview;
  const command = call.args.command ?? result.command;
  if (typeof output !== 'string') return;
  const server = findAnnouncement(output, typeof command === 'string' ? command : '');
  if (!server) return;
  const { announced } = session.state;
  const others = announced.filter(({ url }) => url !== server.url);
  const folder = folderOf(call, result);
  session.update({ announced: [...others, { ...server, folder }].slice(-MAX_SERVERS) });
  if (others.length === announced.length) {
    standBy(services, session, placeOf({ ...caller, cwd: folder }));
  }
}

/** Starts a turn with the project's current files and settings. */
export function indexWorkTree({ session, caller }: Visit): void {
  session.tree?.files.rest();
  session.tree = undefined;
  if (!caller.remote) workTreeOf(session, caller.cwd)?.index();
}

/** Records the UI files that a command changed. Hermes runs no gate for those, hence the reminder. */
export async function afterCommand(
  visit: Visit,
  call: ToolResult,
  result: Record<string, unknown>,
): Promise<string | undefined> {
  const { services, session, caller } = visit;
  const startedAt = Date.now() - call.duration_ms;
  const since = Math.max(startedAt - CLOCK_SLACK_MS, (session.gate.edited_at ?? 0) + 1);
  const tree = caller.remote ? undefined : workTreeOf(session, folderOf(call, result));
  const changes = (await tree?.changes(since)) ?? [];

  let advice: string | undefined;
  if (tree && changes.length > 0) {
    const paths = await editedAmong(changes, since).catch((error) => {
      services.log('git could not tell edits from checkouts', error);
      return [];
    });
    const times = changes.map((change) => change.at).sort((a, b) => a - b);
    const span = { firstAt: times[0]!, lastAt: Math.floor(times.at(-1)!) };
    const edit = uiEditOf(visit, paths);
    if (edit) advice = await noteEdit(visit, edit, span);
    else {
      session.update({ dismissed_at: span.lastAt });
      // The screen may have changed all the same, so the frames in hand are out of date.
      standBy(services, session, placeOf({ ...caller, cwd: tree.project.root }));
    }
  }
  if (!call.writable) return undefined;
  // A script's own write_file calls count too, and their results reach no model.
  const edited = (session.gate.edited_at ?? 0) >= startedAt - CLOCK_SLACK_MS;
  const during = changes.length > 0 || (call.tool === 'execute_code' && edited);
  return advice ? session.once(advice) : during && edited ? reminder(visit) : undefined;
}

/** For edits that Hermes' gate will not hear of. */
export async function reminder(visit: Visit): Promise<string | undefined> {
  const files = uncheckedUiFiles(visit.session.gate);
  if (files.length === 0 || !(await canLook(visit))) return undefined;
  return `${nameFiles(files)} changed, and the screen is unchecked. Before you finish, ${CALL_CHECK}.`;
}

function workTreeOf(session: Visit['session'], folder: string): WorkTree | undefined {
  if (session.tree?.folder === folder) return session.tree.files;
  const project = findProject(folder);
  // From outside any project, a command can still reach into the one being worked on.
  if (!project.marked) return session.tree?.files;
  const known = session.tree?.files;
  const files = known?.project.root === project.root ? known : new WorkTree(project);
  if (files !== known) known?.rest();
  session.tree = { folder, files };
  return files;
}

/** Where a command ran. A foreground `cd` has moved the agent's own directory already. */
function folderOf({ args, caller }: ToolResult, result: Record<string, unknown>): string {
  const workdir = typeof args.workdir === 'string' ? args.workdir : '.';
  const command = args.background ? args.command : result.command;
  const cd = typeof command === 'string' ? LEADING_CD.exec(command)?.slice(1).join('') : undefined;
  return path.resolve(caller.cwd, expandHome(workdir), expandHome(cd ?? '.'));
}
