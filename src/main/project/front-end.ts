// The front end in which an edit to a back end shows.
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { SCRIPT, TEMPLATE } from '../source/languages.ts';
import { isInside } from '../system/paths.ts';
import { filesIn, manifestsIn, textsOf } from './folder-texts.ts';
import { findProject, type Project } from './project.ts';

const TOOL = /(?:playwright|cypress|vitest|jest)|\.(?:test|spec)\./;
const LOCAL_PORT = /(?<=\b(?:localhost|127\.0\.0\.1):)\d{2,5}\b/g;
const MAIL = /mail/i;

/** Each hook asks, and the answer takes reading files. */
const found = new LRUCache<string, { root?: string }>({ max: 50, ttl: 30_000 });

/** The web project beside a server that calls it, if the server has no templates of its own. */
export function frontEndOf(backEnd: Project, cwd: string): Project | undefined {
  const top = backEnd.repository ?? (isInside(backEnd.top, cwd) ? cwd : backEnd.top);
  if (backEnd.kind !== 'server' || backEnd.root === top) return undefined;
  const key = `${backEnd.root}\0${top}`;
  if (!found.has(key)) found.set(key, { root: search(backEnd, top) });
  const root = found.get(key)?.root;
  return root === undefined ? undefined : findProject(root);
}

function search({ root, repository }: Project, top: string): string | undefined {
  const callers = manifestsIn(top)
    .map((manifest) => findProject(path.dirname(manifest)))
    .filter((each) => each.kind === 'web' && each.repository === repository)
    .map((each) => ({ root: each.root, ports: portsCalledBy(each.root, root) }))
    .filter(({ ports }) => ports.length > 0);
  if (callers.length === 0) return undefined;
  const own = filesIn(root, ['.env*', '*', '*/*', '*/*/*', '*/*/*/*']);
  if (own.some((file) => TEMPLATE.test(file) && !MAIL.test(path.relative(root, file))))
    return undefined;
  const numbers = new Set(textsOf(own).flatMap((text) => text.match(/\b\d{4,5}\b/g) ?? []));
  const naming = callers.find(({ ports }) => ports.some((port) => numbers.has(port)));
  // A server on its default port names none. Without a repository, a neighbour may be anyone's.
  return (naming ?? (repository ? callers[0] : undefined))?.root;
}

/** The local ports that a front end's settings and scripts name, as a proxy or a base URL does. */
function portsCalledBy(root: string, backEnd: string): string[] {
  const files = filesIn(root, ['.env*', '*', '{src,app,lib}/{*,*/*,*/*/*}']).filter(
    (file) =>
      !isInside(file, backEnd) &&
      !TOOL.test(path.basename(file)) &&
      (SCRIPT.test(file) || /^(?:\.env|package\.json|proxy)/.test(path.basename(file))),
  );
  return textsOf(files).flatMap((text) => text.match(LOCAL_PORT) ?? []);
}
