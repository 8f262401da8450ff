// The requests that live pages have sent, kept so that no other page has to send them again.
import { isQuery, type PageRequest, type PageResponse } from './request.ts';

/** `streaming` began to answer and never ended, and `silent` never began. Of `unread` the browser kept no body. */
export type Outcome = PageResponse | 'failed' | 'streaming' | 'silent' | 'unread';

export interface Exchange {
  request: PageRequest;
  key: string;
  /** The address at which the page that sent it was loaded. */
  page: string;
  outcome: Promise<Outcome>;
  /** The outcome, once there is one. */
  settled?: Outcome;
}

/** Such as a CSRF token, a request's id or the boundary of a form, which are new at each load. */
const TOKEN = /[\w+/=%-]{16,}/g;
const MAX_ACKNOWLEDGEMENT_BYTES = 32;

export const responseOf = ({ settled }: Exchange): PageResponse | undefined =>
  typeof settled === 'object' ? settled : undefined;

/**
 * Among the exchanges of another load of a page, the one that a write repeats although its bytes
 * differ: it has other tokens, or it is a report whose response says nothing.
 */
export function findRepeated(write: PageRequest, among: Exchange[]): Exchange | undefined {
  const alike = among.filter(
    ({ request }) => request.method === write.method && pathOf(request) === pathOf(write),
  );
  return (
    alike.find(({ request }) => withoutTokens(request) === withoutTokens(write)) ??
    alike.find(isAcknowledged)
  );
}

const pathOf = ({ url }: PageRequest): string => url.replace(/\?.*/, '');

const withoutTokens = ({ url, body }: PageRequest): string =>
  `${new URL(url).search} ${body?.toString('latin1') ?? ''}`.replace(TOKEN, (word) =>
    /\d|^--/.test(word) ? '' : word,
  );

/** A short response with no figure in it, such as `{"ok":true}`, holds no data to show. */
function isAcknowledged(exchange: Exchange): boolean {
  const body = responseOf(exchange)?.body;
  if (!body || isQuery(exchange.request)) return false;
  return body.length <= MAX_ACKNOWLEDGEMENT_BYTES && !/[\d[]/.test(body.toString());
}
