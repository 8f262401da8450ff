import { execaSync } from 'execa';
import { makeFolder } from '../../src/testing/folder.ts';

/** A git repository whose branch `main` holds these files, less those that it ignores. */
export function makeRepository(files: Parameters<typeof makeFolder>[0]) {
  const folder = makeFolder(files);
  const identity = ['-c', 'user.name=Ann', '-c', 'user.email=ann@example.com'];
  const git = (...args: string[]) =>
    execaSync('git', [...identity, ...args], { cwd: folder.root }).stdout;
  const commit = () => {
    git('add', '--all');
    git('commit', '--quiet', '--no-gpg-sign', '--message', 'Work');
  };
  git('init', '--quiet', '--initial-branch', 'main');
  commit();
  return { ...folder, git, commit };
}
