// No browser counts what runs of a server's code or of a production build. There, an edited function
// or branch has run only if the views hold a sign of it.
import path from 'node:path';
import type { Tree } from '../../shared/tree.ts';
import type { PageRequest } from '../capture/web/traffic/request.ts';
import type { FileLines } from '../project/changes/turn-texts.ts';
import { MARKUP } from '../source/languages.ts';
import { fit, tailsOf, toServerPattern } from '../source/pattern.ts';
import { stringsIn } from '../source/server/blocks.ts';
import { bodyOf, headsOf } from './code-blocks.ts';
import { wordsIn } from './edited-code.ts';
import { isIn } from './literals.ts';
import type { Screens } from './screens.ts';
import { plainWords } from './written-markup.ts';

/** Fewer letters may turn up on a page by chance. */
const FEWEST_LETTERS = 4;
/** What a string leaves to be filled in. */
const PLACEHOLDER = /[$#]?\{[^}]*\}|%(?:\(\w+\))?\w/;
const WRITE_METHOD = /\b(?:post|put|patch|delete)\b/gi;
/** Markup, comments and brackets, of which nothing runs. */
const NO_CODE = /^(?:[<#*]|\{?\/[/*]|[^\p{L}]*$|end$)/u;

export interface UncountedEdit extends FileLines {
  file: string;
  text: string;
}

/** What a check has seen. */
export interface Signs {
  screens: Screens[];
  requests: Array<Pick<PageRequest, 'url' | 'method'>>;
  /** The edited files that a view showed, with their added lines. */
  shown: Map<string, string>;
  /** A view has changed, and no other file was edited. */
  isOnlyCause: boolean;
}

/** An edited line, and the first lines of the function and the branch that it stands in. All from 0. */
interface Placed {
  at: number;
  inFunction?: number;
  inBranch?: number;
}

/** The edited lines that may never have run, from 1. */
export function linesInDoubt(edit: UncountedEdit, signs: Signs): number[] {
  const rows = edit.text.split('\n');
  const placed = edit.addedAt
    .map((line): Placed => ({ at: line - 1, ...headsOf(rows, line - 1) }))
    .filter(({ at }) => !NO_CODE.test(rows[at]?.trim() ?? ''));
  const isHead = ({ at }: Placed) => placed.some(({ inBranch }) => inBranch === at);
  const blocks = new Set(
    placed.flatMap((each) => (isHead(each) ? [] : (each.inBranch ?? each.inFunction ?? []))),
  );
  if (signs.isOnlyCause && blocks.size <= 1) return [];

  const told = placed.filter(({ at }) => hasWordsShown(rows[at]!, signs.screens));
  const functions = [...new Set(placed.flatMap(({ inFunction }) => inFunction ?? []))];
  const called = new Set(
    functions.filter(
      (head) =>
        told.some(({ inFunction }) => inFunction === head) ||
        drawsShownFile(edit.file, rows, head, signs) ||
        handlesRequest(rows, head, signs),
    ),
  );
  // A set's loop also comes to what is added to it on the way.
  for (const caller of called) {
    const calls = bodyOf(rows, caller).filter((at) => headsOf(rows, at).inBranch === undefined);
    const own = calls.filter((at) => headsOf(rows, at).inFunction === caller);
    for (const head of functions)
      if (own.some((at) => rows[at]!.includes(`${nameAt(rows, head)}(`))) called.add(head);
  }

  const uncalled = placed.filter(
    ({ inFunction }) => inFunction !== undefined && !called.has(inFunction),
  );
  const all = placed.filter(
    (each) =>
      uncalled.includes(each) ||
      (each.inBranch !== undefined && !told.some(({ inBranch }) => inBranch === each.inBranch)),
  );
  // Most code has a branch for errors, which alone is not worth a word.
  const isMost = all.length > placed.filter((each) => !isHead(each)).length / 2;
  return (isMost ? all : uncalled).map(({ at }) => at + 1);
}

/** Whether a view has gained words that a line has in quotes. */
function hasWordsShown(row: string, screens: Screens[]): boolean {
  const pieces = stringsIn(row).flatMap((each) => each.split(PLACEHOLDER).map(plainWords));
  const count = (words: string, tree?: Tree) =>
    tree?.nodes.filter((node) => isIn({ line: 0, words }, node)).length ?? 0;
  return pieces.some(
    (words) =>
      words.length >= FEWEST_LETTERS &&
      screens.some(({ before, after }) => count(words, after) > count(words, before)),
  );
}

/** Whether a function is a shown component, names a shown template, or is named in one's new lines. */
function drawsShownFile(file: string, rows: string[], head: number, { shown }: Signs): boolean {
  const body = bodyOf(rows, head).map((at) => rows[at]!);
  if (shown.has(file) && /^\S/.test(rows[head]!) && body.some((row) => /<\/|\/>/.test(row)))
    return true;
  const name = nameAt(rows, head);
  const named = [name, ...body.flatMap(stringsIn).filter((each) => !isPath(each))].map(stemOf);
  return [...shown].some(
    ([other, added]) =>
      MARKUP.test(other) && (named.includes(stemOf(other)) || wordsIn(added).has(name)),
  );
}

/** Whether a function's first line, or a decorator above it, names a path and a method that were asked for. */
function handlesRequest(rows: string[], head: number, { requests }: Signs): boolean {
  const first = rows.findLastIndex((row, at) => at < head && !/^\s*@/.test(row)) + 1;
  const header = rows.slice(first, head + 1).join('\n');
  const writes = header.match(WRITE_METHOD)?.map((each) => each.toUpperCase()) ?? [];
  const methods = writes.length === 0 || /\bget\b/i.test(header) ? ['GET', ...writes] : writes;
  const patterns = stringsIn(header).filter(isPath).map(toServerPattern);
  return requests.some(
    ({ url, method = 'GET' }) =>
      methods.includes(method) &&
      tailsOf(new URL(url).pathname).some((tail) => patterns.some((each) => fit(each, tail) > 0)),
  );
}

/** The name that a function's first line gives it. */
const nameAt = (rows: string[], head: number): string =>
  /[\w$]+(?=\s*(?:=[^>]|\(|$))/.exec(rows[head]!.replace(/^\s*func \(.*?\)/, ''))?.[0] ?? '\n';

const isPath = (text: string): boolean => text.startsWith('/');

const stemOf = (name: string): string => path.basename(name).split('.')[0]!;
