import { readdirSync } from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { attempt } from '../../system/attempt.ts';

/** The nearest folders are listed first, so a larger project loses only its deepest files. */
const MAX_FILES = 20_000;
/** Folders are listed synchronously, so after this many the app gets to answer its callers. */
const FOLDERS_AT_ONCE = 200;
const FOREIGN = /^(?:\..*|node_modules|bower_components|__\w+__|venv|site-packages|Pods)$/;
/** Deeper down, these may be the names of routes. */
const FOREIGN_AT_TOP =
  /^(?:dist|build|out|coverage|htmlcov|vendor|target|tmp|env|storybook-static|playwright-report|_site|ios|android|tests?|e2e|cypress)$/;
const TEST = /\.(?:test|spec|stories|d)\.\w+$/;

/** A project's own files, or those of the package at `top`, relative to the project and with `/`. */
export async function listFiles(root: string, top = '.'): Promise<string[]> {
  const files: string[] = [];
  const folders = [''];
  const prefix = top === '.' ? '' : `${top}/`;
  for (const [index, folder] of folders.entries()) {
    if (index % FOLDERS_AT_ONCE === 0) await setImmediate();
    if (files.length >= MAX_FILES) break;
    const entries =
      attempt(() => readdirSync(path.join(root, top, folder), { withFileTypes: true })) ?? [];
    // A worktree or a clone inside the project holds other code.
    if (folder && entries.some(({ name }) => name === '.git' || name === 'pyvenv.cfg')) continue;
    for (const entry of entries) {
      const { name } = entry;
      if (entry.isFile() && !TEST.test(name)) files.push(prefix + folder + name);
      const foreign = FOREIGN.test(name) || (folder === '' && FOREIGN_AT_TOP.test(name));
      if (entry.isDirectory() && !foreign) folders.push(`${folder}${name}/`);
    }
  }
  return files;
}

/** A file's name as `listFiles` gives it. */
export const nameIn = (root: string, file: string): string =>
  path.relative(root, path.resolve(root, file)).split(path.sep).join('/');
