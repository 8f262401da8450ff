// What git says of a branch and its base. This runs in the command, with the user's environment.
import path from 'node:path';
import { GlanceError } from '../../shared/errors.ts';
import { plain, quote } from '../../shared/text.ts';
import { findProgram } from '../system/programs.ts';
import { run } from '../system/run.ts';

/** A checkout may have to download files. */
const LIMIT_MS = 10 * 60_000;
const MAX_OUTPUT_BYTES = 256 * 1024 ** 2;
/** Git sets these for a hook, and with them a second checkout would write to the first one's index. */
const OF_A_HOOK = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
/** A repository's own configuration must not run a program. */
const SAFELY = [
  '--no-optional-locks',
  '-c',
  'core.fsmonitor=false',
  '-c',
  'core.hooksPath=/dev/null',
];

const SHALLOW =
  'This clone is shallow: run "git fetch --unshallow", or in GitHub Actions give actions/checkout "fetch-depth: 0".';

/** The commit from which a work tree has gone its own way. */
export interface Base {
  /** The top of the work tree. */
  top: string;
  commit: string;
}

interface Failure {
  stdout?: Uint8Array;
  stderr?: Uint8Array;
  exitCode?: number;
  shortMessage: string;
}

export async function git(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const program = await findProgram('git');
  if (!program) throw new GlanceError('--base needs git, which is not installed.');
  const options = { cwd, timeout: LIMIT_MS, maxBuffer: MAX_OUTPUT_BYTES };
  const { stdout } = await run(program, [...SAFELY, ...args], {
    ...options,
    env: { ...OF_A_HOOK, ...env },
  }).catch(({ stderr, stdout, exitCode, shortMessage }: Failure) => {
    // That is how it says that it found nothing.
    if (args[0] === 'grep' && exitCode === 1) return { stdout };
    const said = Buffer.from(stderr ?? []).toString() || shortMessage;
    throw new GlanceError(`git ${args[0]} failed in ${cwd}: ${plain(said, 500)}`);
  });
  return new TextDecoder().decode(stdout).replace(/\n$/, '');
}

export const gitList = async (cwd: string, args: string[]): Promise<string[]> =>
  (await git(cwd, args)).split('\0').filter(Boolean);

/** The merge base of HEAD with `ref`, so that what `ref` has gained since is no part of the edit. */
export async function findBase(cwd: string, ref: string): Promise<Base> {
  const top = path.resolve(await git(cwd, ['rev-parse', '--show-toplevel']));
  const ask = (...args: string[]) => git(top, args).catch(() => undefined);
  const commitOf = (name: string) =>
    ask('rev-parse', '--verify', '--end-of-options', `${name}^{commit}`);
  const named = await commitOf(ref);
  const commit = named && (await ask('merge-base', named, 'HEAD'));
  if (commit) return { top, commit };

  const isShallow = (await ask('rev-parse', '--is-shallow-repository')) === 'true';
  if (named) {
    const none = `HEAD has no commit in common with ${quote(ref)}.`;
    throw new GlanceError(isShallow ? `${none} ${SHALLOW}` : none);
  }
  const remote = (await commitOf(`origin/${ref}`)) && `Name ${quote(`origin/${ref}`)} instead.`;
  const fix = remote ?? (isShallow ? SHALLOW : 'Fetch it, or name another.');
  throw new GlanceError(`This repository has no revision ${quote(ref)}. ${fix}`);
}

/** The files in which the work tree differs from a commit, new ones included. */
export async function changedFiles({ top, commit }: Base): Promise<string[]> {
  const lists = await Promise.all([
    gitList(top, ['diff', '--name-only', '--no-renames', '-z', commit, '--']),
    gitList(top, ['ls-files', '--others', '--exclude-standard', '-z']),
  ]);
  const names = [...new Set(lists.flat())].filter(
    (name) => !/(?:^|\/)node_modules(?:\/|$)/.test(name),
  );
  return names.map((name) => path.resolve(top, name));
}
