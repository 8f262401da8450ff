// A row that the edit made clickable also hears the clicks on the buttons in it.
import { quote } from '../../shared/text.ts';
import { ancestryOf } from '../../shared/tree.ts';
import type { Subject } from '../check/subject.ts';
import { screensOf } from '../tracing/screens.ts';
import { type Trial, withFault } from './judge-trial.ts';
import { controlsOf } from './page-controls.ts';

/** Fails a trial whose control is wired as it was, and now does what such a row among `all` does. */
export async function withBubbling(subject: Subject, trial: Trial, all: Trial[]): Promise<Trial> {
  const { choice, tried, was, now } = trial;
  const { control, on } = choice;
  if (!was || !now || tried.outcome !== 'changed' || control.was?.digest !== control.digest)
    return trial;
  // A row's checkbox is meant to select it, as a click on the row does.
  if (control.element.tag === 'input' || control.element.role === 'checkbox') return trial;
  const around = ancestryOf(control.tree, control.element.parent);
  const row = controlsOf(await screensOf(on)).findLast(
    ({ was, node }) => !was && around.includes(control.tree.nodes[node]!),
  );
  if (!row) return trial;
  const ofRows = all
    .filter((each) => each.choice.control.digest === row.digest && !each.choice.control.was)
    .flatMap((each) => each.now ?? []);
  const words = now.shown.find(
    (each) => ofRows.some(({ shown }) => shown.includes(each)) && !was.shown.includes(each),
  );
  const isLedAway = now.leavesPage && !was.leavesPage && ofRows.some((each) => each.leavesPage);
  const going = isLedAway && now.effects.find(({ kind }) => kind === 'goes');
  const also = going ? going.text : words && `shows ${quote(words, 40)}`;
  return also
    ? withFault(subject, trial, `now also ${also}, since its click reaches what holds it`)
    : trial;
}
