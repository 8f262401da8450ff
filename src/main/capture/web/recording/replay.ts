// Serves a browser context from a recording, and notes whatever makes its page no true before.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { BrowserContext, Route } from 'playwright-core';
import { plain } from '../../../../shared/text.ts';
import type { Serve } from '../../target.ts';
import { HOT_RELOAD } from '../dev-servers.ts';
import {
  type Answer,
  isOwn,
  isRead,
  isRedirect,
  isReloadPoll,
  MAX_REDIRECTS,
  questionKey,
  type Question,
  questionOf,
} from './answer.ts';
import { pathOf } from './files.ts';
import { cutOff, type Report } from './in-page/cut-off.ts';
import { cookiesSetBy } from './login.ts';
import { debugMessages } from './next-debug.ts';
import type { Past, Recalled } from './past.ts';
import { isQuery } from './listen.ts';

const BINDING = '__glanceReplay';
/** Reports on the page, whose answers it does not show. */
const TELEMETRY =
  /\/_{1,2}(?:next|nuxt|vercel|vite)|\b(?:analytics|beacon|collect|insights|ingest|metrics|monitoring|telemetry|track(?:ing)?|vitals|logs?)\b/i;

/** What one context has done so far. */
interface Progress {
  inputs: number;
  /** The keys of the pages that led elsewhere. */
  redirects: string[];
  /** The cookies that its recorded pages reckon with. Unset until the first page. */
  cookies?: Set<string>;
}

export class Replay implements Serve {
  readonly key = `replay ${randomUUID()}`;
  /** The first reason not to trust what was drawn. */
  doubt?: string;
  hasWithheld = false;
  readonly #past: Past;

  constructor(past: Past) {
    this.#past = past;
  }

  async attach(context: BrowserContext): Promise<void> {
    const progress: Progress = { inputs: 0, redirects: [] };
    await Promise.all([
      context.exposeBinding(BINDING, (_source, report: Report) => this.#hear(report, progress)),
      context.addInitScript(cutOff, { binding: BINDING, hot: HOT_RELOAD.source }),
      // A page that comes from no address needs permission to reach this machine's servers.
      context.grantPermissions(['local-network-access']).catch(() => {}),
      context.route(/./, (route) =>
        this.#serve(route, progress).catch(() => route.abort().catch(() => {})),
      ),
    ]);
  }

  async #serve(route: Route, progress: Progress): Promise<void> {
    const question = questionOf(route.request());
    const type = route.request().resourceType();
    // An answer would tell of the edit, and the page would reload without end.
    if (isReloadPoll(question)) return;
    if (!isRead(question)) return this.#withhold(route, question, type);
    if (!isOwn(question.url, this.#past.parts.url)) return route.continue();
    if (type === 'eventsource' || type === 'media' || question.method !== 'GET') {
      // Left unanswered, a hot-reload stream neither speaks nor tries again.
      if (HOT_RELOAD.test(`${pathOf(question.url)} `)) return;
      this.#doubtStreamIfEdited(question.url, type === 'media' ? 'asset' : 'data');
      return route.continue();
    }

    const { answer, doubt } = await this.#recall(question, progress);
    if (!question.url.endsWith('/favicon.ico')) this.doubt ??= doubt;
    if (!answer) return route.abort();
    for (const cookie of cookiesSetBy(answer.headers['set-cookie'])) progress.cookies?.add(cookie);
    return route.fulfill(isRedirect(answer) ? asScript(answer) : answer);
  }

  async #recall(question: Question, progress: Progress): Promise<Recalled> {
    const { headers = {} } = question;
    if (headers.rsc) {
      // Given a page in place of its own format, Next.js loads that page afresh.
      if (progress.inputs > 1) this.doubt ??= 'it loses what the steps did when it changes page';
      return this.#follow({ url: question.url, kind: 'document' });
    }
    if (question.kind !== 'document') return this.#follow(question);

    const cookies = headers.cookie?.split('; ') ?? [];
    const expected = (progress.cookies ??= new Set(cookies));
    // What the server gave a visitor without a cookie says nothing of one who has it.
    const stale =
      progress.redirects.includes(questionKey(question)) ||
      cookies.some((cookie) => !expected.has(cookie));
    const recalled = await (stale
      ? this.#past.askAgain(question)
      : this.#past.recall(question, { secret: true }));
    if (recalled.answer && isRedirect(recalled.answer)) {
      progress.redirects.push(questionKey(question));
      if (progress.redirects.length > MAX_REDIRECTS) return { doubt: 'it redirects without end' };
    }
    return recalled;
  }

  /** The browser would follow a redirect to the live server, past any route handler. */
  async #follow(question: Question, hops = 0): Promise<Recalled> {
    const recalled = await this.#past.recall(question, { secret: true });
    const { answer, doubt } = recalled;
    if (!answer || !isRedirect(answer)) return recalled;
    const { href: url } = new URL(answer.headers.location!, answer.url);
    if (doubt || hops >= MAX_REDIRECTS) return { doubt: doubt ?? 'it redirects without end' };
    if (!isOwn(url, this.#past.parts.url)) return { answer: { ...answer, kind: 'asset' } };
    return this.#follow({ ...question, url }, hops + 1);
  }

  /** A request that may change something is answered from the recording, or not at all. */
  async #withhold(route: Route, question: Question, type: string): Promise<void> {
    const { answers, url: site } = this.#past.parts;
    const answer = answers.get(questionKey(question));
    if (answer && !isRedirect(answer)) return route.fulfill(answer);

    const { method, url, headers = {} } = question;
    const telemetry = type === 'ping' || TELEMETRY.test(new URL(url).pathname);
    this.hasWithheld ||= !telemetry;
    // Other hosts are mostly sent statistics, but an app's backend is told who is asking.
    const backend = isQuery(question) || method !== 'POST' || 'authorization' in headers;
    if (type === 'document' || (!telemetry && (backend || isOwn(url, site)))) {
      this.doubt ??= `it would have to send ${method} ${plain(pathOf(url), 80)} again`;
    }
    return route.fulfill({ status: 204 });
  }

  async #hear(report: Report, progress: Progress): Promise<string[] | undefined> {
    if (report.event === 'input') return void progress.inputs++;
    const url = report.url.replace(/^ws/, 'http');
    if (report.event === 'withheld') this.doubt ??= 'it would have to send a step over a WebSocket';
    if (report.event === 'received') this.#doubtStreamIfEdited(url, 'data');
    const next = report.event === 'hot' && /\/_next\/[\w-]+\?id=/.test(url);
    if (!next || !isOwn(url, this.#past.parts.url)) return undefined;
    const messages = await debugMessages(this.#past, report.url);
    if (!messages) this.doubt ??= 'Next.js did not give the rest of the page';
    return messages;
  }

  /** A stream is not recorded, so it comes from the server as that is now. */
  #doubtStreamIfEdited(url: string, kind: 'asset' | 'data'): void {
    const stream = { url, kind, status: 200, headers: {}, body: Buffer.alloc(0), at: Date.now() };
    const edit = this.#past.editBehind(stream);
    if (!edit) return;
    const file = plain(path.basename(edit.file), 80);
    this.doubt ??= `${plain(pathOf(url), 80)} is a stream, which the edit to ${file} may change`;
  }
}

/** A page's redirect as a script, so that the next page is asked of the route handler too. */
function asScript(answer: Answer): Answer {
  if (answer.kind !== 'document') return answer;
  const { location, 'set-cookie': cookies } = answer.headers;
  const to = new URL(location!, answer.url);
  const literal = JSON.stringify(to.href).replaceAll('<', '\\u003c');
  const script = `location.replace(${literal}${to.hash ? '' : ' + location.hash'})`;
  return {
    ...answer,
    status: 200,
    headers: { 'content-type': 'text/html', ...(cookies && { 'set-cookie': cookies }) },
    body: Buffer.from(`<!doctype html><script>${script}</script>`),
  };
}
