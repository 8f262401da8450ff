// Which of the controls that are tied to an edit get the few trials that there is time for.
import { type Choice, chooseOn, kindOf } from './choose.ts';
import type { Trial } from './judge-trial.ts';
import { type Control, pageNumberOf } from './page-controls.ts';
import { TIES, type Ties } from './ties.ts';

/** How far each further row of a list, or option of a select, falls behind in rank. */
const REPEATED = 4;

/** The likeliest few, each kind once, and all that have been failing. */
export function bestOf(choices: Choice[], most: number): Choice[] {
  // Only one that has a before can be found to have stopped working.
  const ranked = choices.toSorted(
    (a, b) => b.tie - a.tie || Number(!a.steps.before) - Number(!b.steps.before),
  );
  const failed = ranked.filter(({ tie }) => tie === TIES.failed);
  // Of pages and options, the first is open already, and a slip in counting shows on the last.
  // Of the rows' menus, the longest is the first to be cut off.
  const sizeOf = ({ control }: Choice) =>
    pageNumberOf(control) ??
    control.tree.hidden.find(({ opener, kind }) => opener === control.node && kind === 'menu')
      ?.texts.length ??
    0;
  const kinds = [...Map.groupBy(ranked, kindOf).values()].map((alike) =>
    alike.reduce((best, each) => (sizeOf(each) > sizeOf(best) ? each : best)),
  );
  const rows = Map.groupBy(kinds, ({ control: { calls, places, drawnFor, options }, steps }) =>
    JSON.stringify(calls || options ? [calls, places, drawnFor, options] : steps),
  );
  const lastFirst = (row: Choice[]) =>
    row[0]!.control.element.role === 'option' ? row.toReversed() : row;
  const behind = new Map(
    [...rows.values()].flatMap((row) => lastFirst(row).map((each, at) => [each, at])),
  );
  const rankOf = (choice: Choice) => choice.tie - REPEATED * behind.get(choice)!;
  const rest = kinds.filter((each) => !failed.includes(each)).sort((a, b) => rankOf(b) - rankOf(a));
  const best = rest.slice(0, Math.max(0, most));
  // New controls must not take every turn from an old one that the edit may have broken.
  const old = rest.find(({ steps, tie }) => steps.before && tie >= TIES.inEditedFile);
  // Nor may its old neighbours take every turn from a new one.
  const fresh = rest.find(({ steps, tie }) => !steps.before && tie >= TIES.new);
  // An edit may rewrite the lines of many controls, and the wiring of only one.
  const rewired = rest.find(({ control: { was, digest } }) => was && was.digest !== digest);
  const owed = most > 0 ? [old, fresh, rewired].flatMap((each) => each ?? []) : [];
  return [...new Set([...failed, ...best, ...owed])];
}

/** A tab that is chosen already does nothing, so one beside it gets its turn, unless one is `planned`. */
export async function neighbourOf(trial: Trial | undefined, ties: Ties, planned: Choice[]) {
  if (trial?.tried.outcome !== 'same' || trial.tried.after.length > 0) return undefined;
  const { on, control, tie } = trial.choice;
  if (on.triedOn || tie < TIES.inEditedFile || !/^(?:button|tab)$/.test(control.element.role ?? ''))
    return undefined;
  const isBeside = (each: Choice) =>
    each.on === on &&
    !!each.steps.before &&
    each.control.node !== control.node &&
    each.control.element.role === control.element.role &&
    barOf(each.control) === barOf(control);
  if (planned.some(isBeside)) return undefined;
  return (await chooseOn(on, ties, [])).find(
    (each) => isBeside(each) && each.tie >= TIES.inEditedFile,
  );
}

/** Each tab may have a list's item to itself. */
function barOf({ tree: { nodes }, element: { parent } }: Control): number {
  return nodes[parent]?.tag === 'li' ? nodes[parent].parent : parent;
}
