// A new button that names a closed part of the page, and does not open it, or leaves the page.
import { didNothing } from '../../shared/controls.ts';
import { quote } from '../../shared/text.ts';
import type { HiddenPart } from '../../shared/tree.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import type { ControlFault } from '../judge/dead-control.ts';
import { screensOf } from '../tracing/screens.ts';
import type { Choice } from './choose.ts';

/** `after` is the page once it has been clicked. */
export async function findOpenerFault(
  { control, steps, on, failure }: Choice,
  after: Snapshot,
): Promise<ControlFault | undefined> {
  const { click, failedRequests = [] } = after.signals.page!;
  const isNew = failure ? failure.before === null : !steps.before && on.before;
  const part = control.tree.hidden.find(({ opener }) => opener === control.node);
  if (!part || !isNew || control.element.role === 'combobox') return undefined;
  const isToggle = control.names.some((name) => /^data-.*(?:toggle|target)$/.test(name));
  const leaving = click?.leavesPage && click.effects.find(({ kind }) => kind === 'goes');
  const hasOpened = part.kind === 'menu' && click?.shown.includes(part.texts[0]!);
  // A link may have a menu that the pointer opens.
  if (leaving && hasOpened && isToggle && control.element.tag === 'button')
    return { what: `also ${leaving.text}, so its menu cannot be used`, isSure: true };
  if (!didNothing(click)) return undefined;
  // The pointer's arrival may have opened it.
  const { hidden = [] } = (await screensOf({ after })).after ?? {};
  const countIn = (parts: HiddenPart[]) =>
    parts.filter(({ digest }) => digest === part.digest).length;
  if (countIn(hidden) < countIn(control.tree.hidden)) return undefined;
  return {
    what: `does not open ${quote(part.texts[0]!, 40)} (${part.selector})`,
    // A neighbour is only guessed to be a menu's opener, and its script may not have loaded.
    isSure: isToggle && failedRequests.length === 0,
  };
}
