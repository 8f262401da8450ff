// Who changed a file: the agent, a build, or git.
import { lstatSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { attempt } from '../../system/attempt.ts';
import { findRepository } from '../project.ts';
import { ownGitWrites, type Times } from './git-writes.ts';
import { Repository } from './git.ts';

export interface Change {
  path: string;
  at: number;
  /** `at` is the file's own time, and not that of an event. */
  isTimed: boolean;
  exists: boolean;
  /** Whether it holds other bytes than before, where that is known. */
  differs?: boolean;
  /** Git put it there, so the command did not make it. */
  isFromGit?: boolean;
}

/**
 * `git` has moved the agent's own work, as a restore does. `nobody` stands for a checkout or a pull,
 * and `rewrite` for a file that holds the bytes that it did.
 */
type Author = 'agent' | 'git' | 'build' | 'rewrite' | 'nobody';

/** The folders of build output, for where no `.gitignore` names them. */
const OUTPUT_FOLDER = /(^|[\\/])(dist|build|out)[\\/]/;

/** The author of each file that changed below `top` since a time. */
export async function authorsOf(changes: Change[], top: string, times: Times) {
  const authors = new Map<Change, Author>();
  const byFolder = Map.groupBy(changes, (change) => path.dirname(change.path));
  // A submodule answers for its own files, and git says nothing of what lies behind a link.
  const byRepository = Map.groupBy(byFolder, ([folder]) =>
    isBehindLink(folder, top) ? undefined : findRepository(folder),
  );
  const guess = ({ path: file }: Change): Author =>
    OUTPUT_FOLDER.test(path.relative(top, file)) ? 'build' : 'agent';
  const work = [...byRepository].map(async ([root, folders]) => {
    const among = folders.flatMap(([, each]) => each);
    // When git fails, taking a checkout for an edit is the lesser harm.
    const asking = root === undefined ? undefined : askGit(new Repository(root), among, times);
    const authorOf = (await asking?.catch(() => undefined)) ?? guess;
    for (const each of among) authors.set(each, authorOf(each));
  });
  await Promise.all(work);
  return authors;
}

/** A file that git put there matches HEAD, and is in no commit that was made since. */
async function askGit(git: Repository, changes: Change[], times: Times) {
  const { since } = times;
  const { dirty, isIgnored } = await git.status(changes.map((change) => change.path));
  const isClean = ({ path: file }: Change) => !dirty.has(file) && !isIgnored(file);
  const gitRan = changes.some(isClean) && (await git.hasRunSince(since));
  const [committed, isOwn] = gitRan
    ? await Promise.all([
        git.committedSince(since).then((files) => new Set(files)),
        ownGitWrites(git, times),
      ])
    : [];
  return (change: Change): Author => {
    if (isIgnored(change.path)) return 'build';
    if (dirty.has(change.path) || committed?.has(change.path)) return 'agent';
    if (isOwn) return isOwn(change.path) ? 'git' : 'nobody';
    // With git idle, the agent took an edit back, deleted a new file, or wrote through a link.
    return change.differs || !change.exists || isLink(change.path) ? 'agent' : 'rewrite';
  };
}

const isLink = (file: string): boolean => attempt(() => lstatSync(file).isSymbolicLink()) === true;

function isBehindLink(folder: string, top: string): boolean {
  const real = (each: string) => attempt(() => realpathSync.native(each));
  const found = real(folder);
  return !!found && found !== path.join(real(top) ?? top, path.relative(top, folder));
}
