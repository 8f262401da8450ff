import path from 'node:path';
import { changedAt } from '../../system/files.ts';
import { findProgram } from '../../system/programs.ts';
import { runForText } from '../../system/run.ts';

const TIMEOUT_MS = 8000;
/** Room for the status of a million untracked files. */
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;
/** Naming the files spares git the rest of a large tree, but each name slows the match. */
const MAX_NAMED_FILES = 100;
const NAMES_ONLY = ['--name-only', '--no-renames', '-z'];

interface Commit {
  commit: string;
  seconds: number;
}

/** A line of the reflog. `by` is the e-mail address of whoever ran git. */
interface Move extends Commit {
  by: string;
  action: string;
}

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
    const { moves } = await this.movesSince(since);
    const commits = moves.filter(({ action }) => /^commit(?! \(merge)/.test(action));
    return this.filesIn(await this.madeSince(commits, since));
  }

  /** Where HEAD has gone since a time, the latest first, and the commit that it was at till then. */
  async movesSince(since: number): Promise<{ moves: Move[]; from?: string }> {
    // There is no reflog before the first commit.
    if ((changedAt(await this.#gitPath('logs/HEAD')) ?? 0) < since) return { moves: [] };
    const reflog = await this.#ask(
      'reflog',
      '-n',
      '50',
      '--date=unix',
      '--format=%H %gd <%ge> %gs',
    );
    const all = [...reflog.matchAll(/^(\w+) HEAD@\{(\d+)\} <(.*?)> ?(.*)/gm)].map(
      ([, commit = '', seconds, by = '', action = '']) => ({
        commit,
        seconds: Number(seconds),
        by,
        action,
      }),
    );
    const moves = all.filter(({ seconds }) => seconds >= Math.floor(since / 1000));
    return { moves, from: all[moves.length]?.commit };
  }

  /** The commits that one of two has and the other lacks, merges aside. */
  async commitsBetween(one: string, other: string): Promise<Array<Commit & { committer: string }>> {
    const lines = await this.#list(
      'log',
      '-z',
      '--no-merges',
      '--format=%H %ct %ce',
      `${one}...${other}`,
      '--',
    );
    return lines.map((line) => {
      const [commit = '', seconds, committer = ''] = line.split(' ');
      return { commit, seconds: Number(seconds), committer };
    });
  }

  /** Git's times are whole seconds. A commit's own file, until it is packed, knows better. */
  async madeSince(commits: Commit[], since: number): Promise<Commit[]> {
    const recent = commits.filter(({ seconds }) => seconds >= Math.floor(since / 1000));
    if (recent.length === 0) return [];
    const objects = await this.#gitPath('objects');
    return recent.filter(
      ({ commit }) =>
        (changedAt(path.join(objects, commit.slice(0, 2), commit.slice(2))) ?? since) >= since,
    );
  }

  async filesIn(commits: Commit[]): Promise<string[]> {
    if (commits.length === 0) return [];
    const hashes = commits.map(({ commit }) => commit);
    return this.#paths(await this.#list('show', '--format=', ...NAMES_ONLY, ...hashes));
  }

  async filesBetween(one: string, other: string): Promise<string[]> {
    return this.#paths(await this.#list('diff', ...NAMES_ONLY, one, other, '--'));
  }

  /** The tracked files in folders at any depth whose names match one of some globs. */
  async trackedIn(folders: string[]): Promise<string[]> {
    const patterns = folders.map((name) => `--exclude=${name}/`);
    return this.#paths(await this.#list('ls-files', '-z', '--cached', '--ignored', ...patterns));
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
    // A repository's own configuration can name a file-system monitor or a signing program to run.
    const safely = [
      '--no-optional-locks',
      '--literal-pathspecs',
      '-c',
      'core.fsmonitor=false',
      '-c',
      'log.showSignature=false',
    ];
    const options = { cwd: this.#root, timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES };
    return runForText(program, [...safely, ...args], options);
  }
}
