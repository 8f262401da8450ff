// A button's `type` decides whether it sends its form, and an edit easily leaves that out.
import type { Click } from '../../shared/controls.ts';
import type { Subject } from '../check/subject.ts';
import type { ControlFault } from '../judge/dead-control.ts';
import { addsHandler } from '../tracing/edited-code.ts';
import { someEdit } from '../tracing/edits.ts';
import type { Choice } from './choose.ts';

export async function findSubmitFault(
  subject: Subject,
  { control, failure }: Choice,
  was?: Click,
  now?: Click,
): Promise<ControlFault | undefined> {
  const isWired = await someEdit(subject, addsHandler);
  const wasDead = failure?.outcome === 'dead';
  if (now?.submitsByDefault && (wasDead || (isWired && !was?.submitsByDefault)))
    return { what: 'also sends its form, since it lacks type="button"', isSure: true };
  // A form that is saved as it stands shows nothing, so the two clicks may well look alike.
  const isLost =
    (control.was?.submits ?? (wasDead && failure.before?.length === 0)) &&
    !control.submits &&
    !isWired;
  if (isLost && now?.effects.length === 0 && !now.hasStirred)
    return { what: 'no longer sends its form', isSure: true };
  return undefined;
}
