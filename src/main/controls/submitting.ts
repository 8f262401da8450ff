// What an edit to a form easily leaves out: a button's `type`, or one of the fields.
import type { Click } from '../../shared/controls.ts';
import { quote } from '../../shared/text.ts';
import type { Subject } from '../check/subject.ts';
import type { ControlFault } from '../judge/dead-control.ts';
import { FEWEST_ITEMS } from '../judge/defects/edited.ts';
import type { FileLines } from '../project/changes/turn-texts.ts';
import { MARKUP } from '../source/languages.ts';
import { addsHandler, wordsIn } from '../tracing/edited-code.ts';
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
  return was && now && findOmittedField(subject, was, now);
}

/** A template that now spells out a form's fields may leave one out. A server's list does so on purpose. */
async function findOmittedField(subject: Subject, was: Click, now: Click) {
  const namesOf = ({ fields }: Click) =>
    fields.flatMap(({ name, isSent, isHidden }) => (isSent && !isHidden && name) || []);
  const kept = namesOf(now);
  const lost = namesOf(was).filter((name) => !now.fields.some((each) => each.name === name));
  if (
    lost.length === 0 ||
    kept.length < FEWEST_ITEMS ||
    kept.some((name) => !namesOf(was).includes(name))
  )
    return undefined;
  const namesLost = ({ added, removed }: FileLines) =>
    lost.some((name) => wordsIn(`${added} ${removed}`).has(name));
  const listing = [...(await subject.turnLines)].filter(([, { added }]) =>
    kept.every((name) => wordsIn(added).has(name)),
  );
  const isInTemplate = listing.length > 0 && listing.every(([file]) => MARKUP.test(file));
  if (!isInTemplate || (await someEdit(subject, namesLost))) return undefined;
  const what = `no longer sends the field ${quote(lost[0]!, 40)}, which the edit left out of its form`;
  return { what, isSure: true };
}
