// From the name of a script that a browser ran to a file of the project.
import { statSync } from 'node:fs';
import path from 'node:path';
import { unescape } from 'node:querystring';
import { attempt } from '../system/attempt.ts';
import { isInside } from '../system/paths.ts';

/** What comes before a file's path: a server, or a bundler's own scheme with its layer. */
const PREFIX = /^.*:\/\/[^/]*(?:\/\([\w-]+\)\/\.|\/@fs|\/_nuxt|\/\[project\])?/;
/** Packages, and what a bundler keeps in a hidden folder such as `.next`. */
const GENERATED = /node_modules|(?:^|[\\/])\./;

/** The path that a script's address or a framework's mark gives, from some folder. */
export const pathOf = (file: string): string =>
  path.posix.normalize(`/${unescape(file.replace(/\?.*/, '').replace(PREFIX, ''))}`);

/** The file under `root` that is meant. A server's root may be any folder above a `near` file. */
export function fileOf(name: string, root: string, near: string[]): string | undefined {
  const folders = new Set([root, path.parse(root).root]);
  for (const file of near) {
    for (let at = path.dirname(file); isInside(at, root) && !folders.has(at); at = path.dirname(at))
      folders.add(at);
  }
  return [...folders]
    .map((folder) => path.join(folder, pathOf(name)))
    .filter((file) => isInside(file, root) && !GENERATED.test(path.relative(root, file)))
    .find((file) => attempt(() => statSync(file).isFile()));
}

/** Whether a script's address, or a source map's name for a source, stands for a file. */
export const namesFile = (name: string, file: string): boolean =>
  path.basename(pathOf(name)) === path.basename(file) && pathOf(file).endsWith(pathOf(name));
