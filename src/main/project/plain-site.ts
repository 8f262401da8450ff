// Whether a folder's pages are complete as they lie on disk, so that any server would show them.
import os from 'node:os';
import path from 'node:path';
import { frameworksOf } from '../frameworks/index.ts';
import { TEMPLATE } from '../source/languages.ts';
import { namesIn, readSmall } from '../system/files.ts';
import { isInside } from '../system/paths.ts';
import { kindOf } from './kind.ts';
import type { Project } from './project.ts';

const PAGE = /\.html?$/i;
const MAX_FILES_READ = 50;
const TEMPLATE_FOLDER = /^_?(?:templates|views|layouts|includes|partials)$/;
const PROGRAM = /\.(?:py|rb|go|[cm]?[jt]s)$/;
const STARTS_A_SERVER =
  /\b(?:createServer|express|Flask|FastAPI|Bottle|\w*(?:HTTP|TCP)Server|(?:Bun|Deno)\.serve|ListenAndServe)\(|["']sinatra["']/;
/** Front matter, a template's tags, and source that no browser runs. */
const NEEDS_A_TOOL =
  /^---\r?\n|\{%|<%|<\?(?:php|=)|<!--#include|@@include|%[A-Z]+_[A-Z_]+%|\sth:\w+=|<(?:script(?![^>]*text\/babel)|link)\b[^>]*\.(?:tsx?|jsx|vue|svelte|s[ac]ss)["']/;
/** With one of these, `{{ name }}` is filled in by the page itself. */
const FILLS_IN_BROWSER = /<script[^]*\b(?:vue|angular|handlebars|mustache)\b/i;
/** There, such marks are only text or code. */
const LITERAL = /(?<=<(script|style|pre|code|textarea)\b[^>]{0,500}>)[^]*?(?=<\/\1)/gi;

/**
 * The usual page of a project that is nothing but pages, as a path. `edited` are files that are
 * being written, and need not exist yet.
 */
export function plainHomeOf({ root, top }: Project, edited: string[]): string | undefined {
  // A page that was saved among someone's other files makes no site of them.
  if (isInside(os.homedir(), root) || isInside(os.tmpdir(), root)) return undefined;
  const names = namesIn(root).filter((name) => !name.startsWith('.'));
  const pages = names.filter((name) => PAGE.test(name)).sort();
  const coming = edited.find((file) => PAGE.test(file) && path.dirname(file) === root);
  const home = pages.includes('index.html')
    ? 'index.html'
    : coming && (pages[0] ?? path.basename(coming));
  if (!home || TEMPLATE_FOLDER.test(path.basename(root))) return undefined;

  for (let folder = root; isInside(folder, top); folder = path.dirname(folder)) {
    if (hasTools(folder)) return undefined;
    if (folder === top) break;
  }
  const texts = pages.slice(0, MAX_FILES_READ).map((name) => readSmall(path.join(root, name)));
  if (texts.some(isSource)) return undefined;
  return home === 'index.html' ? '/' : `/${encodeURIComponent(home)}`;
}

/** Whether a folder has a manifest, a generator's settings, templates or a server's program. */
function hasTools(folder: string): boolean {
  const names = namesIn(folder);
  const programs = names.filter((name) => PROGRAM.test(name)).slice(0, MAX_FILES_READ);
  return (
    (kindOf(folder) ?? 'pages') !== 'pages' ||
    frameworksOf([], names).some(({ detect }) => detect) ||
    names.some((name) => TEMPLATE.test(name) && !PAGE.test(name)) ||
    programs.some((name) => STARTS_A_SERVER.test(readSmall(path.join(folder, name))))
  );
}

function isSource(html: string): boolean {
  const markup = html.replace(LITERAL, '');
  return NEEDS_A_TOOL.test(markup) || (markup.includes('{{') && !FILLS_IN_BROWSER.test(html));
}
