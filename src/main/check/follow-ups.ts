// The views that turn out to be wanted once others have been judged.
import { isDeepStrictEqual } from 'node:util';
import { SHEET } from '../source/languages.ts';
import { readSmall } from '../system/files.ts';
import { screensOf, treesIn } from '../tracing/screens.ts';
import { editedRules, sightRules } from '../tracing/style-rules.ts';
import { keyOf } from '../views/view.ts';
import { widthsToLookAt } from './breakpoints.ts';
import { type JudgedView, showsNoChange } from './judge-view.ts';
import { isWide, type Plan, type PlannedView, variantsOf } from './plan.ts';
import type { Subject } from './subject.ts';

const MAX_NARROW_PAGES = 6;
const MAX_OTHER_WAYS = 2;

/** Finds more pages, now that those judged have shown their links. With `all`, any that is known. */
export type MorePages = (all: boolean) => Promise<PlannedView[]>;

/** `wanted` are the views that have been asked for so far, the check's first one first. */
export async function followUps(
  subject: Subject,
  judged: JudgedView[],
  wanted: Plan,
  morePages?: MorePages,
) {
  const isNew = ({ view }: PlannedView) => !wanted.some((each) => keyOf(each.view) === keyOf(view));
  const isUnchanged = showsNoChange(judged);
  const reached = (await morePages?.(false))?.filter(isNew) ?? [];
  const widths = (await widthsOfEdit(judged)).filter(isNew);
  const isUnfound = isUnchanged && reached.length === 0 && widths.length === 0;
  const elsewhere = isUnfound
    ? [...narrowViewsOf(judged), ...((await morePages?.(true)) ?? [])]
    : [];
  // An edit may show on a phone on another page than it does on a wide screen.
  const styled =
    morePages && reached.length === 0
      ? narrowViewsOf(
          showsOnlyNarrow(judged)
            ? judged.filter(({ view }) => isWide(view))
            : await styledAmong(subject, judged),
        )
      : [];
  return [
    ...variantsWhereShown(judged, wanted[0]),
    ...widths,
    ...reached,
    ...styled,
    ...elsewhere,
  ].filter(isNew);
}

function showsOnlyNarrow(judged: JudgedView[]): boolean {
  const changed = judged.filter(({ judgement }) => judgement.verdict === 'PASS');
  return changed.length > 0 && !changed.some(({ view }) => isWide(view));
}

/** The wide views that have an element which an edited style rule names. */
async function styledAmong({ editedLines }: Subject, judged: JudgedView[]) {
  const sheets = [...(await editedLines)]
    .filter(([file]) => SHEET.test(file))
    .map(([file, { addedAt }]) => ({ file, rules: editedRules(readSmall(file), addedAt) }));
  if (sheets.length === 0) return [];
  const trees = (await Promise.all(judged.map(screensOf))).map((each) => treesIn([each]));
  const isStyled = (index: number) =>
    sheets.some(({ file, rules }) => sightRules(file, rules, trees[index]!) === 'shown');
  return judged
    .filter(({ view }, index) => isWide(view) && isStyled(index))
    .map((each) => ({ ...each, isUntied: false }));
}

/** An edit that shows on no wide page may show on a phone, on any page that it reaches. */
const narrowViewsOf = (judged: JudgedView[]): PlannedView[] =>
  judged
    .filter(({ view, isUntied }) => !isUntied && !view.scheme && !view.steps)
    .slice(0, MAX_NARROW_PAGES)
    .flatMap(variantsOf)
    .filter(({ needsDarkTheme }) => !needsDarkTheme)
    .map((each) => ({ ...each, isPrecaution: true }));

/** The first page that was seen both wide and narrow is seen where the edit's breakpoints bite, too. */
async function widthsOfEdit(judged: JudgedView[]): Promise<PlannedView[]> {
  const plain = judged.filter(
    ({ view, isBreakpoint }) => view.viewport && !view.scheme && !isBreakpoint,
  );
  for (const views of Map.groupBy(plain, ({ view }) => view.route).values()) {
    const seen = views.map(({ view }) => view.viewport!.width);
    if (views.length < 2) continue;
    const [{ view, isClientRoute }] = views as [JudgedView];
    const widths = widthsToLookAt(await Promise.all(views.map(screensOf)), seen);
    if (widths.length === 0) continue;
    return widths.map((width) => ({
      view: { ...view, viewport: { ...view.viewport!, width } },
      isClientRoute,
      isPrecaution: true,
      isBreakpoint: true,
    }));
  }
  return [];
}

/** The first page was a guess. Others get the widths and themes too, if they changed in another way. */
export function variantsWhereShown(
  judged: JudgedView[],
  { isGuess, view: lead }: PlannedView,
): PlannedView[] {
  const changed = judged.filter(({ judgement }) => judgement.verdict === 'PASS');
  const wayOf = ({ judgement }: JudgedView) => judgement.changes[0]?.text?.replace(/\d+/g, '');
  const seen = changed.filter(({ view }) => view.route === lead.route).map(wayOf);
  const others = changed.filter(
    (each) =>
      isGuess &&
      isDeepStrictEqual(each.view.viewport, lead.viewport) &&
      !each.view.scheme &&
      !seen.includes(wayOf(each)),
  );
  return [...Map.groupBy(others, wayOf).values()].slice(0, MAX_OTHER_WAYS).flatMap(([shown]) =>
    variantsOf(shown!)
      .filter(({ needsDarkTheme }) => !needsDarkTheme || hasDarkTheme(shown!))
      .map((each) => ({ ...each, isPrecaution: true })),
  );
}

/** An edit may have taken the dark theme away. */
export const hasDarkTheme = ({ before, after }: JudgedView): boolean =>
  [after, before].some((each) => each?.signals.page?.hasDarkTheme);
