// Who a page is opened as.
import type { BrowserContext } from 'playwright-core';
import { withoutTypedText } from '../../../shared/steps.ts';
import { digestOf } from './traffic/request.ts';

export type StorageState = Awaited<ReturnType<BrowserContext['storageState']>>;

export interface SavedLogin {
  source: 'steps' | 'project' | 'setting' | 'none' | 'signed out';
  /** Pictures and pages of one version are never taken for those of another. */
  version: string;
  state?: StorageState;
  /** The sentence for when a browser cannot start with it. */
  ifUnusable?: string;
  /** The agent's steps up to the password, where it took them, and the login that it had then. */
  madeBy?: { steps: string[]; route?: string; from: SavedLogin };
  wasRefused?: boolean;
}

export const LOGIN_PAGE = /log-?[io]n|sign-?[io]n|auth(?!or(?!i[sz]))|sso\b|session/i;

export const NO_LOGIN: SavedLogin = { source: 'none', version: digestOf('') };
/** The view asked to be signed out, so the user's own tab cannot be used either. */
const SIGNED_OUT: SavedLogin = { ...NO_LOGIN, source: 'signed out' };

/** The login that a view starts with. Steps that sign in again need the form that they had before. */
export function loginFor(
  view: { login?: false; route?: string; steps?: string[] },
  login: SavedLogin,
): SavedLogin {
  if (view.login === false) return SIGNED_OUT;
  if (!login.madeBy) return login;
  const { steps, route, from } = login.madeBy;
  // Signed in, the login page would lead elsewhere, and an edit to it would go unseen.
  if (view.route === route && LOGIN_PAGE.test(route ?? '')) return from;
  const taken = withoutTypedText(view.steps ?? []);
  const isRepeated = withoutTypedText(steps).every((step, index) => step === taken[index]);
  // A password alone is also asked of someone who is signed in.
  return isRepeated && (steps.length > 1 || view.route === route) ? from : login;
}

export const isForHost = ({ domain = '' }: { domain?: string }, hostname: string): boolean =>
  domain.startsWith('.') ? `.${hostname}`.endsWith(domain) : hostname === domain;

export const hasExpired = ({ expires = -1 }: { expires?: number }): boolean =>
  expires >= 0 && expires * 1000 <= Date.now();

/** Whether a browser holds a cookie or a stored value that it did not before. */
export function hasGained(before: StorageState | undefined, after: StorageState): boolean {
  const had = new Set(before && itemsOf(before));
  return itemsOf(after).some((item) => !had.has(item));
}

const itemsOf = ({ cookies, origins }: StorageState): string[] =>
  [
    ...cookies.map(({ domain, name, value }) => [domain, name, value]),
    ...origins.flatMap((each) =>
      [...each.localStorage, ...recordsOf(each)].map((item) => [each.origin, item]),
    ),
  ].map((item) => JSON.stringify(item));

type Databases = Array<{ stores: Array<{ records: unknown[] }> }>;

/** What an origin keeps in IndexedDB, which Playwright's types leave out. */
export const recordsOf = (origin: object): unknown[] =>
  ((origin as { indexedDB?: Databases }).indexedDB ?? []).flatMap(({ stores }) =>
    stores.flatMap(({ records }) => records),
  );
