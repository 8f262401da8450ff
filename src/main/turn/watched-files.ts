import os from 'node:os';
import { LRUCache } from 'lru-cache';
import { TurnTexts } from '../project/changes/turn-texts.ts';
import { type Span, WorkTree } from '../project/changes/work-tree.ts';
import type { Place } from '../project/place.ts';
import { findProject } from '../project/project.ts';
import { isInside } from '../system/paths.ts';

/** Each watched repository takes from the system's limited stock of watches. */
const MAX_TREES = 4;
const MAX_OTHERS_FILES = 200;

/** The repositories whose files are watched during a turn, and what those held when it began. */
export class WatchedFiles {
  /** By the top of each. */
  readonly #trees = new Map<string, WorkTree>();
  /** When each file was last changed by anything but the agent's edit. */
  readonly changedByOthers = new LRUCache<string, number>({ max: MAX_OTHERS_FILES });
  #texts?: TurnTexts;
  #unhookedSince?: number;
  /** When a command began whose end no hook has told of. */
  #commandSince?: number;

  get trees(): WorkTree[] {
    return [...this.#trees.values()];
  }

  get texts(): TurnTexts | undefined {
    return this.#texts;
  }

  get hasOpenCommand(): boolean {
    return this.#commandSince !== undefined;
  }

  begin({ project, remote }: Place, isUnhooked: boolean): void {
    this.#texts = remote ? undefined : new TurnTexts(project.repository);
    this.#unhookedSince = isUnhooked ? Date.now() : undefined;
  }

  /**
   * Starts to watch the repository that a folder is in. Gives its top if there is no room for it.
   * Commits since `sessionBeganAt` are the agent's own.
   */
  watch(folder: string, sessionBeganAt: () => number | undefined): string | undefined {
    if (this.trees.some(({ watcher }) => watcher.covers(folder))) return undefined;
    const { top, marked } = findProject(folder);
    // A folder with only a script in it is a place of work too, but these hold everyone's files.
    if (!marked && [os.homedir(), os.tmpdir()].some((each) => isInside(each, top)))
      return undefined;
    if (this.#trees.has(top)) return undefined;
    if (this.#trees.size >= MAX_TREES) return marked ? top : undefined;
    this.#trees.set(top, new WorkTree(top, sessionBeganAt()));
    return undefined;
  }

  /** A command that may write is about to run. One that is interrupted never reports back. */
  commandBegins(): void {
    this.#commandSince ??= Date.now();
  }

  /**
   * The time since this was last asked in which all that was written is the agent's, though no hook
   * has said so: there are no hooks, or a command has not reported back.
   */
  takeUnreportedSpan(): Span | undefined {
    const [from, to] = [this.#unhookedSince ?? this.#commandSince, Date.now()];
    if (this.#unhookedSince) this.#unhookedSince = to;
    this.#commandSince = undefined;
    return from === undefined ? undefined : { from, to };
  }

  async close(): Promise<void> {
    const { trees } = this;
    this.#trees.clear();
    await Promise.all(trees.map((tree) => tree.watcher.close()));
  }
}
