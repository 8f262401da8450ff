import { readdirSync, type Stats, statSync } from 'node:fs';
import path from 'node:path';
import { attempt } from '../system/attempt.ts';
import { Digests } from './digests.ts';
import type { Project } from './project.ts';
import { Tripwire } from './tripwire.ts';
import { type UiFile, uiFileTest } from './ui-files.ts';

const SKIPPED_FOLDER =
  /^(\..*|node_modules|dist|build|out|coverage|target|vendor|venv|Pods|DerivedData|__pycache__)$/;

/** The scan runs after every command, so in a huge tree it covers only the shallowest part. */
const MAX_PATHS = 20_000;

export interface TreeChange extends UiFile {
  at: number;
  /** Whether it holds other bytes than before, where that is known. */
  differs?: boolean;
}

interface Folder {
  changedAt: number;
  folders: string[];
  files: Map<string, UiFile & { changedAt?: number }>;
}

/** Tells which UI files of a project have changed. */
export class WorkTree {
  readonly project: Project;
  readonly #test: ReturnType<typeof uiFileTest>;
  readonly #tripwire = new Tripwire();
  readonly #digests = new Digests();
  #folders = new Map<string, Folder>();

  constructor(project: Project) {
    this.project = project;
    this.#test = uiFileTest(project);
  }

  /** The files written or deleted since `since`, each reported once. */
  async changes(since: number): Promise<TreeChange[]> {
    return (await this.#tripwire.isIntact()) ? [] : this.#scan(since);
  }

  /** Learns the files as they are, so that a deletion will be noticed too. */
  index(): void {
    this.#scan(Infinity);
  }

  /** Learns what a file tool has just written. */
  written(files: string[]): void {
    this.#digests.learn(files);
  }

  /** Lets go of the system's watches until it is asked again. */
  rest(): void {
    this.#tripwire.close();
  }

  #scan(since: number): TreeChange[] {
    this.#tripwire.reset();
    const changes: TreeChange[] = [];
    const seen = new Map<string, Folder>();
    const queue = [this.project.root];
    let budget = MAX_PATHS;
    for (const name of queue) {
      if (budget <= 0) return this.#finish(seen, changes, since);
      this.#tripwire.add(name);
      const folder = this.#read(name);
      if (!folder) continue;
      seen.set(name, folder);
      queue.push(...folder.folders);
      budget -= 1 + folder.files.size;
      for (const file of folder.files.values()) {
        const at = stat(file.path)?.ctimeMs;
        if (at !== undefined && at !== file.changedAt) {
          changes.push({ path: file.path, sure: file.sure, at });
        }
        file.changedAt = at;
      }
    }
    return this.#finish(seen, [...changes, ...this.#deleted(seen)], since);
  }

  #finish(seen: Map<string, Folder>, changes: TreeChange[], since: number): TreeChange[] {
    this.#folders = seen;
    const latest = changes.toSorted((a, b) => b.at - a.at);
    const differ = this.#digests.learn(latest.map((change) => change.path));
    return latest
      .map((change, index) => ({ ...change, differs: differ[index] }))
      .filter((change) => change.at >= since);
  }

  /** Lists a folder again only if its entries have changed. */
  #read(name: string): Folder | undefined {
    const changedAt = stat(name)?.ctimeMs;
    if (changedAt === undefined) return undefined;
    const known = this.#folders.get(name);
    if (known?.changedAt === changedAt) return known;
    const folder: Folder = { changedAt, folders: [], files: new Map() };
    for (const entry of attempt(() => readdirSync(name, { withFileTypes: true })) ?? []) {
      const entryPath = path.join(name, entry.name);
      if (entry.isDirectory() && !SKIPPED_FOLDER.test(entry.name)) folder.folders.push(entryPath);
      const file = entry.isFile() && (known?.files.get(entryPath) ?? this.#test(entryPath));
      if (file) folder.files.set(entryPath, file);
    }
    return folder;
  }

  /** A deletion has no time of its own, but the nearest folder that is left has. */
  #deleted(seen: Map<string, Folder>): TreeChange[] {
    const changedAt = (name: string): number =>
      seen.get(name)?.changedAt ?? (name === this.project.root ? 0 : changedAt(path.dirname(name)));
    return [...this.#folders]
      .filter(([name, folder]) => seen.get(name) !== folder)
      .flatMap(([name, folder]) =>
        [...folder.files.values()]
          .filter((file) => !seen.get(name)?.files.has(file.path))
          .map((file) => ({ path: file.path, sure: file.sure, at: changedAt(name) })),
      );
  }
}

const stat = (file: string): Stats | undefined => attempt(() => statSync(file));
