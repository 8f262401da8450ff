import { existsSync, statSync } from 'node:fs';
import { attempt } from '../../system/attempt.ts';
import { authorsOf, type Change } from './authors.ts';
import { Digests } from './digests.ts';
import { type Touched, Watcher } from './watcher.ts';

/** A deletion or a move has no time but that of its event, which may come this long after. */
const EVENT_LAG_MS = 1000;
/** A new file that is older than this when its event comes was not written just now. */
const USUAL_LAG_MS = 100;
const MAX_SPANS = 50;

/** A time in which the agent was at work. */
export interface Span {
  from: number;
  to: number;
}

export interface TreeChanges {
  /** The agent's edits. */
  edited: Change[];
  /** What its commands built, its own work as git moved it, and what may or may not be its work. */
  written: Change[];
  /** What changed in any other way, as by a checkout or the user's editor. */
  otherwise: Change[];
  /** What its commands wrote with the bytes that were there already. */
  rewritten: Change[];
}

/** Tells what the agent's commands did to the files of a repository or workspace. */
export class WorkTree {
  readonly watcher: Watcher;
  readonly #digests = new Digests();
  readonly #spans: Span[] = [];
  #backgroundSince = Infinity;
  readonly #sessionSince: number;

  constructor(top: string, sessionSince = Date.now()) {
    this.#sessionSince = sessionSince;
    this.watcher = new Watcher(top);
  }

  /** Learns what some files hold now. Gives those that are known to hold what they did. */
  learn(files: string[]): string[] {
    const differ = this.#digests.learn(files);
    return files.filter((_file, index) => differ[index] === false);
  }

  /** A command goes on in the background, so what is written from now on may be its work. */
  expectWritesFrom(from: number): void {
    this.#backgroundSince = Math.min(this.#backgroundSince, from);
  }

  /** What has changed since it was last asked. `span` is the command that has just ended. */
  async changes(span: Span | undefined, signal: AbortSignal): Promise<TreeChanges> {
    // Spans are kept because an event can arrive after its command was asked about.
    if (span) this.#spans.splice(0, this.#spans.push(span) - MAX_SPANS);
    const touched = await this.watcher.take(span?.from ?? Infinity, signal);
    const found = touched.map(changeOf).filter((each) => each !== undefined);
    // Removing a whole work tree does not count as editing its files.
    if (found.length === 0 || !existsSync(this.watcher.root))
      return { edited: [], written: [], otherwise: [], rewritten: [] };

    const latest = found.toSorted((a, b) => b.at - a.at);
    const differ = this.#digests.learn(latest.map((change) => change.path));
    const changes = latest.map((change, index): Change => ({ ...change, differs: differ[index] }));
    const spanOf = ({ at, isTimed }: Change) =>
      this.#spans.find(({ from, to }) => at >= from && at <= to + (isTimed ? 0 : EVENT_LAG_MS));
    const news = changes.filter((change) => change.differs !== false);
    const own = news.filter((change) => spanOf(change) ?? change.at >= this.#backgroundSince);
    const since = own.reduce(
      (first, each) => Math.min(first, spanOf(each)?.from ?? each.at),
      Infinity,
    );
    const authors = await authorsOf(own, this.watcher.root, {
      since,
      sessionSince: this.#sessionSince,
    });

    for (const change of own) change.isFromGit = authors.get(change) === 'git';

    const kindOf = (change: Change) => {
      const author = authors.get(change) ?? 'nobody';
      if (author === 'agent') return spanOf(change) ? 'edited' : 'written';
      // A dev server in the background writes its logs and caches all the time.
      return ['git', 'build'].includes(author) && spanOf(change) ? 'written' : 'otherwise';
    };
    const { edited = [], written = [], otherwise = [] } = Object.groupBy(news, kindOf);
    const rewritten = changes.filter(
      (change) => (change.differs === false || authors.get(change) === 'rewrite') && spanOf(change),
    );
    return { edited, written, otherwise, rewritten };
  }
}

/** Nothing for a folder, or for a file that came and went. */
function changeOf({ path, heardAt, isNew }: Touched): Change | undefined {
  // It was just written, so the answer is in memory, and a promise would cost several times as much.
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
  if (!stats) return isNew ? undefined : { path, at: heardAt, exists: false, isTimed: false };
  if (!stats.isFile()) return undefined;
  // A file in a folder that was moved keeps its old time.
  const isMoved = isNew && stats.ctimeMs < heardAt - USUAL_LAG_MS;
  return {
    path,
    at: isMoved ? heardAt : Math.floor(stats.ctimeMs),
    exists: true,
    isTimed: !isMoved,
  };
}
