// Listens to a live page, to learn what only a running app asks for. It intercepts nothing.
import type { BrowserContext, Response } from 'playwright-core';
import { endsWithin } from '../../../system/wait.ts';
import type { Serve } from '../../target.ts';
import {
  type Answer,
  isRead,
  isReloadPoll,
  plainUrl,
  type Question,
  questionOf,
} from './answer.ts';
import { lastingHeaders } from './ask.ts';

/** A body that takes longer after the page has come to rest is a stream. */
const LAST_BODIES_MS = 300;
const QUERY_PATH = /graphql|\/rpc\/|(?:search|quer(?:y|ies)|list|filter)\/?$/i;

export interface Listener {
  /** Whether the answer to this question is wanted. `page` is the URL of the page that asked. */
  wants(question: Question, page: string): boolean;
  heard(question: Question, answer: Answer, page: string): void;
}

/** Whether a POST only reads, as a GraphQL query or a search does. */
export function isQuery({ method, url, body }: Question): boolean {
  const text = body?.toString() ?? '';
  if (method !== 'POST' || /\bmutation\b/.test(text)) return false;
  return (
    /"query"\s*:\s*"(?:\\n|\s)*(?:query\b|\{)/.test(text) || QUERY_PATH.test(url.split('?')[0]!)
  );
}

/** Passes the answers that a live page gets to `listener`. */
export function listen(key: string, listener: Listener): Serve {
  const reading = new WeakMap<BrowserContext, Array<Promise<unknown>>>();
  const hear = async (response: Response, context: BrowserContext) => {
    const question = questionOf(response.request());
    const page = context.pages()[0]?.url() ?? '';
    if (response.fromServiceWorker() || isReloadPoll(question)) return;
    if (!listener.wants(question, page)) return;
    const [body, headers] = await Promise.all([response.body(), response.allHeaders()]);
    const answer = {
      url: plainUrl(question.url),
      kind: question.kind,
      status: response.status(),
      headers: lastingHeaders(headers),
      body,
      at: Date.now(),
    };
    if (isRead(question) || question.method === 'POST') listener.heard(question, answer, page);
  };
  return {
    key,
    listensOnly: true,
    attach(context: BrowserContext) {
      const pending: Array<Promise<unknown>> = [];
      reading.set(context, pending);
      context.on('response', (response) => pending.push(hear(response, context).catch(() => {})));
      return Promise.resolve();
    },
    async detach(context: BrowserContext) {
      await endsWithin(Promise.all(reading.get(context) ?? []), LAST_BODIES_MS);
    },
  };
}
