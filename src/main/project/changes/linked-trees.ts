import path from 'node:path';
import { namesIn, readSmall } from '../../system/files.ts';

/** The work trees that `git worktree add` made of a repository, of those that a command names. */
export function linkedTreesNamedIn(command: string, repository: string): string[] {
  const words = new Set(command.split(/[\s"'`;&|<>=()/\\]+/));
  const records = path.join(repository, '.git', 'worktrees');
  return namesIn(records)
    .map((name) => path.join(records, name))
    .map((record) => path.resolve(record, readSmall(path.join(record, 'gitdir')).trim(), '..'))
    .filter((tree) => words.has(path.basename(tree)));
}
