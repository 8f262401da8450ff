import { statSync } from 'node:fs';
import path from 'node:path';
import { attempt } from '../system/attempt.ts';
import { findProgram } from '../system/programs.ts';
import { run } from '../system/run.ts';
import { findRepository } from './project.ts';
import type { TreeChange } from './work-tree.ts';

const TIMEOUT_MS = 3000;

/** Which of the files that changed since `since` the agent edited, rather than git or a build. */
export async function editedAmong(changes: TreeChange[], since: number): Promise<string[]> {
  const program = await findProgram('git');
  const real = changes.filter((change) => change.differs !== false);
  // A submodule answers for its own files.
  const byRepository = Map.groupBy(real, (change) => findRepository(path.dirname(change.path)));
  const edited = [...byRepository].map(async ([repository, among]) =>
    program && repository ? editedIn(gitIn(program, repository), repository, among, since) : among,
  );
  return (await Promise.all(edited)).flat().map((change) => change.path);
}

type Git = (...args: string[]) => Promise<string>;

/**
 * A file that git put there (a checkout, a pull, a reset) matches HEAD and is in no commit made
 * since `since`; one that git ignores is output.
 */
async function editedIn(git: Git, repository: string, changes: TreeChange[], since: number) {
  const [status, committed] = await Promise.all([
    git('status', '--porcelain', '-z', '--untracked-files=all', '--no-renames'),
    committedSince(git, since),
  ]);
  const named = (names: string[]) => new Set(names.map((name) => path.join(repository, name)));
  const edited = named([...status.split('\0').map((line) => line.slice(3)), ...committed]);
  const isOpen = (change: TreeChange) => change.differs && !edited.has(change.path);
  // With git idle, it was the agent that brought a tracked file back to what HEAD has.
  const mayBeUndone = changes.some(isOpen) && !(await hasRun(git, repository, since));
  const tracked = named(mayBeUndone ? (await git('ls-files', '-z')).split('\0') : []);
  return changes.filter((change) => (isOpen(change) ? tracked : edited).has(change.path));
}

async function committedSince(git: Git, since: number): Promise<string[]> {
  // There is no reflog before the first commit.
  const reflog = await git('reflog', '-n', '50', '--date=unix', '--format=%H %gd %gs').catch(
    () => '',
  );
  const commits = [...reflog.matchAll(/^(\w+) HEAD@\{(\d+)\} (commit(?! \(merge))?/gm)]
    .filter(([, , seconds, commit]) => commit && Number(seconds) >= Math.floor(since / 1000))
    .map(([, hash]) => hash!);
  if (commits.length === 0) return [];
  return (await git('show', '--format=', '--name-only', '--no-renames', '-z', ...commits)).split(
    '\0',
  );
}

/** Whenever git writes to the work tree, it writes its index too. */
async function hasRun(git: Git, repository: string, since: number): Promise<boolean> {
  const index = path.resolve(repository, (await git('rev-parse', '--git-path', 'index')).trimEnd());
  return (attempt(() => statSync(index).ctimeMs) ?? 0) >= since;
}

function gitIn(program: string, cwd: string): Git {
  // A repository's own configuration can name a file-system monitor to run.
  const safely = ['--no-optional-locks', '-c', 'core.fsmonitor=false'];
  return async (...args) => {
    const { stdout } = await run(program, [...safely, ...args], { cwd, timeout: TIMEOUT_MS });
    return new TextDecoder().decode(stdout);
  };
}
