// Records a page and the code that it loads, with no browser.
import { LRUCache } from 'lru-cache';
import {
  type Answer,
  isOwn,
  isRedirect,
  MAX_REDIRECTS,
  questionKey,
  type Question,
} from './answer.ts';
import { debugIdOf, debugMessages, debugPathIn } from './next-debug.ts';
import type { Past } from './past.ts';
import { SERVER_RENDERED } from './reach.ts';
import { type Reference, referencesOf } from './references.ts';
import { isSafeLink } from './safe-link.ts';
import { isBundledPackage, viteBaseOf } from './vite.ts';

/** As many connections as a browser opens to one server. */
const AT_ONCE = 6;

/** By URL and digest, so that walking what is recorded reads no body. */
const known = new LRUCache<string, { references: Reference[]; debugPath?: string }>({
  max: 10_000,
});

export interface CrawlOptions {
  signal: AbortSignal;
  /** Awaited before each request, to let more urgent work go first. */
  giveWay?: () => Promise<unknown>;
  /** Whether to leave something that the page loads only on demand. */
  canWait?: (question: Question) => boolean;
  assets?: boolean;
}

/** The page that a URL leads to, after redirects that stay on the site. */
export async function recallPage(past: Past, url: string): Promise<Answer | undefined> {
  for (let hops = 0; hops < MAX_REDIRECTS; hops++) {
    const { answer, doubt } = await past.recall({ url, kind: 'document' });
    if (!answer) return undefined;
    await learnSite(past, answer);
    if (doubt) return undefined;
    if (!isRedirect(answer)) return answer;
    url = URL.parse(answer.headers.location!, url)?.href ?? url;
    if (!isOwn(url, past.parts.url) || !isSafeLink({ url, text: '' })) return undefined;
  }
  return undefined;
}

/** Records what `first` load, nearest first. Gives the URLs that they load at once. */
export async function crawl(past: Past, first: Question[], options: CrawlOptions) {
  const { signal, giveWay, canWait, assets } = options;
  const seen = new Set<string>();
  const later: Question[] = [];
  let debugPath: string | undefined;

  const walk = async (queue: Question[], done: (question: Question) => boolean) => {
    const urls: string[] = [];
    const visit = async (question: Question) => {
      const key = questionKey(question);
      const wanted = isOwn(question.url, past.parts.url) && !isBundledPackage(question.url);
      if (seen.has(key) || !wanted || done(question)) return;
      seen.add(key);
      urls.push(question.url);
      if (!past.parts.answers.entries.has(key)) await giveWay?.();
      const found = done(question) ? undefined : await read(past, question, key);
      debugPath ??= found?.debugPath;
      for (const { url, kind, lazy } of found?.references ?? []) {
        past.parts.site.viteBase ??= viteBaseOf(url);
        if (kind !== 'asset') (lazy && queue !== later ? later : queue).push({ url, kind });
        else if (assets) later.push({ url, kind });
      }
    };
    const running = new Set<Promise<unknown>>();
    while (queue.length > 0 || running.size > 0) {
      if (queue.length === 0 || running.size >= AT_ONCE) await Promise.race(running);
      else {
        const work: Promise<unknown> = visit(queue.shift()!).finally(() => running.delete(work));
        running.add(work);
      }
    }
    return urls;
  };

  const stopped = () => signal.aborted || past.parts.answers.full;
  const loaded = await walk([...first], stopped);
  const pages = first.filter(({ kind }) => kind === 'document');
  const ids = pages.flatMap((page) => {
    const answer = debugPath && past.parts.answers.get(questionKey(page));
    return (answer && debugIdOf(answer)) || [];
  });
  await Promise.all([
    walk(later, (question) => stopped() || (canWait?.(question) ?? false)),
    ...ids.map((id) => debugMessages(past, `${debugPath}?id=${id}`)),
  ]);
  return loaded;
}

async function read(past: Past, question: Question, key: string) {
  const name = () => `${question.url} ${past.parts.answers.entries.get(key)?.digest}`;
  if (known.has(name())) return known.get(name());
  const { answer } = await past.recall(question);
  if (!answer) return undefined;
  // What an edited module imports may still be as it was.
  const found = { references: await referencesOf(answer), debugPath: debugPathIn(answer) };
  if (past.parts.answers.entries.has(key)) known.set(name(), found);
  return found;
}

async function learnSite({ parts: { site } }: Past, page: Answer): Promise<void> {
  site.rendersOnServer ||= SERVER_RENDERED.test(page.body.toString('latin1'));
  site.viteBase ??= (await referencesOf(page)).map(({ url }) => viteBaseOf(url)).find(Boolean);
}
