import path from 'node:path';
import { findProgram } from '../../system/programs.ts';
import { run } from '../../system/run.ts';

const TIMEOUT_MS = 3000;

/**
 * Which of some changed files the agent edited. One that git put there (a checkout, a pull, a
 * reset) matches HEAD and is in no commit made since `since`; one that git ignores is output.
 */
export async function editedAmong(
  files: string[],
  { repository, since }: { repository: string; since: number },
): Promise<string[]> {
  const program = await findProgram('git');
  if (!program) return files;
  // A repository's own configuration can name a file-system monitor to run.
  const safely = ['--no-optional-locks', '-c', 'core.fsmonitor=false'];
  const git = async (...args: string[]) => {
    const options = { cwd: repository, timeout: TIMEOUT_MS };
    return new TextDecoder().decode((await run(program, [...safely, ...args], options)).stdout);
  };

  const [status, reflog] = await Promise.all([
    git('status', '--porcelain', '-z', '--untracked-files=all', '--no-renames'),
    // There is no reflog before the first commit.
    git('reflog', '-n', '50', '--date=unix', '--format=%H %gd %gs').catch(() => ''),
  ]);
  const commits = [...reflog.matchAll(/^(\w+) HEAD@\{(\d+)\} (commit(?! \(merge))?/gm)]
    .filter(([, , seconds, commit]) => commit && Number(seconds) >= Math.floor(since / 1000))
    .map(([, hash]) => hash!);
  const committed =
    commits.length > 0
      ? await git('show', '--format=', '--name-only', '--no-renames', '-z', ...commits)
      : '';

  const names = [...status.split('\0').map((line) => line.slice(3)), ...committed.split('\0')];
  const edited = new Set(names.map((name) => path.join(repository, name)));
  return files.filter((file) => edited.has(file));
}
