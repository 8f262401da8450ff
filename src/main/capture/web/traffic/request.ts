// What a page asks a server, what it gets, and when two requests are the same one.
import { hash } from 'node:crypto';
import { withoutParameters } from '../../../source/served-files.ts';
import { isLoopback } from '../../loopback.ts';
import { HOT_RELOAD, RELOAD_POLL } from '../dev-servers.ts';

/** A server chooses its language by this, so a recording and a page must ask in the same one. */
export const LOCALE = Intl.DateTimeFormat().resolvedOptions().locale;

export type Kind = 'document' | 'script' | 'style' | 'asset' | 'data';

export interface PageRequest {
  url: string;
  kind: Kind;
  /** GET if absent. */
  method?: string;
  /** With names in lower case. */
  headers?: Record<string, string>;
  body?: Buffer;
}

export interface PageResponse {
  url: string;
  kind: Kind;
  status: number;
  headers: Record<string, string>;
  body: Buffer;
  /** When its last byte arrived. */
  at: number;
}

const KINDS: Record<string, Kind> = {
  document: 'document',
  script: 'script',
  stylesheet: 'style',
  fetch: 'data',
  xhr: 'data',
  eventsource: 'data',
};

/** Request headers that choose another response at the same URL. */
const VARYING = ['rsc', 'next-action', 'hx-request', 'turbo-frame', 'x-inertia'];
/** A parameter that only defeats caches: the time in ms, or Next.js's `_rsc`. */
const CACHE_BUSTER = /^(?:(?:t|v|ts|_)=\d{13}|_rsc=.*)$/;
const OF_THE_CONNECTION =
  /^(?:connection|keep-alive|transfer-encoding|content-(?:length|encoding)|date)$/;

/** A longer chain of redirects is taken for a loop. */
export const MAX_REDIRECTS = 8;

export const digestOf = (content: Buffer | string): string => hash('sha256', content);

/** `type` is the browser's name for what the request is for. */
export const kindOfType = (type: string): Kind => KINDS[type.toLowerCase()] ?? 'asset';

export const isCode = ({ kind }: { kind: Kind }): boolean => kind === 'script' || kind === 'style';

export const isRead = ({ method = 'GET' }: PageRequest): boolean =>
  ['GET', 'HEAD', 'OPTIONS'].includes(method);

/** Whether a POST is a GraphQL query, which by that language's rules only reads. */
export function isQuery({ method, body }: PageRequest): boolean {
  const text = body?.toString() ?? '';
  const asks = /"query"\s*:\s*"(?:\\n|\s)*(?:query\b|\{)/.test(text);
  return method === 'POST' && asks && !/\bmutation\b/.test(text);
}

export const isStream = ({ headers }: PageRequest): boolean =>
  headers?.accept === 'text/event-stream';

/** Its response only says whether the server has built something new. */
export const isReloadPoll = (request: PageRequest): boolean =>
  request.kind === 'data' &&
  (RELOAD_POLL.test(request.url) ||
    (isStream(request) && HOT_RELOAD.test(`${new URL(request.url).pathname} `)));

export const isRedirect = ({
  status,
  headers,
}: Pick<PageResponse, 'status' | 'headers'>): boolean =>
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

/** Equal for two requests that get the same response. */
export function requestKey({ url, kind, method = 'GET', headers = {}, body }: PageRequest): string {
  // A server may give a page or a style sheet where it gives a script something else.
  const use = kind === 'document' || kind === 'style' ? kind : '';
  const variant = VARYING.map((name) => headers[name]);
  return digestOf(JSON.stringify([method, plainUrl(url), use, variant, body && digestOf(body)]));
}

/** A response's headers, less those that are untrue of its body once that is decoded and kept. */
export const lastingHeaders = (
  headers: Record<string, string | string[] | undefined>,
): Record<string, string> =>
  Object.fromEntries(
    Object.entries(headers)
      .filter(([name]) => !OF_THE_CONNECTION.test(name))
      .map(([name, value]) => [name, [value].flat().join('\n')]),
  );
