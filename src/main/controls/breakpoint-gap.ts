// A bar's links give way to a menu's button at some width. If the two name different widths, there is neither between them.
import { count } from '../../shared/text.ts';
import type { Tree } from '../../shared/tree.ts';
import type { JudgedView } from '../check/judge-view.ts';
import type { Subject } from '../check/subject.ts';
import { withControlFault } from '../judge/dead-control.ts';
import { FEWEST_ITEMS } from '../judge/defects/edited.ts';
import { screensOf } from '../tracing/screens.ts';
import { TOP_BAR } from './lost-menu.ts';
import { type Control, controlsOf, labelOf, nameOf } from './page-controls.ts';

/** In CSS pixels. A bar that wraps reaches no lower. */
const WRAPPED_BAR = 2 * TOP_BAR;

/** Fails a view that has lost the bar's controls of a wider one among `views`, and lacks a narrower one's button. */
export async function withBreakpointGap(
  subject: Subject,
  middle: JudgedView,
  views: JudgedView[],
): Promise<JudgedView> {
  const widthOf = ({ view }: JudgedView) => view.viewport?.width ?? 0;
  const same = views
    .filter(({ view }) => view.route === middle.view.route && !view.scheme)
    .sort((a, b) => widthOf(a) - widthOf(b));
  const [narrow, wide] = [same[0], same.at(-1)];
  if (!same.includes(middle) || middle === narrow || middle === wide) return middle;

  const [phone, own, desktop] = await Promise.all([narrow!, middle, wide!].map(screensOf));
  const [had, has] = [inBar(own!.before), inBar(own!.after, WRAPPED_BAR)];
  const [onPhone, onDesktop] = [inBar(phone!.after), inBar(desktop!.after)];
  const lost = [...onDesktop.keys()].filter((key) => !onPhone.has(key) && !has.has(key));
  const standIns = [...onPhone].filter(([key, { isLink }]) => !isLink && !onDesktop.has(key));
  // A baseline that was taken since the failure has the gap too.
  const wasBlamed = subject.historyOf?.(middle.view).blamed?.some((it) => it.selector === 'html');
  const isNew = wasBlamed || lost.filter((key) => had.has(key)).length >= FEWEST_ITEMS;
  const hasWayIn = [...has].some(([key, { isLink }]) =>
    isLink ? onDesktop.has(key) && !onPhone.has(key) : !inBar(desktop!.after, WRAPPED_BAR).has(key),
  );
  if (!isNew || lost.length < FEWEST_ITEMS || standIns.length === 0 || hasWayIn) return middle;

  const what = `lacks ${count(lost.length, 'control')} that its bar has when wider, and also the ${nameOf(standIns[0]![1])} that stands for them when narrower`;
  const place = { who: 'The page', selector: 'html' };
  return {
    ...middle,
    judgement: withControlFault(middle.judgement, { what, isSure: true }, place, subject),
  };
}

/** The controls along the top of a page, by a key that is the same at any width. */
function inBar(tree?: Tree, height = TOP_BAR): Map<string, Control> {
  const controls = controlsOf({ after: tree }).filter(
    ({ element: { box } }) =>
      box.y < height * tree!.scale && box.x + box.w > 0 && box.x < tree!.viewport.w,
  );
  return new Map(controls.map((each) => [[labelOf(each), each.digest].join(), each]));
}
