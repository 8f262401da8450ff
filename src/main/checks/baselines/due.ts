import { owesChange, wantsBaseline } from '../gate/state.ts';
import type { Place } from '../place.ts';
import type { Session } from '../session.ts';

/** Whether an edit in this place calls for a baseline. */
export function needsBaseline({ gate, state }: Session, { project }: Place): boolean {
  if (state.on_request) return false;
  // A second project may have a target of its own.
  if (wantsBaseline(gate) || !state.projects.includes(project.root)) return true;
  // Editing a config file before there is a server must not cost the UI edit its baseline.
  return !state.primary && !owesChange(gate);
}
