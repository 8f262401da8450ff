import { GlanceError } from '../../../shared/errors.ts';
import { plain, quote, withoutCredentials } from '../../../shared/text.ts';
import { revealRoute } from '../../system/secrets.ts';
import { isLoopback } from '../loopback.ts';

const SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;
const BARE_ADDRESS = /^(?:localhost|(?:[\w.-]+|\[[\da-f:.]+\]):\d+)(?:[/?#]|$)/i;

/** The URL that a target id stands for, if it is one. `localhost:5173` counts. */
export function parseAddress(id: string): URL | undefined {
  if (!SCHEME.test(id) && !BARE_ADDRESS.test(id)) return undefined;
  const url = URL.parse(revealRoute(SCHEME.test(id) ? id : `http://${id}`));
  if (!url || !['http:', 'https:', 'file:'].includes(url.protocol)) {
    throw new GlanceError(
      `${quote(withoutCredentials(id))} is not a web address; use one like http://localhost:5173.`,
    );
  }
  // Servers print the address they listen on, which not every system can connect to.
  if (url.hostname === '0.0.0.0') url.hostname = '127.0.0.1';
  if (url.hostname === '[::]') url.hostname = 'localhost';
  return url;
}

/** Whether an agent or a repository may send the browser to `url`. */
export function isAllowed(url: URL, allowedHosts: string[]): boolean {
  if (url.protocol !== 'http:' && url.protocol !== 'https:') return false;
  const names = [url.hostname, url.host];
  return (
    isLoopback(url.hostname) || allowedHosts.some((host) => names.includes(host.toLowerCase()))
  );
}

export const notAllowed = (url: URL, from?: URL): GlanceError =>
  new GlanceError(
    url.host
      ? `${from ? `${nameOf(from)} leads to ${plain(url.host)}, which` : plain(url.host)} is not on this machine; the user can add it to the allowed_hosts setting.`
      : `${quote(url.href)} is not an http(s) address, so only the user can name it.`,
  );

/** The project itself has asked that a page not be opened. */
export class Avoided extends GlanceError {}

export const leadsToAvoided = (url: URL, from: URL): GlanceError =>
  new Avoided(
    `${nameOf(from)} leads to ${plain(url.pathname, 80)}, which .glance.json says to avoid, so Glance did not go there; name that route to see it.`,
  );

export const nameOf = (url: URL): string =>
  plain(`${url.host}${url.pathname === '/' ? '' : url.pathname}`, 80);
