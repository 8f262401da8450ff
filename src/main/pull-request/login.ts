import { isLoopback } from '../capture/loopback.ts';
import type { SavedLogin } from '../capture/web/saved-login.ts';

/**
 * A login that was saved on this machine, for servers at other ports of it. A browser keeps
 * storage by port, and cookies by the name that the machine was given. No other host gets any.
 */
export function loginAt(login: SavedLogin, addresses: string[]): SavedLogin {
  const urls = addresses.map((each) => new URL(each)).filter((url) => isLoopback(url.hostname));
  if (!login.state) return login;
  const { cookies, origins } = login.state;
  const local = origins.filter(({ origin }) => isLoopback(URL.parse(origin)?.hostname ?? ''));
  const stored = local.find(({ origin }) => origin === urls[0]?.origin) ?? local[0];
  const lacking = urls.filter((url) => !origins.some(({ origin }) => origin === url.origin));
  const hosts = [...new Set(urls.map(({ hostname }) => hostname))].filter(
    (host) => !cookies.some(({ domain }) => domain === host),
  );
  const own = cookies.filter(({ domain }) => isLoopback(domain));
  const state = {
    cookies: [...cookies, ...hosts.flatMap((domain) => own.map((each) => ({ ...each, domain })))],
    origins: [...origins, ...(stored ? lacking.map(({ origin }) => ({ ...stored, origin })) : [])],
  };
  return { ...login, state };
}
