import { existsSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { messageOf } from '../../shared/errors.ts';
import { readSmall } from '../system/files.ts';
import { isInside } from '../system/paths.ts';
import { CONFIG_NAME, EMPTY_CONFIG, type ProjectConfig, readConfig } from './config.ts';
import { findApp } from './find-app.ts';
import { isBareServer, type ProjectKind } from './kind.ts';

export interface Project {
  root: string;
  kind: ProjectKind;
  /** The top of its git work tree. */
  repository?: string;
  /** The top of its work tree or workspace, which holds the packages that it may use. */
  top: string;
  /** Whether anything marks `root` as a project, so that it is fit to be walked. */
  marked: boolean;
  config: ProjectConfig;
  /** What is wrong with its `.glance.json`, which is then not used. */
  problem?: string;
}

/** The project that a folder belongs to. With nothing to mark one, `fallback` stands for it. */
export function findProject(folder: string, fallback = folder): Project {
  const folders = ancestors(folder);
  const repository = folders.find((each) => hasGit(each) && !isSubmodule(each));
  const candidates = repository ? folders.slice(0, folders.indexOf(repository) + 1) : folders;
  const configured = candidates.find((each) => existsSync(path.join(each, CONFIG_NAME)));

  // With no repository to tell, what lies above the working folder may be anyone's.
  const app = findApp(candidates, (root) => !!repository || isInside(root, fallback));

  const marker = configured ?? app?.root ?? repository;
  const kind = app?.kind ?? (marker && isBareServer(marker) ? 'server' : 'unknown');
  const top = repository ?? folders.findLast(isWorkspace) ?? marker ?? fallback;
  const project = { root: marker ?? fallback, top, kind, repository, marked: marker !== undefined };
  try {
    const config = configured ? readConfig(path.join(configured, CONFIG_NAME)) : EMPTY_CONFIG;
    return { ...project, config };
  } catch (error) {
    return { ...project, config: EMPTY_CONFIG, problem: messageOf(error) };
  }
}

/** The nearest work tree, which may be a submodule of a project's. */
export const findRepository = (folder: string): string | undefined =>
  ancestors(folder).find(hasGit);

/** A project of which nothing can be read, such as one on another machine. */
export const unreadProject = (root: string): Project => ({
  root,
  top: root,
  kind: 'unknown',
  marked: false,
  config: EMPTY_CONFIG,
});

/** The checkout from which `git worktree add` made a project's work tree, if it did. */
export function mainCheckoutOf({ repository }: Project): string | undefined {
  const link = repository && readSmall(path.join(repository, '.git'));
  const main = /^gitdir: (.*?)(?:[\\/]\.git)?[\\/]worktrees[\\/][^\\/]+$/.exec(
    link?.trim() ?? '',
  )?.[1];
  return main && path.resolve(repository!, main);
}

/** Whether two projects are in different work trees of one repository. */
export const isOtherCheckout = (one: Project, other: Project): boolean =>
  one.repository !== other.repository &&
  (mainCheckoutOf(one) ?? one.repository) === (mainCheckoutOf(other) ?? other.repository);

const isWorkspace = (folder: string): boolean =>
  existsSync(path.join(folder, 'pnpm-workspace.yaml')) ||
  /"workspaces"\s*:/.test(readSmall(path.join(folder, 'package.json')));

/** While a command runs, Codex's sandbox puts an empty `.git` in each folder that may be written. */
const hasGit = (folder: string): boolean =>
  existsSync(path.join(folder, '.git', 'HEAD')) || readSmall(path.join(folder, '.git')) !== '';

const isSubmodule = (folder: string): boolean =>
  /^gitdir: .*\.git\/(worktrees\/[^/]+\/)?modules\//.test(readSmall(path.join(folder, '.git')));

/** A stray package.json or a dotfiles repository does not make the home folder a project. */
function ancestors(folder: string): string[] {
  const parent = path.dirname(folder);
  return folder === os.homedir() || parent === folder ? [] : [folder, ...ancestors(parent)];
}
