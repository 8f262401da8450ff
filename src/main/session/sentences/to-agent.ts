// What Glance says to the agent. `callCheck` is how that agent is told to check.
import type { Check } from '../../../shared/check.ts';
import { plain, withoutCredentials } from '../../../shared/text.ts';
import { isFault } from '../../../shared/verdicts.ts';
import { hideSecretsInRoute } from '../../system/secrets.ts';
import { listSome, nameFiles, nameView, whereIs } from '../../views/names.ts';
import { addressOf, isSameView, isSite, shownRouteOf, type View } from '../../views/view.ts';
import { appAt, dueViews } from '../queries.ts';
import type { Failure, SessionState, UnseenPart } from '../state.ts';

const IF_REFACTOR =
  'If no visible change was intended, check with expect: "no_change" and a reason.';
const IF_MEANT = 'If it is meant to look so, check with expect: "as_is" and a reason.';
const IF_UNSEEN = 'If you cannot bring it on screen, check with expect: "unseen" and a reason.';

export const NO_TARGET_HINT = 'Glance cannot check this edit.';

export const lookFirst = (files: string[], again: boolean, callCheck: string): string =>
  `You edited ${nameFiles(files)} ` +
  `${again ? 'after your last check' : 'but have not looked at the screen'}. ` +
  `Before you finish, ${callCheck}.`;

export const remind = (files: string[], callCheck: string): string =>
  `${nameFiles(files)} changed, and the screen is unchecked. Before you finish, ${callCheck}.`;

export function fixFirst(state: SessionState, failures: Failure[], callCheck: string): string {
  const [{ view, verdict, reason, advice }, ...others] = failures as [Failure, ...Failure[]];
  const usual = appAt(state, view)?.viewport;
  const where = whereIs(
    isSite(view.target) ? { ...view, route: undefined, target: addressOf(view) } : view,
    usual,
  );
  const also = others.map((other) => nameView(other.view, appAt(state, other.view)?.viewport));
  const otherwise = { NO_CHANGE: IF_REFACTOR, BROKEN: IF_MEANT }[verdict as string];
  const isStale = isFault(verdict) && dueViews(state).some((due) => isSameView(due, view));
  return [
    `The check of ${hideSecretsInRoute(addressOf(view))}${where && ` ${where}`} failed with ${verdict}. ${reason}`,
    advice,
    also.length > 0 && `Also failing: ${listSome(also)}.`,
    isStale && 'It has not been looked at since your last edit, which may have mended it.',
    `${isStale ? 'To find out,' : 'Fix it, then'} ${callCheck}${isFault(verdict) ? argumentsFor(state, view) : ''}.`,
    otherwise ?? 'If you cannot fix it, tell the user so.',
  ]
    .filter(Boolean)
    .join(' ');
}

export const showFirst = (parts: UnseenPart[], callCheck: string): string =>
  `${notShown(parts)} Before you finish, ` +
  `${callCheck} with a route or steps (such as "click Menu") that show it. ${IF_UNSEEN}`;

function notShown(files: UnseenPart[]): string {
  const details = files.slice(0, 3).map(({ path, why, advice }) => {
    const name = files.length > 1 && `${nameFiles([path!])}:`;
    return [name, why, advice].filter(Boolean).join(' ');
  });
  return `Your edit of ${nameFiles(files.map(({ path }) => path!))} has not been seen. ${details.join(' ')}`;
}

export const mendConfig = (problem: string, callCheck: string): string =>
  `${problem} Correct that, then ${callCheck}.`;

export const admitUnseen = (reason: string): string =>
  'The screen changed, but the compare image could not be shown to you. ' +
  `Glance measured: ${reason} Tell the user that you have not seen the result yourself.`;

export const noBaseline = (cause: string): string => `Glance could not take a baseline. ${cause}`;

/** Why there is nothing to look at, and how to change that. `tried` is a target that is down. */
export function noTarget(place: { isWeb: boolean; remote: boolean }, tried?: string): string {
  if (tried)
    return `Nothing is running at ${plain(hideSecretsInRoute(withoutCredentials(tried)), 200)}. Start it, or name another target.`;
  if (place.remote) {
    return (
      'The terminal is remote, so Glance looks only at a named target. Pass a target that the ' +
      "agent's host can reach, or set the plugin's device setting."
    );
  }
  const start = place.isWeb
    ? "Start the dev server in the project's folder"
    : "Boot a simulator or emulator, start the dev server in the project's folder";
  return (
    `Nothing is running to look at. ${start}, or name a target (a URL, a simulator UDID or an ` +
    'adb serial) as "target" in .glance.json or as an argument.'
  );
}

/** Why there is nothing to look at in a git worktree. */
export const workTreeNotShown = (root: string, tried?: string): string =>
  `Nothing shows the worktree ${plain(root, 200)}` +
  (tried
    ? `: no server of its own is at ${plain(hideSecretsInRoute(withoutCredentials(tried)), 200)}. `
    : '. ') +
  "Start the dev server in that folder, since another checkout's server shows other code.";

/** What to ask of the model about a check's image, if it should see it. */
export function questionFor({ verdict, failing }: Check): string | undefined {
  if (verdict === 'PASS') {
    return 'The image shows the screen before and after the edit, with the changes boxed. Is the after what was wanted? Did anything go missing, get cut off or break?';
  }
  if (verdict === 'BROKEN') return 'The defects are boxed. What in the edit caused each?';
  if (verdict === 'NO_BASELINE') {
    return 'This is the screen as it is now. Does it show what was wanted? Is anything missing, cut off or broken?';
  }
  return verdict === 'NO_CHANGE' && failing
    ? 'This is the screen that did not change. Is the edited part on it?'
    : undefined;
}

/** What the agent should do after a check. `waiting` are the files that another app shows. */
export function nextStep(check: Check, waiting: string[], toShow: UnseenPart[] = []): string {
  const more = waiting.length > 0 ? ` Check again for ${nameFiles(waiting)}, in another app.` : '';
  const show = check.failing ? '' : ` Check again with a route or steps that show it. ${IF_UNSEEN}`;
  return stepAfter(check) + (toShow.length > 0 ? ` ${notShown(toShow)}${show}` : '') + more;
}

function stepAfter({ verdict, failing, target }: Check): string {
  switch (verdict) {
    case 'PASS':
      return 'Make sure that these are the changes you wanted and that nothing went missing.';
    case 'NO_BASELINE':
      return 'There was nothing to compare with, so judge the screen as it is now.';
    case 'NO_TARGET':
      return 'Start the app and check again, or tell the user that you could not look at it.';
    case 'ERROR_SCREEN':
    case 'BLANK':
      return failing
        ? 'Fix the cause, then check again.'
        : 'It was broken before your edit, and still is. Fix it if that is your task, or else tell the user.';
    case 'BROKEN':
      return failing
        ? `Fix the cause, then check again. ${IF_MEANT}`
        : 'The user will see your reason for keeping this.';
    case 'NO_CHANGE': {
      if (!failing) return 'That is fine, unless the edit was meant to show.';
      const elsewhere =
        target?.platform === 'web'
          ? ' If it shows elsewhere, pass its route, viewport, scheme or steps (such as "click Menu").'
          : '';
      return `Find out why the edit does not show, then check again.${elsewhere} ${IF_REFACTOR}`;
    }
  }
}

/** A check with no arguments returns to every failing view that needs no steps. */
function argumentsFor(state: SessionState, view: View): string {
  const { viewport, scheme, steps } = view;
  const route = shownRouteOf(view);
  const named = [
    state.apps.length > 1 && `the target ${plain(hideSecretsInRoute(view.target), 200)}`,
    route !== (isSite(view.target) ? '/' : '') && `the route ${plain(route, 200)}`,
    ...(steps?.length || !isSite(view.target)
      ? [
          viewport && `the viewport ${viewport.width}x${viewport.height}`,
          scheme && `the scheme ${scheme}`,
          view.login === false && 'login false',
          steps && `the steps ${plain(JSON.stringify(steps), 600)}`,
        ]
      : []),
  ].filter((part) => typeof part === 'string');
  return named.length > 0 ? ` with ${listSome(named, 5)}` : '';
}
