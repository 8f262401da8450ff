// What a check says beyond the judge's words. Both the agent and the user read these.
import { count, plain, quote } from '../../shared/text.ts';
import { listSome, nameFiles } from '../views/names.ts';

export { NOTHING_CHANGED as UNCHANGED } from '../../shared/user-wording.ts';
export const UNSETTLED = 'The screen never came to rest, so this is one moment of it.';
export const STILL_BUILDING =
  'A program in the project was still computing, so this may be a build from before the edit.';
export const UNEXPECTED_CHANGE = 'No change was expected, but there is one.';
export const CONCURRENT_EDITS =
  'Another session has been editing against this target, so some changes may not be yours.';
export const WEB_BUILD = "This is the app's web build, so it may look different on a phone.";
export const SERVER_NOISE =
  'The server gives other text at every load, so the places where it does were masked.';

export const unchangedAsExpected = (why: string): string =>
  `Nothing changed, as expected: ${quote(why, 300)}`;

export const wasSoBefore = (reason: string): string => `It was so before the edit too. ${reason}`;

export const notTheAgents = (defect: string): string =>
  `This came with a change that the agent did not make. ${defect}`;

export const NO_BEFORE = 'There is no before to compare with.';

export const mayBeOld = (fault: string): string => `This may be older than the edit. ${fault}`;

export const brokenAlready = (reason: string): string =>
  `The app was broken before the edit. ${plain(reason, 300)}`;

export const alsoFailing = (views: string[]): string => `Also failing: ${listSome(views, 5)}.`;

export const leftOutForTime = (views: string[]): string =>
  `Still being looked at: ${listSome(views, 3)}.`;

export const leftOut = (view: string, cause: string): string =>
  `Glance could not look at ${view}: ${plain(cause, 300)}`;

export const withoutBefore = (views: string[]): string =>
  `There is no before to compare with for ${listSome(views, 5)}.`;

export const redirected = (from: string, to: string, isLogin: boolean): string =>
  `${plain(from, 200)} redirected to ${plain(to, 200)}, so that is the page that was judged.` +
  (isLogin ? ' It needs a login: fill it in with steps, or the user can run `glance login`.' : '');

export const notLoaded = (files: string[], routes: string[]): string =>
  `No page that was looked at (${listSome(routes, 6)}) loads ${nameFiles(files)}, so it is ` +
  'imported nowhere, or only by another page or after a step.';

export const ROUTES_UNSEEN = 'No view is of a route that draws it.';
export const WORDS_UNSEEN = 'None of its words were on the screen.';
export const PART_UNSEEN = 'No view shows the part that was edited.';
export const MAY_ACT =
  'It draws an edited file, but opening it may change data, so it has to be named.';
export const NEEDS_LOGIN = 'It leads to a login page.';

/** Lines with only a gap or a closing tag between them are told as one run. */
export const linesUnseen = (lines: number[], isUnrun = false): string =>
  `No view ${isUnrun ? 'has run' : 'shows'} what the edit wrote at ${nameLines(lines)}.`;

export const mayNotHaveRun = (lines: number[]): string =>
  `Nothing shows that the edit's code at ${nameLines(lines)} has run.`;

function nameLines(lines: number[]): string {
  const runs: Array<[from: number, to: number]> = [];
  for (const line of lines) {
    const last = runs.at(-1);
    if (last && line - last[1] <= 3) last[1] = line;
    else runs.push([line, line]);
  }
  const named = runs.map(([from, to]) => (from === to ? `${from}` : `${from} to ${to}`));
  return `line${lines.length > 1 ? 's' : ''} ${listSome(named, 4)}`;
}

export const didNothing = (controls: string[]): string =>
  `Nothing happened when Glance clicked the new ${listSome(controls)}.`;

export const notSent = (button: string): string =>
  `Glance kept the form of the new ${button} from the server, which so has not handled it. Send it only if that can do no harm.`;

export const notJudged = (cause?: string): string =>
  cause ? `Glance could not look at it: ${plain(cause, 300)}` : 'It is still being looked at.';

/** Where a file may be brought on screen. `unfilled` are routes such as `/posts/:`. */
export function whereToShow(routes: string[], unfilled: string[], links: string[]) {
  const list = (all: string[]) =>
    listSome(
      all.map((route) => plain(route, 60)),
      4,
    );
  if (routes.length > 0) return `It is used on ${list(routes)}, perhaps only after a step.`;
  const known = [
    unfilled.length > 0 && `It is used on ${list(unfilled)}, where each ":" needs a value.`,
    links.length > 0 && `Glance did not open ${list(links)}.`,
  ];
  return known.filter(Boolean).join(' ') || undefined;
}

export const unchangedAsUnseen = (why: string): string =>
  `Nothing changed, since the edit could not be brought on screen: ${quote(why, 300)}`;

export const TAKEN_BACK =
  'It is as it was before the edits: the fault is gone, and so is any change that came with it.';

export const NEW_PAGE = 'This is a new page: it was not found before the edit.';
export const NEW_STEPS = 'This view is new: its steps could not be taken before the edit.';

export const answersWith = (route: string, status: number): string =>
  `${plain(route, 200)} answers with status ${status}.`;

export const describeDefects = ([first, ...others]: string[]): string =>
  others.length > 0 ? `${first} And ${count(others.length, 'more defect')}.` : first!;

export const NO_DEFECTS = 'No defects were found.';

export const tookBaseline = (app: string, routes: number): string =>
  `Took a baseline of ${app}${routes > 0 ? ` and ${count(routes, 'route')}` : ''}.`;

export const noLongerRunning = (app: string): string =>
  `Nothing is running at ${plain(app, 200)}. Start it, or name another target.`;

export const stillWaiting = (what: string): string =>
  `The screen was not captured in time: Glance was still waiting for ${what}. Check again, or run "glance doctor".`;

export const notOpened = (links: string[]): string =>
  `Glance did not open ${listSome(
    links.map((link) => plain(link, 60)),
    6,
  )}, since a link may act. Name one as the route if it is a page.`;

export const CLICK_AS_BEFORE = 'The click shows nothing that the edit changed.';

export const afterSteps = (steps: string[], reason: string): string =>
  `After ${listSome(steps.map((step) => quote(step, 60)))}: ${reason}`;

export const notTried = (controls: string[]): string =>
  `Glance could not try the ${listSome(controls)}, so check with steps.`;
