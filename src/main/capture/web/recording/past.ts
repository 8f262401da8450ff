import path from 'node:path';
import { messageOf } from '../../../../shared/errors.ts';
import { plain } from '../../../../shared/text.ts';
import { changedAt } from '../../../system/files.ts';
import { type Answer, isOwn, questionKey, plainUrl, type Question, unstamp } from './answer.ts';
import type { Answers } from './answers.ts';
import { ask } from './ask.ts';
import { INERT, pathOf, slashed } from './files.ts';
import type { Login } from './login.ts';
import { readMarkup } from './markup.ts';
import { fileBehind, type Original } from './originals.ts';
import { canChange, type Edit, type Site } from './reach.ts';
import { isBundledPackage } from './vite.ts';

/** A smaller body is as cheap to fetch again, and some servers date an ETag to the second. */
const MIN_BYTES_TO_REVALIDATE = 32 * 1024;
/** The HTML of a single-page app says little more than "Loading" or "Turn on JavaScript". */
const MAX_SHELL_TEXT = 100;

/** An answer as it was before the edits, or why that is not known. */
export type Recalled = { answer: Answer; doubt?: undefined } | { answer?: Answer; doubt: string };

/** What a recording holds, and how it reaches its disk. */
export interface Parts {
  url: URL;
  site: Site;
  login: Login;
  answers: Answers;
  /** The time of each file's first edit. */
  edits: Map<string, number>;
  originals: Map<string, Original>;
  bodyOf(digest: string): Buffer | undefined;
  /** What the last recording of this site holds, to spare the server sending it again. */
  earlier(key: string): Answer | undefined;
  /** Has the recording saved soon. */
  changed(): void;
}

/** A site as it was before the edits: what is recorded, and what no edit can have changed since. */
export class Past {
  readonly parts: Parts;
  readonly #asking = new Map<string, Promise<Recalled>>();

  constructor(parts: Parts) {
    this.parts = parts;
  }

  /** With `secret`, what has to be asked now is not written to disk. */
  recall(question: Question, options: { secret?: boolean } = {}): Promise<Recalled> {
    const key = questionKey(question);
    const answer = this.parts.answers.get(key);
    if (answer) return Promise.resolve({ answer });
    const asking =
      this.#asking.get(key) ??
      this.askAgain(question)
        .then((recalled) => {
          // From 502 up, the server says that it is not ready.
          if (!recalled.doubt && !isBundledPackage(question.url) && recalled.answer!.status < 502) {
            this.parts.answers.add(key, recalled.answer!, options);
            this.parts.changed();
          }
          return recalled;
        })
        .finally(() => this.#asking.delete(key));
    this.#asking.set(key, asking);
    return asking;
  }

  /** Asks the server, whatever is recorded. */
  async askAgain(question: Question): Promise<Recalled> {
    const name = plain(pathOf(question.url), 80);
    try {
      const answer = await this.#ask(question);
      const edit = this.editBehind(answer);
      if (!edit) return { answer };
      const earlier = this.#fromOriginal(answer) ?? (await this.#fromShell(answer));
      if (earlier) return { answer: { ...earlier, at: this.parts.site.since } };
      const file = plain(path.basename(edit.file), 80);
      return { answer, doubt: `${name} was not recorded before the edit to ${file}` };
    } catch (error) {
      return { doubt: `${name} was not recorded (${plain(messageOf(error), 80)})` };
    }
  }

  /** Records what a live page was given, unless an edit can have changed it. */
  offer(question: Question, answer: Answer, options: { secret: boolean }): void {
    if (this.editBehind(answer)) return;
    this.parts.answers.add(questionKey(question), answer, options);
    this.parts.changed();
  }

  /** Forgets what the server answered after an edit, if the edit can have changed it. */
  edited(files: string[], reportedAt: number): void {
    const { edits, answers, site } = this.parts;
    const news = files
      .filter((file) => !INERT.test(slashed(file)))
      .map((file) => {
        // An edit is reported some time after it is written.
        const writtenAt = Math.floor(changedAt(file) ?? reportedAt);
        return { file, at: writtenAt >= site.since ? Math.min(writtenAt, reportedAt) : reportedAt };
      })
      .filter(({ file, at }) => at < (edits.get(file) ?? Infinity));
    for (const { file, at } of news) edits.set(file, at);
    const first = news.reduce((earliest, { at }) => Math.min(earliest, at), Infinity);
    for (const [key, entry] of answers.entries) {
      const answer = entry.at >= first ? answers.get(key) : undefined;
      if (answer && this.editBehind(answer, news)) answers.delete(key);
    }
  }

  /** An edit that came before an answer and can have changed it. */
  editBehind(answer: Answer, among?: Edit[]): Edit | undefined {
    const { edits, site, url } = this.parts;
    if (!isOwn(answer.url, url)) return undefined;
    const all = among ?? Array.from(edits, ([file, at]) => ({ file, at }));
    return all.find((edit) => edit.at <= answer.at && canChange(edit, answer, site));
  }

  async #ask(question: Question): Promise<Answer> {
    const { login } = this.parts;
    const earlier = this.parts.earlier(questionKey(question));
    const large = earlier && earlier.body.length >= MIN_BYTES_TO_REVALIDATE;
    const etag = large && earlier.status === 200 ? earlier.headers.etag : undefined;
    const headers = {
      ...login.headersFor(question.url),
      ...question.headers,
      ...(etag && { 'if-none-match': etag }),
    };
    const answer = await ask({ ...question, url: plainUrl(question.url), headers });
    return etag && answer.status === 304 ? { ...earlier!, at: answer.at } : unstamp(answer);
  }

  #fromOriginal(answer: Answer): Answer | undefined {
    const { edits, originals } = this.parts;
    const original = originals.get(fileBehind(answer, [...edits.keys()]) ?? '');
    if (original?.existed === false) return { ...answer, status: 404, body: Buffer.alloc(0) };
    const body = original?.digest === undefined ? undefined : this.parts.bodyOf(original.digest);
    return body && { ...answer, body };
  }

  /** A single-page app gives every route the same HTML, so one recorded route stands for all. */
  async #fromShell(answer: Answer): Promise<Answer | undefined> {
    const { url, answers, site, edits } = this.parts;
    if (answer.kind !== 'document' || answer.status !== 200) return undefined;
    const home: Question = { url: url.href, kind: 'document' };
    const shell = answers.get(questionKey(home));
    if (!shell || !isShell(shell, site)) return undefined;
    // A page that was deleted gets the shell too.
    if ([...edits.keys()].some((file) => /\.html?$/.test(file) && !changedAt(file))) return;
    const now = await this.#ask(home);
    return now.body.equals(answer.body) ? { ...shell, url: answer.url } : undefined;
  }
}

/** Whether a page is the empty HTML into which a single-page app draws. */
export function isShell({ status, body }: Answer, site: Site): boolean {
  if (status !== 200 || site.rendersOnServer) return false;
  const { text, loads } = readMarkup(body.toString());
  return text.length <= MAX_SHELL_TEXT && loads.some(({ kind }) => kind === 'script');
}
