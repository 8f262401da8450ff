import { lstat, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import watcher from '@parcel/watcher';
import { isInside } from '../../system/paths.ts';
import { awaitLateEvents, noteEvent } from './late-events.ts';
import { FOREIGN_FOLDER, holdsSource, isForeign, pathOf, walk, writtenSince } from './walk.ts';

/** Each costs a walk and watches, and a project links to a few folders of source at most. */
const MAX_LINKED_FOLDERS = 20;

/** Named, or the library would first start a shell to look for Watchman. */
const BACKENDS = { linux: 'inotify', darwin: 'fs-events', win32: 'windows' } as const;
const OPTIONS: watcher.Options = {
  backend: BACKENDS[process.platform as keyof typeof BACKENDS],
  // It would crawl a folder whose own path does not match, so the large ones are named as well.
  ignore: [
    new RegExp(`(?:^|[/\\\\])${FOREIGN_FOLDER}[/\\\\]`),
    /(?:^|[/\\])(?:node_modules|\.git)$/,
  ],
};

export interface Touched {
  path: string;
  /** When the watcher heard of it. */
  heardAt: number;
  /** It came into being since the watcher was last asked. */
  isNew: boolean;
}

/** Collects the paths that are written or deleted in a folder, and in what its links lead to. */
export class Watcher {
  readonly root: string;
  /** A linked folder that is past the limit, so that its changes are not known. */
  unwatched?: string;
  readonly #closed = new AbortController();
  readonly #subscriptions: Array<Promise<watcher.AsyncSubscription | undefined>> = [];
  /** Each watched folder's real path, and the path by which the project knows it. */
  readonly #folders = new Map<string, string>();
  readonly #linkedFiles = new Set<string>();
  #touched = new Map<string, Touched>();
  #work: Promise<unknown>;
  /** From when no write can have been missed. */
  #watchingSince = Infinity;
  #hasFailed = false;

  constructor(root: string) {
    this.root = root;
    this.#work = this.#follow(root).then(() => (this.#watchingSince = Date.now()));
  }

  /** Hands over what was touched. It throws rather than miss a change made after `since`. */
  async take(since: number, signal: AbortSignal): Promise<Touched[]> {
    // When no command has run, the first walk of a large tree is not worth waiting for.
    if (since === Infinity && this.#watchingSince === Infinity) return [];
    await awaitLateEvents();
    await this.#work;
    const mayHaveMissed = since < (this.#hasFailed ? Infinity : this.#watchingSince);
    for (const folder of mayHaveMissed ? this.#folders.values() : []) {
      for (const file of await writtenSince(folder, since, signal)) this.#touch(file, false);
    }
    for (const file of this.#linkedFiles) {
      const stats = await stat(file).catch(() => undefined);
      if (stats && stats.ctimeMs >= since) this.#touch(file, false);
    }
    const touched = [...this.#touched.values()];
    this.#touched = new Map();
    return touched;
  }

  /** Whether a folder is in this one, and not below a foreign one, as `.claude/worktrees/NAME` is. */
  covers(folder: string): boolean {
    return (
      isInside(folder, this.root) &&
      !path.relative(this.root, folder).split(path.sep).some(isForeign)
    );
  }

  /** The path by which the project knows a file that lies behind one of its links. */
  pathInProject(file: string): string {
    const real = [...this.#folders.keys()].find((folder) => isInside(file, folder));
    const known = real && this.#folders.get(real);
    return known && known !== real ? path.join(known, path.relative(real, file)) : file;
  }

  async close(): Promise<void> {
    this.#closed.abort();
    const subscriptions = await Promise.all(this.#subscriptions.splice(0));
    await Promise.allSettled(subscriptions.map(async (each) => each?.unsubscribe()));
  }

  /** Watches a folder of the project, or the one that a link leads to, and what its links do. */
  async #follow(folder: string): Promise<void> {
    const real = await realpath(folder).catch(() => folder);
    const overlaps = (known: string) => isInside(real, known) || isInside(known, real);
    if ([...this.#folders.keys()].some(overlaps)) return;
    if (this.#folders.size > MAX_LINKED_FOLDERS) return void (this.unwatched ??= folder);
    this.#folders.set(real, folder);
    await this.#subscribe(real);
    await this.#explore(folder, false);
  }

  async #subscribe(real: string): Promise<void> {
    if (this.#closed.signal.aborted) return;
    const onEvents: watcher.SubscribeCallback = (error, events) => {
      noteEvent();
      this.#hasFailed ||= !!error;
      for (const { type, path } of events) this.#touch(this.pathInProject(path), type === 'create');
      const created = events.filter(({ type }) => type === 'create').map((event) => event.path);
      this.#work = this.#work.then(() => this.#adopt(created));
    };
    // It fails when the system's watches are used up. Walking the files is slow but sure.
    const subscription = watcher.subscribe(real, onEvents, OPTIONS).catch(() => undefined);
    this.#subscriptions.push(subscription);
    this.#hasFailed ||= !(await subscription);
  }

  /** A folder that is moved in or made by `mkdir -p` has content of which no event tells. */
  async #adopt(created: string[]): Promise<void> {
    const stats = await Promise.all(created.map((each) => lstat(each).catch(() => undefined)));
    for (const link of created.filter((_each, index) => stats[index]?.isSymbolicLink())) {
      await this.#followLink(this.pathInProject(link));
    }
    const folders = created.filter((_each, index) => stats[index]?.isDirectory());
    for (const folder of folders.filter((each) => !folders.includes(path.dirname(each)))) {
      if (isForeign(folder)) await this.#enterIfSource(this.pathInProject(folder), true);
      else {
        if (process.platform === 'linux') await this.#subscribe(folder);
        await this.#explore(this.pathInProject(folder), true);
      }
    }
  }

  /** A subscription leaves out what is foreign below its own folder only. */
  async #enterIfSource(folder: string, isNew: boolean): Promise<void> {
    if (!(await holdsSource(folder))) return;
    await this.#subscribe(await realpath(folder).catch(() => folder));
    await this.#explore(folder, isNew);
  }

  async #explore(folder: string, isNew: boolean): Promise<void> {
    for await (const entries of walk(folder)) {
      if (this.#closed.signal.aborted) return;
      for (const entry of entries) {
        if (entry.isDirectory()) await this.#enterIfSource(pathOf(entry), isNew);
        else if (isNew) this.#touch(pathOf(entry), true);
        if (entry.isSymbolicLink()) await this.#followLink(pathOf(entry));
      }
    }
  }

  async #followLink(link: string): Promise<void> {
    if (isForeign(link)) return;
    const stats = await stat(link).catch(() => undefined);
    if (stats?.isDirectory()) await this.#follow(link);
    else if (stats?.isFile()) this.#linkedFiles.add(link);
  }

  #touch(file: string, isNew: boolean): void {
    const known = this.#touched.get(file);
    this.#touched.set(file, { path: file, heardAt: Date.now(), isNew: known?.isNew ?? isNew });
  }
}
