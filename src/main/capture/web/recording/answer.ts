// What a page asks a server, what it gets, and when two questions are the same one.
import { hash } from 'node:crypto';
import type { Request } from 'playwright-core';
import { isLoopback } from '../../loopback.ts';
import { RELOAD_POLL } from '../dev-servers.ts';

export type Kind = 'document' | 'script' | 'style' | 'asset' | 'data';

export interface Question {
  url: string;
  kind: Kind;
  /** GET if absent. */
  method?: string;
  headers?: Record<string, string>;
  body?: Buffer;
}

export interface Answer {
  url: string;
  kind: Kind;
  status: number;
  headers: Record<string, string>;
  body: Buffer;
  /** When its last byte arrived. */
  at: number;
}

/** An answer as a recording lists it, with a digest in place of its body. */
export type Entry = Omit<Answer, 'body'> & { digest: string; bytes: number };

const KINDS: Record<string, Kind> = {
  document: 'document',
  script: 'script',
  stylesheet: 'style',
  fetch: 'data',
  xhr: 'data',
  eventsource: 'data',
};
/** Request headers that choose another answer at the same URL. */
const VARYING = ['rsc', 'next-action', 'hx-request', 'turbo-frame', 'x-inertia'];
/** A parameter that only defeats caches: the time in ms, or Next.js's `_rsc`. */
const CACHE_BUSTER = /^(?:(?:t|v|ts|_)=\d{13}|_rsc=.*)$/;

/** A longer chain of redirects is taken for a loop. */
export const MAX_REDIRECTS = 8;

export const digestOf = (content: Buffer | string): string => hash('sha256', content);

export const questionOf = (request: Request): Question => ({
  url: request.url(),
  kind: KINDS[request.resourceType()] ?? 'asset',
  method: request.method(),
  headers: request.headers(),
  body: request.postDataBuffer() ?? undefined,
});

export const isRead = ({ method = 'GET' }: Question): boolean =>
  ['GET', 'HEAD', 'OPTIONS'].includes(method);

/** Its answer only says whether the server has built something new. */
export const isReloadPoll = ({ kind, url }: Question): boolean =>
  kind === 'data' && RELOAD_POLL.test(url);

export const isRedirect = ({ status, headers }: Pick<Answer, 'status' | 'headers'>): boolean =>
  status >= 300 && status < 400 && headers.location !== undefined;

/** Whether an edit to the site's project may change what `url` answers. */
export function isOwn(url: string, site: URL): boolean {
  const { protocol, origin, hostname } = new URL(url);
  if (protocol === 'file:') return site.protocol === 'file:';
  return protocol.startsWith('http') && (origin === site.origin || isLoopback(hostname));
}

/** A URL as it is recorded: with no credentials, fragment or cache buster. */
export function plainUrl(href: string | URL): string {
  const url = new URL(href);
  url.username = url.password = url.hash = '';
  url.search = withoutParameters(url.search, CACHE_BUSTER);
  return url.href;
}

/** Equal for two questions that get the same answer. */
export function questionKey({ url, kind, method = 'GET', headers = {}, body }: Question): string {
  // A server may give a page or a style sheet where it gives a script something else.
  const use = kind === 'document' || kind === 'style' ? kind : '';
  const variant = VARYING.map((name) => headers[name]);
  return digestOf(JSON.stringify([method, plainUrl(url), use, variant, body && digestOf(body)]));
}

/**
 * Takes Vite's stamps out of the URLs in a page or module. It stamps what was edited with `t` and
 * packages with `v`, and a module that is imported under two stamps runs twice.
 */
export function unstamp(answer: Answer): Answer {
  if (!/html|javascript/.test(answer.headers['content-type'] ?? '')) return answer;
  if (!['?t=', '&t=', '?v=', '&v='].some((stamp) => answer.body.includes(stamp))) return answer;
  const text = answer.body
    .toString('latin1')
    .replace(/(?<=["'])([./][^"'\s?]{1,500})(\?[^"'\s\\]{1,500})(?=["'])/g, (_, path, search) => {
      const installed = /node_modules|\/deps\/|^\.\//.test(path as string);
      const stamp = installed ? /^(?:t=\d{13}|v=[\da-f]{8})$/ : /^t=\d{13}$/;
      return `${path as string}${withoutParameters(search as string, stamp)}`;
    });
  return { ...answer, body: Buffer.from(text, 'latin1') };
}

/** URLSearchParams would rewrite `?raw` as `?raw=`, which Vite takes for something else. */
function withoutParameters(search: string, unwanted: RegExp): string {
  const kept = search
    .slice(1)
    .split('&')
    .filter((parameter) => !unwanted.test(parameter))
    .join('&');
  return kept && `?${kept}`;
}
