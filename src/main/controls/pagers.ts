// The links to a list's further pages, when they lose the list that the visitor was on.
import { quote } from '../../shared/text.ts';
import type { JudgedView } from '../check/judge-view.ts';
import type { Subject } from '../check/subject.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { withControlFault } from '../judge/dead-control.ts';
import { pageKeyOf } from '../project/routes/address.ts';
import { readGraph } from '../project/routes/graph.ts';
import { CODE, MARKUP } from '../source/languages.ts';
import { hideSecretsInRoute } from '../system/secrets.ts';
import { screensOf } from '../tracing/screens.ts';
import { controlsOf, pageNumberOf } from './page-controls.ts';

/** A template's link whose whole query is one printed value. Its first group is the parameter. */
const BARE_LINK = /href=["'](?:\{\{[^{}]*\}\})?\?(\w+)=(?:\{\{[^{}]*\}\}|\d+)["']/g;
const GET_FORM = /<form\b(?![^<>]*\b(?:method=["']?post|action=["'][^"']))[^]*?(?:<\/form|$)/gi;
/** What servers call a request's query. A form that a script sends is read from its body. */
const QUERY = '(?:args|GET|query|params|values)';
/** The server keeps the choice for the visitor, or answers with something other than the list. */
const ENDS_CHOICE = /session|cookie|redirect|response|send_file/i;

/** A later check knows a fault by its selector, when the baseline may have it too. */
interface Fault {
  what: string;
  selector: string;
}

export async function withPagerFaults(subject: Subject, judged: JudgedView): Promise<JudgedView> {
  const path = URL.parse(judged.after.signals.page?.url ?? '')?.pathname;
  if (!path || !judged.before) return judged;
  const blamed =
    subject.historyOf?.(judged.view).blamed?.flatMap((each) => each.selector ?? []) ?? [];
  const fault =
    (await findOtherList(subject, judged, path, blamed)) ??
    (await findDropped(subject, judged, path, blamed));
  if (!fault) return judged;
  const place = { who: "The links to the list's other pages", selector: fault.selector };
  const sure = { what: fault.what, isSure: true };
  return { ...judged, judgement: withControlFault(judged.judgement, sure, place, subject) };
}

const pageOf = (route: string): string => pageKeyOf(route.replace(/#.*/, ''));

/** A partial that several lists share may have one list's address written into it. */
async function findOtherList(
  subject: Subject,
  judged: JudgedView,
  path: string,
  blamed: string[],
): Promise<Fault | undefined> {
  const links = controlsOf(await screensOf(judged)).filter(
    (each) => each.route && each.was?.route && pageNumberOf(each),
  );
  const [page, ...others] = new Set(links.map(({ route }) => pageOf(route!)));
  // The home page often has a second address.
  if (links.length < 2 || others.length > 0 || page === pageOf(path) || path === '/')
    return undefined;
  const other = hideSecretsInRoute(page! || '/');
  const selector = `a[href*=${JSON.stringify(other)}]`;
  // The edit may have given this very list a second address.
  const isNew =
    links.every(({ was }) => pageOf(was!.route!) === pageOf(path)) &&
    !(await addedTo(subject, CODE)).includes(page!.slice(1));
  return isNew || blamed.includes(selector)
    ? { what: `now lead to those of ${quote(other)}`, selector }
    : undefined;
}

/** A new search or order of this page that the server reads, and that no link to page 2 can carry. */
async function findDropped(
  subject: Subject,
  judged: JudgedView,
  path: string,
  blamed: string[],
): Promise<Fault | undefined> {
  const [was, now] = [queriesOf(judged.before!, path), queriesOf(judged.after, path)];
  const pager = now.flatMap((query) => /^\?(\w+)=2$/.exec(query)?.[1] ?? [])[0];
  if (!pager || !was.includes(`?${pager}=2`) || !subject.place.project.marked) return undefined;

  const server = await addedTo(subject, CODE);
  const added = (await newlyRead(subject, judged, server, [was, now])).find(
    (each) => each !== pager,
  );
  if ((!added && blamed.length === 0) || ENDS_CHOICE.test(server)) return undefined;

  const { code } = await readGraph(subject.place.project.root, []);
  const templates = code
    .matching(MARKUP)
    .map((file) => code.text(file))
    .join('\n');
  const isBare = [...templates.matchAll(BARE_LINK)].some(([, key]) => key === pager);
  // Any other way of writing the parameter may be this page's, and carry the rest.
  if (!isBare || new RegExp(`\\b${pager}(?:=|["'] )`).test(templates.replace(BARE_LINK, '')))
    return undefined;

  const selectorOf = (name: string) => `a[href*="?${pager}="]:not([href*="${name}="])`;
  const name =
    [...choicesIn(now), ...fieldsIn(templates)].find((each) => blamed.includes(selectorOf(each))) ??
    added;
  // What a search finds may all be shown on one page.
  if (!name || new RegExp(`\\bif not [\\w.]*\\b${name}\\b`).test(templates)) return undefined;
  const what = `drop the new parameter ${quote(name, 40)}, since their query is only "?${pager}="`;
  return { what, selector: selectorOf(name) };
}

/** The parameters that the page has begun to offer, and that the server's edited code reads. */
async function newlyRead(
  subject: Subject,
  judged: JudgedView,
  server: string,
  [was, now]: [string[], string[]],
) {
  const hasNewInput = controlsOf(await screensOf(judged)).some(
    (each) => !each.was && (each.isField ?? each.option),
  );
  return [
    ...choicesIn(now).filter((name) => !choicesIn(was).includes(name)),
    ...(hasNewInput ? fieldsIn(await addedTo(subject, MARKUP)) : []),
  ].filter((name) => new RegExp(`${QUERY}.{1,5}["']${name}["']`).test(server));
}

const addedTo = async ({ editedLines }: Subject, kind: RegExp): Promise<string> =>
  [...(await editedLines)]
    .flatMap(([file, { added }]) => (kind.test(file) ? added : []))
    .join('\n');

/** The queries of a page's links to itself. */
const queriesOf = ({ signals }: Snapshot, path: string): string[] =>
  (signals.page?.links ?? [])
    .map(({ url }) => new URL(url))
    .flatMap(({ pathname, search }) => (pathname === path ? search : []));

/** Parameters for which the links offer several words. One link may only print the list, and a number is a row's. */
function choicesIn(queries: string[]): string[] {
  const pairs = new Set(queries.flatMap((each) => each.match(/(?<=[?&])\w+=[^\d&][^&]*/g) ?? []));
  return [...Map.groupBy(pairs, (pair) => pair.split('=')[0]!)].flatMap(([name, { length }]) =>
    length > 1 ? name : [],
  );
}

const fieldsIn = (markup: string): string[] =>
  (markup.match(GET_FORM) ?? []).flatMap((form) =>
    Array.from(form.matchAll(/\sname=["'](\w+)["']/g), ([, name]) => name!),
  );
