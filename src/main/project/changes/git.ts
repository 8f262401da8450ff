import path from 'node:path';
import { changedAt } from '../../system/files.ts';
import { findProgram } from '../../system/programs.ts';
import { runForText } from '../../system/run.ts';

const TIMEOUT_MS = 8000;
/** The status of a million untracked files. */
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;
/** Naming the files spares git the rest of a large tree, but each name slows the match. */
const MAX_NAMED_FILES = 100;

/** What git knows of one work tree. Paths are absolute. Every question can fail. */
export class Repository {
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  /** What differs from HEAD, and what is ignored: of `files`, or of all. */
  async status(files: string[] = []) {
    const named = files.length <= MAX_NAMED_FILES ? files.map((file) => this.#name(file)) : [];
    const flags = ['--porcelain', '-z', '--untracked-files=all', '--ignored=matching'];
    const lines = await this.#list('status', ...flags, '--no-renames', '--', ...named);
    const paths = (wanted: boolean) =>
      lines.filter((line) => line.startsWith('!!') === wanted).map((line) => line.slice(3));
    const ignored = new Set(this.#paths(paths(true)));
    const isIgnored = (file: string): boolean =>
      ignored.has(file) || (file.length > this.#root.length && isIgnored(path.dirname(file)));
    return { dirty: new Set(this.#paths(paths(false))), isIgnored };
  }

  /** The files in the commits that were made here since a time, merges aside. */
  async committedSince(since: number): Promise<string[]> {
    // There is no reflog before the first commit.
    const format = ['--date=unix', '--format=%H %gd %gs'];
    const reflog = await this.#ask('reflog', '-n', '50', ...format).catch(() => '');
    const recent = [...reflog.matchAll(/^(\w+) HEAD@\{(\d+)\} (commit(?! \(merge))?/gm)]
      .filter(([, , seconds, commit]) => commit && Number(seconds) >= Math.floor(since / 1000))
      .map(([, hash]) => hash!);
    if (recent.length === 0) return [];
    // The reflog knows whole seconds only. A commit's own file, until it is packed, knows better.
    const objects = await this.#gitPath('objects');
    const commits = recent.filter(
      (hash) => (changedAt(path.join(objects, hash.slice(0, 2), hash.slice(2))) ?? since) >= since,
    );
    if (commits.length === 0) return [];
    const flags = ['--format=', '--name-only', '--no-renames', '-z'];
    return this.#paths(await this.#list('show', ...flags, ...commits));
  }

  /** Whenever git writes to the work tree, it writes its index too. */
  async hasRunSince(since: number): Promise<boolean> {
    return (changedAt(await this.#gitPath('index')) ?? 0) >= since;
  }

  async head(): Promise<string> {
    return (await this.#ask('rev-parse', 'HEAD')).trim();
  }

  textAt(commit: string, file: string): Promise<string> {
    return this.#ask('cat-file', 'blob', `${commit}:${this.#name(file)}`);
  }

  /** Where git keeps a file of its own, which for a linked work tree is not in `.git`. */
  async #gitPath(name: string): Promise<string> {
    return path.resolve(this.#root, (await this.#ask('rev-parse', '--git-path', name)).trimEnd());
  }

  #name(file: string): string {
    return path.relative(this.#root, file).split(path.sep).join('/');
  }

  #paths(names: string[]): string[] {
    return names.map((name) => path.resolve(this.#root, name));
  }

  async #list(...args: string[]): Promise<string[]> {
    return (await this.#ask(...args)).split('\0').filter(Boolean);
  }

  async #ask(...args: string[]): Promise<string> {
    const program = await findProgram('git');
    if (!program) throw new Error('git is not installed');
    // A repository's own configuration can name a file-system monitor to run.
    const safely = ['--no-optional-locks', '--literal-pathspecs', '-c', 'core.fsmonitor=false'];
    const options = { cwd: this.#root, timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES };
    return runForText(program, [...safely, ...args], options);
  }
}
