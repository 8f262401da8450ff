// A view is a screen seen in one way. Baselines, failures and records all know it by its key.
import { z } from 'zod';
import { DESKTOP, Scheme, Size } from '../../shared/check.ts';
import { HIDDEN_TEXT, parseSteps, withoutTypedText } from '../../shared/steps.ts';
import { isLoopback } from '../capture/loopback.ts';
import { loginFor, type SavedLogin } from '../capture/web/saved-login.ts';
import { assertRevealed, hideSecretsInRoute, revealRoute } from '../system/secrets.ts';

/** A phone's usual view is its `target` alone, and its `route` is a deep link. */
export const View = z.object({
  /** A simulator's UDID, an adb serial, or the URL of a site's usual page. */
  target: z.string(),
  route: z.string().optional(),
  viewport: Size.optional(),
  scheme: Scheme.optional(),
  steps: z.array(z.string()).optional(),
  /** It is opened signed out, whatever login there is. */
  login: z.literal(false).optional(),
});
export type View = z.infer<typeof View>;

/** Equal for one view however its target was spelt. It holds no secret and no typed text. */
export function keyOf(view: View): string {
  const { width, height } = view.viewport ?? DESKTOP;
  const parts = isSite(view.target)
    ? [
        appKeyOf(view.target) + shownRouteOf(view),
        `${width}x${height}`,
        view.scheme === 'dark' && 'dark',
      ]
    : [view.target, shownRouteOf(view), view.scheme];
  if (view.login === false) parts.push('signed-out');
  if (view.steps?.length) parts.push(JSON.stringify(withoutTypedText(view.steps)));
  return parts.filter(Boolean).join(' ');
}

/** For views as they are stored, whose steps hide only secrets. A hidden text may be any. */
export function isSameView(one: View, other: View): boolean {
  if (keyOf(one) !== keyOf(other)) return false;
  const typed = ({ steps = [] }: View) =>
    parseSteps(steps).flatMap((step) => (step.verb === 'fill' ? step.text : []));
  const others = typed(other);
  return typed(one).every(
    (text, at) => [text, others[at]].includes(HIDDEN_TEXT) || text === others[at],
  );
}

/** Equal for all the views of one site or device. `localhost` and `127.0.0.1` are one site. */
export function appKeyOf(target: string): string {
  if (!isSite(target)) return target;
  const { hostname, port, origin } = new URL(target);
  return isLoopback(hostname) && !hostname.endsWith('.localhost') ? `localhost:${port}` : origin;
}

export const isSameApp = (one: { target: string }, other: { target: string }): boolean =>
  appKeyOf(one.target) === appKeyOf(other.target);

export const isSite = (target: string): boolean => /^(https?|file):/.test(target);

/** These leave the app for a browser, a call, a shop, the settings or the device's files. */
const SYSTEM_SCHEME =
  /^(?:https?|ftp|file|content|data|javascript|about|intent|android-app|package|tel\w*|sms\w*|mms\w*|mailto|facetime[\w-]*|market|itms[\w-]*|shortcuts|app-(?:prefs|settings)|prefs|x-[\w-]+):/i;

export const isDeepLink = (route: string): boolean =>
  /^[a-z][\w+.-]*:\/\P{Cc}*$/iu.test(route) && !SYSTEM_SCHEME.test(route);

/** What to open for a view. */
export const addressOf = ({ target, route }: View): string =>
  route && isSite(target)
    ? new URL(revealRoute(route), revealRoute(target)).href
    : revealRoute(target);

/** A view as a browser knows it. */
export function pageViewOf(view: View, login: SavedLogin) {
  const url = new URL(addressOf(view));
  assertRevealed(url.href);
  const { viewport, scheme, steps } = view;
  return { url, viewport, scheme, steps, login: loginFor(view, login) };
}

/** A web view's path, query and fragment, or a phone's link. */
export function routeOf(view: View): string {
  if (!isSite(view.target)) return view.route ?? '';
  const { pathname, search, hash } = new URL(addressOf(view));
  return pathname + search + hash;
}

/** A view's route as it may be stored and told. A check that is given it opens the real one. */
export const shownRouteOf = (view: View): string => hideSecretsInRoute(routeOf(view));
