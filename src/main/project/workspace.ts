// The app in which a package of a monorepo shows.
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { SCRIPT, SCRIPTED_MARKUP } from '../source/languages.ts';
import { isInside } from '../system/paths.ts';
import { filesIn, manifestsIn, textsOf } from './folder-texts.ts';
import { readPackage } from './npm-package.ts';
import { findProject, type Project } from './project.ts';
import { servedAt } from './servers/index.ts';

/** Each hook asks, and the answer takes reading files. */
const imported = new LRUCache<string, boolean>({ max: 200, ttl: 30_000 });

/** A package has no screen of its own: it shows in an app that uses it, best in one that runs. */
export function appShowing(project: Project, cwd: string): Project {
  const { root, top } = project;
  const { name } = readPackage(root);
  if (root === top || name === undefined) return project;
  const packages = manifestsIn(top).map((manifest) => path.dirname(manifest));
  const appsIn = (folders: string[]) =>
    folders
      .map((folder) => findProject(folder))
      .filter(({ kind, config }) => kind !== 'unknown' || config.target);
  const declaring = appsIn(packages.filter((folder) => readPackage(folder).uses.includes(name)));
  const named =
    declaring.find((app) => isInside(cwd, app.root)) ?? declaring.find((app) => app.config.target);
  if (named) return named;

  // An app may use it through another package, or through an alias that no manifest lists.
  const names = new Set([name]);
  const manifests = packages.map(readPackage);
  for (const used of names)
    for (const each of manifests) if (each.name && each.uses.includes(used)) names.add(each.name);
  const usesIt = (folder: string) =>
    names.has(readPackage(folder).name ?? '') || importsAny(folder, [...names]);
  const running = packages
    .filter((folder) => folder !== root && servedAt(folder) > 0 && usesIt(folder))
    .sort((a, b) => servedAt(b) - servedAt(a));
  const isOwnShown = servedAt(root) > 0 && !declaring.some((app) => running.includes(app.root));
  return (isOwnShown ? undefined : appsIn(running)[0]) ?? declaring[0] ?? project;
}

function importsAny(folder: string, names: string[]): boolean {
  const key = [folder, ...names].join('\0');
  const read = () => {
    const files = filesIn(folder, ['*', '*/*', '{src,app}/*/*']).filter(
      (file) => SCRIPT.test(file) || SCRIPTED_MARKUP.test(file),
    );
    const starts = names.flatMap((name) => [...`'"`].map((mark) => `from ${mark}${name}`));
    return textsOf(files).some((text) => starts.some((start) => text.includes(start)));
  };
  if (!imported.has(key)) imported.set(key, read());
  return imported.get(key)!;
}
