// A server's own folder: a temporary worktree of the base.
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { codeOf } from '../../shared/errors.ts';
import { attempt } from '../system/attempt.ts';
import { type Base, git, gitList } from './git.ts';

/** The folder above a worktree bears the id of the process that made it. */
const OWN_WORKTREE = /^worktree (.*[\\/]glance-base-(\d+)-\w{6}[\\/][^\\/]+)$/;

export interface Checkout {
  folder: string;
  remove(): Promise<void>;
}

export async function checkOut({ top, commit }: Base): Promise<Checkout> {
  await removeAbandoned(top);
  const parent = await mkdtemp(path.join(placeBeside(top), `glance-base-${process.pid}-`));
  // Some apps show the name of their folder.
  const folder = path.join(await realpath(parent), path.basename(top));
  const remove = () => removeWorktree(top, folder);
  try {
    await git(top, ['worktree', 'add', '--detach', '--quiet', folder, commit]);
    await fillSubmodules({ top, commit }, folder, path.join(parent, 'submodule.index'));
  } catch (error) {
    await remove();
    throw error;
  }
  return { folder, remove };
}

/** Packages can be linked only within one disk. */
function placeBeside(top: string): string {
  const isFit = (folder: string) =>
    attempt(() => {
      accessSync(folder, constants.W_OK);
      return statSync(folder).dev === statSync(top).dev;
    });
  return [os.tmpdir(), path.dirname(top)].find(isFit) ?? os.tmpdir();
}

/** Writes out the base's version of each submodule that the user has, with no change to it. */
async function fillSubmodules({ top, commit }: Base, folder: string, index: string) {
  if (!existsSync(path.join(folder, '.gitmodules'))) return;
  for (const line of await gitList(top, ['ls-tree', '-r', '-z', commit])) {
    const [, pinned, name] = /^160000 commit (\w+)\t(.*)/s.exec(line) ?? [];
    if (!pinned || !existsSync(path.join(top, name!, '.git'))) continue;
    const [own, copy] = [path.join(top, name!), path.join(folder, name!)];
    await git(own, ['read-tree', pinned], { GIT_INDEX_FILE: index });
    await git(own, ['checkout-index', '--all', `--prefix=${copy}/`], { GIT_INDEX_FILE: index });
    await fillSubmodules({ top: own, commit: pinned }, copy, index);
  }
}

/** `git worktree prune` would also forget the user's own worktrees on a disk that is unplugged. */
async function removeWorktree(top: string, folder: string): Promise<void> {
  await rm(path.dirname(folder), { recursive: true, force: true, maxRetries: 5 });
  await git(top, ['worktree', 'remove', '--force', folder]).catch(() => {});
}

/** A command that was killed outright could not remove its own. */
async function removeAbandoned(top: string): Promise<void> {
  for (const line of (await git(top, ['worktree', 'list', '--porcelain'])).split('\n')) {
    const [, folder, pid] = OWN_WORKTREE.exec(line) ?? [];
    if (folder && isGone(Number(pid))) await removeWorktree(top, folder);
  }
}

function isGone(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}
