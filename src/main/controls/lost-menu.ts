// On a phone most of a site's links lie behind one button. An edit that takes it away strands them.
import { count } from '../../shared/text.ts';
import type { Tree } from '../../shared/tree.ts';
import type { JudgedView } from '../check/judge-view.ts';
import { isWide } from '../check/plan.ts';
import type { Subject } from '../check/subject.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { withControlFault } from '../judge/dead-control.ts';
import { FEWEST_ITEMS } from '../judge/defects/edited.ts';
import { screensOf } from '../tracing/screens.ts';
import { type Control, controlsOf, nameOf, stepOn } from './page-controls.ts';

/** An edit that takes more buttons away is a redesign. */
const MAX_LOST = 2;
/** In CSS pixels. A button further down opens a part of the page, which a phone may be spared. */
export const TOP_BAR = 100;
const SELECTOR = 'body';

/** Gives the page as it was, after a step. */
type ClickBefore = (step: string) => Promise<Snapshot | undefined>;

/** Fails a narrow view that has lost its only way to the links that a wide one among `views` has. */
export async function withLostMenu(
  subject: Subject,
  narrow: JudgedView,
  views: JudgedView[],
  clickBefore: ClickBefore,
): Promise<JudgedView> {
  const wide = views.find(({ view }) => isWide(view) && view.route === narrow.view.route);
  if (!wide || isWide(narrow.view)) return narrow;
  const screens = await screensOf(narrow);
  const shown = routesIn(screens.after);
  const stranded = routesIn((await screensOf(wide)).after).filter((each) => !shown.includes(each));
  const controls = controlsOf(screens);
  if (stranded.length < FEWEST_ITEMS || controls.some(({ was }) => !was)) return narrow;

  const fail = (what: string, isSure = true) => ({
    ...narrow,
    judgement: withControlFault(
      narrow.judgement,
      { what, isSure },
      { who: 'The page', selector: SELECTOR },
      subject,
    ),
  });
  // A baseline that was taken since the failure lacks the button too.
  const { blamed = [], earlier } = subject.historyOf?.(narrow.view) ?? {};
  const isBlamed = blamed.some(
    ({ kind, selector }) => kind === 'dead_control' && selector === SELECTOR,
  );
  if (isBlamed && earlier) return fail('still has no button that leads to its links');

  const isKept = (old: Control) =>
    controls.some(
      ({ was, digest }) => was!.node === old.node || (old.calls && digest === old.digest),
    );
  const lost = controlsOf({ after: screens.before }).filter((old) => !old.isLink && !isKept(old));
  for (const button of lost.length <= MAX_LOST ? lost : []) {
    const after = await clickBefore(stepOn(button));
    const opened = routesIn(after && (await screensOf({ after })).after);
    const { length } = stranded.filter((each) => opened.includes(each));
    if (length >= FEWEST_ITEMS)
      return fail(
        `has lost the ${nameOf(button)}, and nothing else leads to its ${count(length, 'link')}`,
        button.element.box.y < TOP_BAR * button.tree.scale,
      );
  }
  return narrow;
}

/** A drawer that is put away may keep its links, beside the page. */
const routesIn = (tree?: Tree): string[] => [
  ...new Set(
    controlsOf({ after: tree }).flatMap(({ route, fragment = '', element: { box } }) =>
      route && box.x + box.w > 0 && box.x < tree!.viewport.w ? route + fragment : [],
    ),
  ),
];
