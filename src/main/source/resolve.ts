// Finds the file that a written name means. Aliases, template folders and static mounts all put a
// prefix of their own before the end of a path, so the end is looked up and no tool's setup is read.
import path from 'node:path';
import { SCRIPTED_MARKUP, SCRIPT, STYLE, TEMPLATE } from './languages.ts';

export interface ProjectFiles {
  files: string[];
  /** The packages that the project installs. */
  packages: string[];
  /** The folders of the packages whose source is among `files`, by name. */
  workspaces: Map<string, string>;
}

/** A path without what an import may leave out: extensions, `/index`, a partial's underscore. */
const shortestImportOf = (file: string): string =>
  file
    .replace(/(?:\.blade|\.html)?\.\w+$/, '')
    .replace(/(^|\/)_(?=[^/]*$)/, '$1')
    .replace(/\/index$/, '');

export const sharedDepth = (a: string, b: string): number => {
  const [first, second] = [a.split('/'), b.split('/')];
  const differs = first.findIndex((step, index) => step !== second[index]);
  return differs < 0 ? first.length : differs;
};

/** Gives the file that a name means where it is written in the file `from`. */
export function resolverFor({ files, packages, workspaces }: ProjectFiles) {
  const stems = new Map(files.map((file) => [file, shortestImportOf(file)]));
  const byStem = Map.groupBy(files, (file) => stems.get(file)!);
  const byLastStep = Map.groupBy(files, (file) => path.posix.basename(stems.get(file)!));

  const find = (wanted: string, from: string, exact: boolean): string | undefined => {
    if (exact && stems.has(wanted)) return wanted;
    const extension = path.posix.extname(wanted);
    const matching = (stem: string) =>
      exact
        ? (byStem.get(stem) ?? [])
        : (byLastStep.get(path.posix.basename(stem)) ?? []).filter((file) =>
            `/${stems.get(file)}`.endsWith(`/${stem}`),
          );
    const bare = matching(shortestImportOf(`${wanted}.x`));
    // TypeScript is imported as `.js`, and a style sheet is linked as what it is built into.
    const isSameLanguage = (file: string) =>
      [/\.m?[jt]sx?$/, /\.(?:s?css|sass|less)$/].some(
        (kind) => kind.test(file) && kind.test(wanted),
      );
    const found = [
      ...bare,
      ...(extension ? matching(shortestImportOf(wanted)) : []).filter(
        (file) => file.endsWith(extension) || isSameLanguage(file),
      ),
    ];
    const likeness = (file: string) =>
      Number(file.endsWith(wanted)) * 100 +
      Number(familyOf(file) === familyOf(from)) * 50 +
      sharedDepth(file, from) -
      file.split('/').length / 100;
    if (found.length < 2) return found[0];
    const scores = found.map(likeness);
    return found[scores.indexOf(Math.max(...scores))];
  };

  const resolve = (written: string, from: string): string | undefined => {
    const name = written.replace(/\?.*/, '');
    if (/^\w+:|^\/\//.test(name)) return undefined;
    const near = name.startsWith('/')
      ? undefined
      : find(path.posix.join(path.posix.dirname(from), name).replace(/\/$/, ''), from, true);
    if (name.startsWith('.')) return near;
    const [, owner = '', rest = ''] = /^((?:@[^/]+\/)?[^/]*)\/?(.*)/.exec(name) ?? [];
    const workspace = workspaces.get(owner);
    if (workspace !== undefined) {
      const within = ['src', '', 'src/components'].map((top) =>
        path.posix.join(workspace, top, rest),
      );
      return within.map((each) => find(each, from, true)).find(Boolean);
    }
    if (packages.includes(owner)) return undefined;
    const unaliased = name.replace(/^[@~#$]*\/?/, '');
    return (
      near ??
      find(unaliased, from, false) ??
      // `/static/app.css` may be mounted from any folder, and Blade writes `layouts.app`.
      (unaliased.includes('/')
        ? find(unaliased.replace(/^[^/]*\//, ''), from, false)
        : undefined) ??
      (from.endsWith('.php') ? find(unaliased.replaceAll('.', '/'), from, false) : undefined)
    );
  };

  const resolved = new Map<string, string | undefined>();
  return (written: string, from: string): string | undefined => {
    // The files of one folder and language mean the same by a name.
    const key = `${from.slice(0, from.lastIndexOf('/') + 1)}${from.slice(from.lastIndexOf('.'))}\0${written}`;
    if (!resolved.has(key)) resolved.set(key, resolve(written, from));
    return resolved.get(key);
  };
}

/** With no extension given, a script means a script by `./Button`, and a template a template. */
function familyOf(file: string): string {
  if (SCRIPT.test(file) || SCRIPTED_MARKUP.test(file)) return 'script';
  if (STYLE.test(file)) return 'style';
  return TEMPLATE.test(file) ? 'template' : 'other';
}
