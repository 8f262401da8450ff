// Pure: the views that a report tells of, for both its HTML and its Markdown.
import type { Check, CheckedView, Defect, Source } from '../../shared/check.ts';
import { type Findings, numberFindings } from '../../shared/findings.ts';
import type { CheckEntry, Entry } from '../../shared/history.ts';
import { forUser } from '../../shared/user-wording.ts';
import { isFault } from '../../shared/verdicts.ts';
import { nameNetView, nameView, netViews, viewsOf } from '../../shared/views.ts';

export interface ToldView {
  view: CheckedView;
  name: string;
  found: Findings<Defect>;
  /** The names of other pages on which just the same was found. */
  alike: string[];
}

/** The view that decided, then each other view in which something was found. */
export const viewsOfCheck = (entry: CheckEntry): ToldView[] =>
  foldAlike(
    viewsOf(entry)
      .filter(({ verdict }, index) => index === 0 || verdict !== 'NO_CHANGE')
      .map((view) => toldView(view, nameView(view), entry.check)),
  );

export const viewsOfTurn = (entries: Entry[]): ToldView[] =>
  foldAlike(netViews(entries).map((net) => toldView(net.view, nameNetView(net), net.last.check)));

export const unchangedViews = (entry: CheckEntry): string[] =>
  viewsOf(entry)
    .filter(({ verdict }) => verdict === 'NO_CHANGE')
    .map(nameView)
    .filter(Boolean);

export const nameSource = ({ file, line }: Source): string => (line ? `${file}:${line}` : file);

function toldView(view: CheckedView, name: string, { defects = [] }: Check): ToldView {
  const own = defects.filter((defect) => defect.view === view.key);
  return { view, name, found: numberFindings(view, own, !!view.before_png), alike: [] };
}

/** An edit to a header is one change, however many pages have that header. Faults come first. */
function foldAlike(views: ToldView[]): ToldView[] {
  const keyOf = ({ view, found }: ToldView) => {
    const { viewport, scheme, verdict, steps } = view;
    const texts = [
      ...found.changes.map(({ change }) => change.text),
      ...found.defects.map(({ defect }) => defect.text),
    ];
    // "Something changed" on two pages need not be the same thing.
    const isNamed = view.changes.every(({ text, kind }) => text && kind !== 'changed');
    const isTold = isFault(verdict) || (texts.length > 0 && isNamed);
    return isTold ? JSON.stringify([viewport, scheme, steps, forUser(view), texts]) : view.key;
  };
  return [...Map.groupBy(views, keyOf).values()]
    .map(([first, ...rest]) => ({ ...first!, alike: rest.map(({ name }) => name) }))
    .sort((a, b) => Number(isFault(b.view.verdict)) - Number(isFault(a.view.verdict)));
}
