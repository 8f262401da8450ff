// Routers that make a page of each file in a folder.
import path from 'node:path';
import type { Codebase } from './codebase.ts';
import { joinSteps, toPattern } from './pattern.ts';
import type { DeclaredRoute } from './route.ts';
import { loaderActs, onlyActs } from './script/acting.ts';
import { Values } from './script/values.ts';

export interface FileRouter {
  /** Its first group is what the file's name says of the route. */
  page: RegExp;
  /** The same for the files that answer a request themselves, and are no pages. */
  endpoint?: RegExp;
  steps(name: string): string[] | undefined;
  /** The files that are drawn round the pages in their folder and below it. */
  layout?: RegExp;
  /** Whether any other file is drawn round a page, or loads its data. */
  wraps?(file: string, page: string): boolean;
}

export function fileRoutes(code: Codebase, router: FileRouter): DeclaredRoute[] {
  const values = new Values(code);
  const layouts = router.layout ? code.matching(router.layout) : [];
  const others = router.wraps
    ? code.matching(/^(?:(?:src|app)\/)?(?:[^/]+$|routes|pages|layouts)/)
    : [];
  return code.files.flatMap((file) => {
    const endpoint = router.endpoint?.exec(file)?.[1];
    const name = endpoint ?? router.page.exec(file)?.[1];
    const steps = name === undefined ? undefined : router.steps(name);
    if (!steps) return [];
    const pattern = toPattern(joinSteps(steps.filter((step) => !/^\(.*\)$/.test(step))));
    if (endpoint !== undefined)
      return { pattern, isPage: false, own: [], wrappers: [], declaredIn: [] };

    const near = others.filter((other) => other !== file && router.wraps!(other, file));
    const above = layouts.filter((layout) => file.startsWith(`${path.posix.dirname(layout)}/`));
    const acts =
      onlyActs(values, values.moduleOf(file)) ||
      [file, ...near].some((each) => {
        const module = values.moduleOf(each);
        return module !== undefined && loaderActs(values, module);
      });
    return { pattern, isPage: !acts, own: [file], wrappers: [...above, ...near], declaredIn: [] };
  });
}

export const withoutIndex = (name: string): string[] =>
  name.replace(/(?:^|\/)index$/, '').split('/');

/** A page that has the name of a folder, or of the first part of other names, holds those pages. */
export function isParent(file: string, page: string): boolean {
  const name = file.replace(/(?:[./]route)?(?:\.lazy)?\.\w+$/, '');
  return page.startsWith(`${name}/`) || page.startsWith(`${name}.`);
}

/** In `_auth.posts_.$id`, dots divide the steps, `_auth` is only a layout, and `posts_` is `posts`. */
export function dottedSteps(name: string): string[] | undefined {
  const steps = name.replaceAll('[.]', '\0').split(/[./]/);
  if (steps.at(-1)!.startsWith('_')) return undefined;
  return steps
    .filter((step) => step !== 'index' && !step.startsWith('_'))
    .map((step) => step.replace(/_$/, '').replaceAll('\0', '.'));
}
