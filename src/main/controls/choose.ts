// Which of a view's controls are worth trying, and how much.
import type { TriedControl } from '../../shared/check.ts';
import { ancestryOf, type HiddenPart, type Tree } from '../../shared/tree.ts';
import type { JudgedView } from '../check/judge-view.ts';
import type { Subject } from '../check/subject.ts';
import { newErrors } from '../judge/health/console.ts';
import { newDigests } from '../judge/no-change/cause.ts';
import { type Screens, screensOf } from '../tracing/screens.ts';
import { type Control, controlsOf, labelOf, stepOn } from './page-controls.ts';
import { TIES, type Ties } from './ties.ts';

/** Between two that are tied alike, one that opens something goes first, or a field if nothing shows. */
const OPENS = 4;
/** A control lies beside a hidden part if this many of its ancestors reach what holds that. */
const NEAR = 2;

const LAYERING = ['overflow-x', 'overflow-y', 'z-index', 'filter', 'clip-path'] as const;

export interface Choice {
  /** The view that has the control. It is itself a trial's if another control revealed this one. */
  on: JudgedView;
  control: Control;
  /** With the steps that lead to `on`. The before has none if the control is new. */
  steps: { before?: string[]; after: string[] };
  tie: number;
  /** How it failed in an earlier check. By now the before may fail in the same way. */
  failure?: TriedControl;
}

/** `opener` is the control that led to this view. */
export async function chooseOn(
  on: JudgedView,
  ties: Ties,
  failed: TriedControl[],
  opener?: Choice,
) {
  const screens = await screensOf(on);
  const { rewritten, restyled } = editedParts(screens);
  const parts = [...rewritten, ...restyled];
  // A rule that has been seen at work is not worth a search for whatever else it styles.
  const isSought = (ties.isSeeking ? parts : rewritten).some(({ opener }) => opener === undefined);
  const way = opener?.steps ?? { before: on.view.steps ?? [], after: on.view.steps ?? [] };
  const isRestacked = !!screens.before && stackingOf(screens.before) !== stackingOf(screens.after);
  // Of one control on several pages, that of the page with the higher tie is tried.
  const lead = screens.after && ties.isLeftBehind(screens.after) ? 0.5 : 0;
  const choices: Choice[] = [];
  for (const control of controlsOf(screens).filter(mayBeTried)) {
    const { was, node, tree, opens } = control;
    const near = ancestryOf(tree, node).slice(1, NEAR + 1);
    const isBeside = ({ opener, parent }: HiddenPart) =>
      opener === undefined && near.includes(tree.nodes[parent]!);
    const hasMarks = !!screens.before?.controls;
    // Many a menu's button does not say that it opens one.
    const isRelayered = was && !control.isField && layeringOf(was) !== layeringOf(control);
    const tie = Math.max(
      await ties.of(control),
      parts.some(({ opener }) => opener === node) ? TIES.opensEdit : 0,
      was && was.digest !== control.digest ? TIES.rewired : 0,
      parts.some(isBeside) ? TIES.besideEdit : 0,
      isRelayered ? (opens ? TIES.besideEdit : TIES.inUser) : 0,
      hasMarks && !was ? TIES.new : 0,
      // With no framework to hold its data, a script may go by a control's words.
      was && !control.calls && allWordsOf(was) !== allWordsOf(control) ? TIES.namedByScript : 0,
      // A search that has lost its column complains as the page opens, and then finds nothing.
      was && control.isField && logsNewError(on) ? TIES.besideEdit : 0,
      isRestacked && opensDialog(control) ? TIES.besideEdit : 0,
      (ties.isUnchanged && opens) || isSought ? TIES.opensSomething : 0,
    );
    if (tie === 0 && failed.length === 0) continue;
    const after = [...way.after, stepOn(control)];
    const before = was && way.before && [...way.before, stepOn(was)];
    const leadsTo = failed.filter(({ steps }) =>
      [after, before].some((own) => own?.every((step, at) => step === steps[at])),
    );
    const failure = leadsTo.find(({ steps }) => steps.length === after.length);
    if (leadsTo.length > 0 || tie > 0) {
      const rank =
        leadsTo.length > 0
          ? TIES.failed
          : tie + lead + (opens || (control.isField && ties.isUnchanged) ? OPENS : 0);
      choices.push({ on, control, steps: { before, after }, tie: rank, failure });
    }
  }
  return choices;
}

/** The controls of a view with which an earlier check found a fault. */
export const failedOn = (subject: Subject, { view }: JudgedView): TriedControl[] =>
  subject.historyOf?.(view).failedControls ?? [];

export const logsNewError = ({ before, after }: JudgedView): boolean =>
  !!before && !!after.signals.page && newErrors(after.signals.page, before.signals.page).length > 0;

/** The styles of a control's ancestors that decide whether what it opens is cut off, is trapped or lies on top. */
function layeringOf({ tree, element }: Control): string {
  const layers = ancestryOf(tree, element.parent).map(({ style }) => {
    const own = tree.styles[style];
    return [...LAYERING.map((name) => own?.[name]), own?.transform === 'none'].join();
  });
  return [...new Set(layers)].sort().join();
}

/** How high the bars that stay in the window lie. One that has risen may now cover a dialog. */
function stackingOf(tree?: Tree): string {
  const pinned = tree?.styles.filter(({ position }) => /^(?:fixed|sticky)$/.test(position)) ?? [];
  return [...new Set(pinned.map((style) => style['z-index']))].sort().join();
}

function allWordsOf({ tree: { nodes }, node }: Control): string {
  const end = nodes.findIndex(({ parent }, at) => at > node && parent < node);
  return nodes
    .slice(node, end < 0 ? undefined : end)
    .flatMap(({ text }) => text ?? [])
    .join();
}

const opensDialog = ({ tree, node }: Control): boolean =>
  tree.hidden.some(({ kind, opener }) => kind === 'dialog' && opener === node);

const mayBeTried = ({ isLink, element }: Control): boolean =>
  !isLink && !(element.role === 'radio' && element.checked);

/** The hidden parts whose markup or style rules the edit changed. */
function editedParts({ before, after }: Screens): Record<'rewritten' | 'restyled', HiddenPart[]> {
  if (!before || !after) return { rewritten: [], restyled: [] };
  const restyled = newDigests(before.idleRules, after.idleRules).flatMap(({ hidden, media }) =>
    hidden === undefined || media ? [] : (after.hidden[hidden] ?? []),
  );
  return { rewritten: newDigests(before.hidden, after.hidden), restyled };
}

/** Equal for the same control at two widths, on two pages, or in two rows of a list. */
export function kindOf({ control }: Choice): string {
  const { element, names, digest, option = '' } = control;
  // The names are mostly classes, which a theme may change.
  const words = (labelOf(control) ?? names.join()) + option;
  return [element.role, words.replace(/\d+/g, ''), digest].join();
}
