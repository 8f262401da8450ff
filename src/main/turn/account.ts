// What a check did and did not show of the session's edits.
import path from 'node:path';
import type { Unseen } from '../../shared/check.ts';
import { isNewCrash, type JudgedViews } from '../check/judge-view.ts';
import { filesBehind, writesProse } from '../check/phone/own-words.ts';
import * as say from '../check/sentences.ts';
import type { Subject } from '../check/subject.ts';
import { routeOfUrl } from '../project/routes/address.ts';
import type { Page, Site } from '../project/routes/index.ts';
import type { Account } from '../session/events.ts';
import { editsOf, unseenOf } from '../session/queries.ts';
import type { SessionState } from '../session/state.ts';
import { hideSecretsInRoute } from '../system/secrets.ts';
import { addsHandler } from '../tracing/edited-code.ts';
import { isBehindLogin, sightFiles } from '../tracing/sightings.ts';
import { isSite, shownRouteOf } from '../views/view.ts';
import { withDoubts } from './doubts.ts';
import { NO_PAGES, pagesFor, siteOf } from './pages.ts';
import type { Services } from './services.ts';

/** A command that rewrites more files than this has made no edit that could be shown file by file. */
const MAX_FILES = 40;

interface Owed {
  path: string;
  root: string;
  /** Those of its edited lines that earlier checks have yet to show, if they showed some. */
  lines?: number[];
  /** It is no UI file, so only code that never ran is told, and only to the user. */
  isScript?: boolean;
}

export async function accountFor(
  services: Services,
  state: SessionState,
  subject: Subject,
  views: JudgedViews,
): Promise<Account> {
  const { app, place, login } = subject;
  if (place.remote) return { shown: [], unseen: [] };
  if (!isSite(app.target)) return accountOfPhone(state, subject, views);
  const edits = editsOf(state, app).filter(({ shown }) => !shown);
  const { true: uiFiles = [], false: others = [] } = Object.groupBy(
    edits,
    ({ isUiFile }) => `${isUiFile}`,
  );
  const left = leftUnseen(state, app);
  const owed = onceEach([...(await scriptsAmong(others, subject)), ...uiFiles, ...left]);
  const site = () => siteOf({ services, place, app, state, login });
  return withDoubts(
    await accountOf(owed, subject, views, site),
    onceEach([...edits, ...left]),
    subject,
    views,
  );
}

/** A phone's tree names no source, so files are known by their words. Nobody is sent back for that. */
async function accountOfPhone(
  state: SessionState,
  { app, editedLines }: Subject,
  { judged }: JudgedViews,
): Promise<Account> {
  const edits = editsOf(state, app).slice(-MAX_FILES);
  const left = leftUnseen(state, app);
  const files = onceEach([...left, ...edits]).map(({ path }) => path);
  const shown = judged.flatMap(({ judgement, isOnlyMotion }) =>
    isOnlyMotion ? [] : filesBehind(judgement.screen_text, files),
  );
  // Where the screen is another file's, its change would pass for them all.
  const isOthers = shown.length > 0 && judged.some(({ judgement }) => judgement.verdict === 'PASS');
  const edited = await editedLines;
  const worded = edits.filter(
    (edit) =>
      isOthers && edit.isUiFile && !edit.shown && writesProse(edited.get(edit.path)?.added ?? ''),
  );
  const unseen = onceEach([...left, ...worded])
    .filter(({ path }) => !shown.includes(path))
    .map(({ path, root }) => ({ path, root, why: say.WORDS_UNSEEN, raised: true as const }));
  return { shown, unseen };
}

/** The files that earlier checks did not show. */
const leftUnseen = (state: SessionState, app: Subject['app']): Owed[] =>
  unseenOf(state, app).flatMap(({ path, root, lines }) => (path ? { path, root, lines } : []));

const onceEach = (files: Owed[]): Owed[] =>
  [...new Map(files.map((each) => [each.path, each])).values()].slice(-MAX_FILES);

/** Those of some files whose edited code a page has had. */
async function scriptsAmong(edits: Owed[], { coverage }: Subject): Promise<Owed[]> {
  const unrun = await Promise.all(edits.map(({ path }) => coverage.unrunIn(path)));
  return edits.flatMap(({ path, root }, index) =>
    unrun[index] ? { path, root, isScript: true } : [],
  );
}

/** Which of some UI files the views showed, and why not the others. */
export async function accountOf(
  owed: Owed[],
  subject: Subject,
  { judged, idle = [] }: JudgedViews,
  knownSite: () => Site,
): Promise<Account> {
  const { place, editedLines, files, coverage } = subject;
  const edited = await editedLines;
  const sightings = await sightFiles(
    owed.map(({ path: file, root, lines: owed }) => ({
      file,
      root,
      owed,
      lines: edited.get(file),
    })),
    judged,
    subject,
  );

  const isHidden =
    judged.every(({ judgement }) => judgement.verdict === 'NO_CHANGE') &&
    judged.some(({ judgement }) => judgement.isHidden);
  const shown = sightings.filter(({ isShown }) => isShown && !isHidden).map(({ file }) => file);
  // An error screen shows nothing, and is cause enough to go back.
  if (judged.some(isNewCrash)) return { shown, unseen: [] };

  // Nor does an old one, which is no cause to go back, and which no other route would get round.
  const [lead] = judged;
  if (lead.hadFaultBefore && judged.every(({ judgement }) => judgement.verdict !== 'PASS')) {
    const why = say.brokenAlready(lead.judgement.reason);
    const others = owed.filter((each) => !shown.includes(each.path));
    return {
      shown,
      unseen: others.map(({ path, root }) => ({ path, root, why })),
      isSettled: true,
    };
  }

  const known = knownSite();
  const visited = judged.flatMap(({ after }) => after.signals.page?.url ?? []);
  const site = { ...known, named: [...known.named, ...visited] };
  const unseen: Account['unseen'] = [];
  for (const [index, { file, whyUnseen, hidden }] of sightings.entries()) {
    const { root, lines: left, isScript } = owed[index]!;
    if ((shown.includes(file) || isScript) && !hidden) continue;
    const { pages, offered, unfilled, isElsewhere } = await pagesFor(site, [file]);
    const tied = pages.filter(({ reach }) => reach !== 'unknown').map(({ route }) => route);
    // What an earlier view showed stays seen, though this one has nothing of the file.
    const lines = whyUnseen ? left : hidden?.lines;
    const why = lines
      ? say.linesUnseen(lines, hidden?.isUnrun)
      : (whyUnseen ?? (isElsewhere ? say.ROUTES_UNSEEN : isHidden && say.PART_UNSEEN));
    const isVisited = ({ route, reach }: Page) =>
      reach === 'shows' && visited.some((url) => routeOfUrl(url) === route);
    if (!why && (pages.some(isVisited) || (await coverage.unrunIn(file)))) shown.push(file);
    if (!why) continue;
    const [routes, links] = [tied, offered].map((some) => some.map(hideSecretsInRoute));
    const advice = say.whereToShow(routes!, unfilled, links!);
    // Nearly all new code has a state for errors or for waiting, which is no cause to go back.
    const isMinor = hidden && (!hidden.isMost || isScript);
    unseen.push({ path: file, root, lines, why, advice, ...(isMinor && { raised: true }) });
  }
  const wired = owed.find(({ path }) => edited.has(path) && addsHandler(edited.get(path)!));
  const parts = wired && idle.length > 0 ? withIdle(unseen, wired, idle) : unseen;
  // The advice on a file that is unseen names the routes that may act already.
  const paths = parts.length === 0 ? owed.map(({ path }) => path) : [];
  const { acting } = paths.length > 0 ? await pagesFor(site, paths) : NO_PAGES;
  const routes = [
    ...[...new Set(acting)].map((route) => ({ route, why: say.MAY_ACT })),
    ...walledRoutes(judged, files.length > 0, owed.length > 0).map((route) => ({
      route,
      why: say.NEEDS_LOGIN,
    })),
  ];
  return {
    shown,
    unseen: [...parts, ...routes.map((each) => ({ ...each, root: place.project.root }))],
  };
}

/** Puts first that a file's new buttons did nothing, which the agent has to answer for. */
function withIdle(
  unseen: Account['unseen'],
  { path, root }: Owed,
  idle: string[],
): Account['unseen'] {
  const own = unseen.find((each) => each.path === path);
  const why = [say.didNothing(idle), own?.why].filter(Boolean).join(' ');
  return [{ path, root, lines: own?.lines, why }, ...unseen.filter((each) => each !== own)];
}

/** The routes that showed only a login page, where that kept an edit from being seen. */
function walledRoutes(judged: JudgedViews['judged'], isEdited: boolean, isOwed: boolean): string[] {
  const [lead] = judged;
  const walled = judged.filter((view) => isBehindLogin(view) && !view.isUntied);
  // A server's code is owed no sight of its own, but a look that met only the wall saw nothing.
  const isBlind =
    isEdited &&
    isBehindLogin(lead) &&
    judged.every(({ judgement }) => judgement.verdict === 'NO_CHANGE');
  const missed = isBlind ? [lead, ...walled] : isOwed ? walled : [];
  return [...new Set(missed.map(({ view }) => shownRouteOf(view)))];
}

/** A check's `unseen`. The gate knows the pages that were left out as views that are due. */
export function listUnseen({ unseen }: Account, { leftOut, judged }: JudgedViews): Unseen[] {
  const isPageJudged = (route: string) => judged.some(({ view }) => shownRouteOf(view) === route);
  const pages = leftOut.map(({ view, cause }) => [shownRouteOf(view), cause] as const);
  return [
    ...unseen.map(({ path: file, root, route, why, advice }) => ({
      ...(file ? { file: path.relative(root, file) } : { route }),
      why,
      advice,
    })),
    ...[...new Map(pages)]
      .filter(([route]) => !isPageJudged(route))
      .map(([route, cause]) => ({ route, why: say.notJudged(cause) })),
  ];
}
