// Links and buttons that now lead nowhere, which is told without opening them.
import { existsSync } from 'node:fs';
import type { ControlFacts } from '../../shared/controls.ts';
import { quote } from '../../shared/text.ts';
import type { Tree } from '../../shared/tree.ts';
import type { JudgedView } from '../check/judge-view.ts';
import type { Subject } from '../check/subject.ts';
import { type ControlFault, withControlFault } from '../judge/dead-control.ts';
import { placeControl } from '../judge/page/controls.ts';
import { isAvoided, pageKeyOf } from '../project/routes/address.ts';
import { readGraph } from '../project/routes/graph.ts';
import { knownPages } from '../project/routes/known-pages.ts';
import { pathIn } from '../source/pattern.ts';
import { publicFilesFor, slashed } from '../source/served-files.ts';
import { hideSecretsInRoute } from '../system/secrets.ts';
import { someEdit } from '../tracing/edits.ts';
import { screensOf } from '../tracing/screens.ts';
import { plainWords } from '../tracing/written-markup.ts';
import { addressOf, routeOf } from '../views/view.ts';
import { type Control, controlsOf } from './page-controls.ts';
import { isFallback, mayBeServed, meantFromRoot, spellingOf } from './routes.ts';

const MAX_TOLD = 3;

export async function withDeadLinks(subject: Subject, judged: JudgedView): Promise<JudgedView> {
  const screens = await screensOf(judged);
  if (!screens.before?.controls) return judged;
  const controls = controlsOf(screens);
  const { blamed = [] } = subject.historyOf?.(judged.view) ?? {};
  const placeOf = ({ tree, node }: Control) =>
    placeControl(tree, node, judged.judgement.after_size);
  // By now the baseline may have the fault too.
  const wasBlamed = (control: Control) =>
    blamed.some(
      ({ kind, selector }) => kind === 'dead_control' && selector === placeOf(control).selector,
    );

  const faults = await findLostRoutes(subject, judged, controls, wasBlamed);
  const oldJunk = new Set(screens.before.controls.map(({ junk }) => junk));
  for (const control of controls) {
    const { junk } = control;
    const hasNewJunk = junk && (!oldJunk.has(junk) || wasBlamed(control));
    const fault = hasNewJunk
      ? await junkFault(subject, junk)
      : (findLostTarget(control, screens.before, wasBlamed) ??
        (await findSharedId(subject, control, screens.before, wasBlamed)));
    if (fault) faults.set(control, fault);
  }
  const distinct = new Map([...faults].map((each) => [each[1].what, each]));
  const judgement = [...distinct.values()]
    .sort(([, a], [, b]) => Number(b.isSure) - Number(a.isSure))
    .slice(0, MAX_TOLD)
    .reduceRight(
      (so, [control, fault]) => withControlFault(so, fault, placeOf(control), subject),
      judged.judgement,
    );
  return judgement === judged.judgement ? judged : { ...judged, judgement };
}

async function junkFault(subject: Subject, junk: string): Promise<ControlFault> {
  const lacksName = junk.endsWith('=');
  const typed = lacksName ? /[?&]=/ : new RegExp(`[/=]${junk}`);
  const isTyped = await someEdit(subject, ({ added }) => typed.test(added));
  const what = lacksName
    ? 'has a parameter with no name in its address'
    : `has ${quote(junk)} in its address, in the place of a value`;
  return { what, isSure: !isTyped };
}

function findLostTarget(
  control: Control,
  before: Tree,
  wasBlamed: (control: Control) => boolean,
): ControlFault | undefined {
  const { target, was, opens, element, tree } = control;
  // A script may draw the panel of a tab only when it is chosen.
  if (!target?.isMissing || (opens && element.tag === 'a')) return undefined;
  const isLabel = (of: Tree, { node }: ControlFacts) => of.nodes[node]!.tag === 'label';
  const isNewLoss = () => {
    // A label is a control only while its box is hidden, so it may have no before of its own.
    if (isLabel(tree, control))
      return !before.controls!.some((old) => isLabel(before, old) && old.target?.isMissing);
    if (was) return was.target?.isMissing === false;
    // A new link may be for a part that is yet to be written, unless it only misspells an id.
    return tree.nodes.some(({ id }) => id && plainWords(id) === plainWords(target.id));
  };
  const what = `points at the id ${quote(target.id)}, which no element has`;
  return isNewLoss() || wasBlamed(control) ? { what, isSure: true } : undefined;
}

async function findSharedId(
  subject: Subject,
  control: Control,
  before: Tree,
  wasBlamed: (control: Control) => boolean,
): Promise<ControlFault | undefined> {
  const { sharedId: id } = control;
  if (!id) return undefined;
  // An old slip may only now have a second row to show on.
  const isNew =
    !before.controls!.some(({ sharedId }) => sharedId === id) &&
    (await someEdit(subject, ({ added }) => added.includes(id)));
  const what = `acts on an earlier row, since both have an element with the id ${quote(id)}`;
  return isNew || wasBlamed(control) ? { what, isSure: true } : undefined;
}

async function findLostRoutes(
  { place: { project }, app, files, editedLines }: Subject,
  { view, after }: JudgedView,
  controls: readonly Control[],
  wasBlamed: (control: Control) => boolean,
) {
  const faults = new Map<Control, ControlFault>();
  const edits = [...(await editedLines)];
  const deleted = files.filter((file) => !existsSync(file)).map(slashed);
  const isTakenAway = (route: string) => {
    const name = pathIn(pageKeyOf(route));
    const quoted = new RegExp(`["'\`]/?${name.slice(1).replace(/[^\w/-]/g, '.')}/?["'\`]`);
    const namesIt = (file: string) => file.includes(`${name}.`) || file.includes(`${name}/`);
    const isCut = edits.some(
      ([, { added, removed }]) => quoted.test(removed) && !quoted.test(added),
    );
    return name.length > 1 && (isCut || deleted.some(namesIt));
  };
  const suspects = controls.filter(
    (each) =>
      each.route && (each.route !== each.was?.route || isTakenAway(each.route) || wasBlamed(each)),
  );
  if (suspects.length === 0 || !project.marked) return faults;

  const graph = await readGraph(project.root, []);
  const written = edits.map(([, { added }]) => added).join('\n');
  const rootedOf = (route = '') => meantFromRoot(route, routeOf(view), written);
  const named = controls.flatMap(({ route, was }) =>
    [route, was?.route, rootedOf(route)].flatMap((each) => each ?? []),
  );
  const seen = [
    { route: routeOf(view), links: after.signals.page?.links ?? [], loaded: [], text: '' },
  ];
  const { known } = knownPages({ project, target: app.target, named, seen }, graph);
  const isDeclared = (route: string) =>
    known
      .find((page) => pageKeyOf(page.route) === pageKeyOf(route))
      ?.declared.some((each) => !isFallback(each));
  const isKnown = (route: string) =>
    isDeclared(route) ||
    isAvoided(project.config, route) ||
    (!route.includes('#') &&
      publicFilesFor(new URL(route, addressOf(view)).href, project.root).some(existsSync));
  // Where Glance cannot read the routes, it knows nothing of any link.
  const readsRoutes = controls.some(({ route }) => route && route !== '/' && isKnown(route));

  for (const control of suspects) {
    const { route = '', was } = control;
    // It may lack the steps of the layout under which the browser's router has its page.
    const under = known.find(
      (page) =>
        page.isClientRoute && route !== '/' && page.route.endsWith(route) && isDeclared(page.route),
    );
    const tables = under?.declared.flatMap(({ declaredIn }) => declaredIn);
    if (isKnown(route) || mayBeServed(route, graph, tables)) continue;
    const wasSound = was?.route === route || (was?.route !== undefined && isKnown(was.route));
    // Where its neighbours in a folder are declared, no unread handler is likely to serve it.
    const folder = pathIn(route).replace(/[^/]+$/, '');
    const isAmongKnown =
      folder !== '/' &&
      controls.some((each) => each.route?.startsWith(folder) && isDeclared(each.route));
    // A server may well redirect a missing slash, and a router ignore capitals.
    const isMisspelt = (page: string) =>
      spellingOf(page) === spellingOf(route) &&
      pageKeyOf(page).toLowerCase() !== pageKeyOf(route).toLowerCase();
    const others = [rootedOf(route), ...known.map((page) => page.route).filter(isMisspelt)];
    const meant = under?.route ?? others.find((each) => each && isDeclared(each));
    // A link may be for a page that is yet to be written, but nobody works out parameters for that.
    const hasQuery = written
      .split(`${route}?`)
      .slice(1)
      .some((query) => /^[^"'`\s]*[{<]/.test(query));
    const isSure =
      (hasQuery && readsRoutes && route !== '/') ||
      wasBlamed(control) ||
      isAmongKnown ||
      meant !== undefined ||
      (wasSound && (was?.route !== route || readsRoutes));
    const though = meant ? `, though ${quote(hideSecretsInRoute(meant))} is` : '';
    const what = `leads to ${quote(hideSecretsInRoute(route))}, which is no route of the app${though}`;
    if (isSure || readsRoutes) faults.set(control, { what, isSure });
  }
  return faults;
}
