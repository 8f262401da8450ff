// The links to a list's further pages, when they lose the list that the visitor was on.
import { quote } from '../../shared/text.ts';
import type { JudgedView } from '../check/judge-view.ts';
import type { Subject } from '../check/subject.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { withControlFault } from '../judge/dead-control.ts';
import { readGraph } from '../project/routes/graph.ts';
import { CODE, MARKUP } from '../source/languages.ts';
import { screensOf } from '../tracing/screens.ts';
import { controlsOf, pageNumberOf } from './page-controls.ts';

const PLACE = { who: "The links to the list's other pages" };
/** A template's link whose whole query is one printed value. Its first group is the parameter. */
const BARE_LINK = /href=["'](?:\{\{[^{}]*\}\})?\?(\w+)=(?:\{\{[^{}]*\}\}|\d+)["']/g;
const GET_FORM = /<form\b(?![^<>]*\b(?:method=["']?post|action=["'][^"']))[^]*?(?:<\/form|$)/gi;

export async function withPagerFaults(subject: Subject, judged: JudgedView): Promise<JudgedView> {
  const address = URL.parse(judged.after.signals.page?.url ?? '');
  if (!address || !judged.before) return judged;
  const what =
    (await findOtherList(judged, address)) ?? (await findDropped(subject, judged, address));
  if (!what) return judged;
  return {
    ...judged,
    judgement: withControlFault(judged.judgement, { what, isSure: true }, PLACE, subject),
  };
}

/** A partial that several lists share may have one list's address written into it. */
async function findOtherList(judged: JudgedView, { pathname }: URL): Promise<string | undefined> {
  const links = controlsOf(await screensOf(judged)).filter(
    (each) => each.route && each.was?.route === pathname && pageNumberOf(each),
  );
  const [route, ...others] = new Set(links.map((each) => each.route!));
  const isElsewhere = links.length > 1 && others.length === 0 && route !== pathname;
  // The home page often has a second address.
  return isElsewhere && pathname !== '/' ? `now lead to those of ${quote(route!)}` : undefined;
}

/** A new search or order of this page that the server reads, and that no link to page 2 can carry. */
async function findDropped(subject: Subject, { before, after }: JudgedView, address: URL) {
  const queriesOf = ({ signals }: Snapshot) =>
    (signals.page?.links ?? [])
      .map(({ url }) => new URL(url))
      .flatMap(({ pathname, search }) => (pathname === address.pathname ? search : []));
  const pager = queriesOf(after).flatMap((query) => /^\?(\w+)=2$/.exec(query)?.[1] ?? [])[0];
  if (!pager || !queriesOf(before!).includes(`?${pager}=2`) || !subject.place.project.marked)
    return undefined;

  const edits = [...(await subject.editedLines)];
  const addedTo = (kind: RegExp) =>
    edits.flatMap(([file, { added }]) => (kind.test(file) ? added : [])).join('\n');
  const [markup, server] = [addedTo(MARKUP), addedTo(CODE)];
  const keysIn = (queries: string[]) =>
    queries.flatMap((each) => [...new URLSearchParams(each).keys()]);
  const linked = keysIn(queriesOf(after)).filter(
    (key) => !keysIn(queriesOf(before!)).includes(key),
  );
  const { before: old, after: tree } = await screensOf({ before, after });
  const hasNewInput = controlsOf({ before: old, after: tree }).some(
    ({ was, isField, option }) => !was && (isField ?? option),
  );
  const fields = (hasNewInput ? (markup.match(GET_FORM) ?? []) : []).flatMap((form) =>
    Array.from(form.matchAll(/\sname=["'](\w+)["']/g), ([, name]) => name!),
  );
  const name = [...linked, ...fields].find(
    (each) => each !== pager && new RegExp(`["']${each.replace(/\W/g, '.')}["']`).test(server),
  );
  // The choice may be kept for the visitor, or lead away from the list.
  if (!name || /session|cookie|redirect/i.test(server)) return undefined;

  const { code } = await readGraph(subject.place.project.root, []);
  const templates = code
    .matching(MARKUP)
    .map((file) => code.text(file))
    .join('\n');
  const isBare = [...templates.matchAll(BARE_LINK)].some(([, key]) => key === pager);
  // Any other way of writing the parameter may be this page's, and carry the rest.
  const hasOtherWay = new RegExp(`\\b${pager}(?:=|["'] )`).test(templates.replace(BARE_LINK, ''));
  return isBare && !hasOtherWay
    ? `drop the new parameter ${quote(name, 40)}, since their query is only "?${pager}="`
    : undefined;
}
