// What a check makes of a login that does not let it in.
import type { PageSignals } from '../../shared/signals.ts';
import { plain } from '../../shared/text.ts';
import {
  hasExpired,
  isForHost,
  LOGIN_PAGE,
  loginFor,
  type SavedLogin,
} from '../capture/web/saved-login.ts';
import type { FoundBefore } from './source.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { listSome } from '../views/names.ts';
import { addressOf, type View } from '../views/view.ts';

/** Whether a view was refused, or sent to a login page in place of its own. */
export function isTurnedAway(view: View, page: PageSignals | undefined): boolean {
  if (page?.status === 401) return true;
  const landed = URL.parse(page?.url ?? '');
  if (!landed || view.steps) return false;
  const asked = new URL(addressOf(view));
  const isLogin = ({ host, pathname, hash }: URL) =>
    LOGIN_PAGE.test((host === asked.host ? '' : host) + pathname + hash.replace(/\?.*/, ''));
  return isLogin(landed) && !isLogin(asked);
}

/** A login may run out between the two sides, and a login page is no before or after of a real one. */
export function unlessAcrossWall(
  found: FoundBefore,
  after: Snapshot,
  view: View,
  login: SavedLogin,
): FoundBefore {
  if (!found.before || !loginFor(view, login).state) return found;
  const [was, is] = [found.before, after].map(({ signals }) => isTurnedAway(view, signals.page));
  if (was === is) return found;
  const why = is
    ? 'The login let Glance in before the edit and no longer does, so the page was not seen. Either it has run out or the edit broke it.'
    : 'Before the edit the login did not let Glance in, so there is nothing to compare with.';
  return { kind: 'unknown', why };
}

const NAMES = {
  steps: 'The login that the steps made',
  project: "This project's saved login",
  setting: 'The login in the storage_state setting',
};
const nameOf = ({ source }: SavedLogin): string => NAMES[source as keyof typeof NAMES];
const SAVE_AGAIN = 'The user can sign in again with `glance login`.';

/** Says so if a browser would show none of a login to the app at `target`. */
export function whyUnfit(login: SavedLogin, target: string): string | undefined {
  const url = URL.parse(target);
  if (!login.state || !url?.protocol.startsWith('http')) return undefined;
  const { cookies, origins } = login.state;
  const own = cookies.filter((cookie) => isForHost(cookie, url.hostname));
  if (own.length > 0)
    return own.every(hasExpired) ? `${nameOf(login)} has expired. ${SAVE_AGAIN}` : undefined;
  if (origins.some(({ origin }) => origin === url.origin)) return undefined;
  const hosts = [...cookies.map(({ domain }) => domain), ...origins.map(({ origin }) => origin)];
  const named = [...new Set(hosts)].map((host) => plain(String(host), 80));
  const holds = named.length > 0 ? `is for ${listSome(named)}` : 'is empty';
  return `${nameOf(login)} ${holds}, so ${url.host} was opened signed out. ${SAVE_AGAIN}`;
}

export const notAccepted = (login: SavedLogin): string =>
  `${nameOf(login)} was not accepted. ${login.source === 'steps' ? 'Sign in with steps again.' : SAVE_AGAIN}`;
