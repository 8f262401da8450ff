// Which of the files that git wrote during a command are the agent's own work, coming or going.
import type { Repository } from './git.ts';

/** When the command began, and when the agent's session did. */
export interface Times {
  since: number;
  sessionSince: number;
}

/**
 * A restore or a stash takes edits back, and a merge, a revert or a reset moves commits that were
 * made in this session. Either can break the app or mend it. What a checkout or a pull brings is
 * someone else's.
 */
export async function ownGitWrites(git: Repository, { since, sessionSince }: Times) {
  const { moves, from } = await git.movesSince(since);
  const [last] = moves;
  if (!last) return () => true;
  const checkout = moves.find(({ action }) => action.startsWith('checkout:'));
  // A clone or a new work tree has no earlier commit.
  const start = checkout?.commit ?? from;
  if (!start) return () => false;

  const commits = await git.commitsBetween(start, last.commit);
  const mine = commits.filter(({ committer }) => committer === last.by);
  const own = await git.madeSince(mine, sessionSince);
  if (start === from && own.length === commits.length) return () => true;
  const [touched, changed] = await Promise.all([
    git.filesIn(own),
    git.filesBetween(start, last.commit),
  ]);
  const [ofOwnCommits, different] = [new Set(touched), new Set(changed)];
  return (file: string) => ofOwnCommits.has(file) && different.has(file);
}
