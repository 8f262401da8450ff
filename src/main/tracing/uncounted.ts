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
import type { Screens } from './screens.ts';
import { plainWords } from './written-markup.ts';

/** Fewer letters may turn up on a page by chance. */
const FEWEST_LETTERS = 4;
/** What a string leaves to be filled in. */
const PLACEHOLDER = /[$#]?\{[^}]*\}|%(?:\(\w+\))?\w/;
const QUOTED_PATH = /["'`]\/.*?["'`]/g;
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
  const branches = new Set(placed.map(({ inBranch }) => inBranch));
  const statements = placed.filter(({ at }) => !branches.has(at));
  const blocks = new Set(statements.flatMap((each) => each.inBranch ?? each.inFunction ?? []));
  if (signs.isOnlyCause && blocks.size <= 1) return [];

  const isGained = gainTest(signs.screens);
  const told = placed.filter(({ at }) => wordsQuotedIn(rows[at]!).some(isGained));
  const taken = new Set(told.map(({ inBranch }) => inBranch));
  const functions = [...new Set(placed.flatMap(({ inFunction }) => inFunction ?? []))];
  const hasSign = (head: number) =>
    told.some(({ inFunction }) => inFunction === head) ||
    drawsShownFile(edit.file, rows, head, signs) ||
    handlesRequest(rows, head, signs);
  const called = withCallees(rows, functions.filter(hasSign), functions);

  const isUncalled = ({ inFunction }: Placed) =>
    inFunction !== undefined && !called.has(inFunction);
  const isUntaken = ({ inBranch }: Placed) => inBranch !== undefined && !taken.has(inBranch);
  const all = placed.filter((each) => isUncalled(each) || isUntaken(each));
  // Most code has a branch for errors, which alone is not worth a word.
  return (all.length > statements.length / 2 ? all : all.filter(isUncalled)).map(
    ({ at }) => at + 1,
  );
}

/** Some functions, and those among `others` that they call outside of any branch. */
function withCallees(rows: string[], callers: number[], others: number[]): Set<number> {
  const called = new Set(callers);
  // A set's loop also comes to what is added to it on the way.
  for (const caller of called) {
    const straight = bodyOf(rows, caller).filter((at) => {
      const { inFunction, inBranch } = headsOf(rows, at);
      return inFunction === caller && inBranch === undefined;
    });
    const names = new Set(straight.flatMap((at) => rows[at]!.match(/[\w$]+(?=\()/g) ?? []));
    for (const head of others) if (names.has(nameAt(rows, head))) called.add(head);
  }
  return called;
}

const wordsQuotedIn = (row: string): string[] =>
  stringsIn(row)
    .flatMap((each) => each.split(PLACEHOLDER).map(plainWords))
    .filter(({ length }) => length >= FEWEST_LETTERS);

/** Tells whether a view has some words more often than its before. */
function gainTest(screens: Screens[]): (words: string) => boolean {
  const textOf = (tree?: Tree) => tree?.nodes.map(({ text = '' }) => plainWords(text)).join() ?? '';
  const texts = screens.map(({ before, after }) => ({ was: textOf(before), now: textOf(after) }));
  return (words) => texts.some(({ was, now }) => now.split(words).length > was.split(words).length);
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
  const unrouted = header.replace(QUOTED_PATH, '');
  const writes = unrouted.match(WRITE_METHOD)?.map((each) => each.toUpperCase()) ?? [];
  const methods = writes.length === 0 || /\bget\b/i.test(unrouted) ? ['GET', ...writes] : writes;
  const patterns = stringsIn(header).filter(isPath).map(toServerPattern);
  return requests.some(
    ({ url, method = 'GET' }) =>
      methods.includes(method) &&
      tailsOf(new URL(url).pathname).some((tail) => patterns.some((each) => fit(each, tail) > 0)),
  );
}

/** The name that a function's first line gives it, if any. */
const nameAt = (rows: string[], head: number): string =>
  /[\w$]+(?=\s*(?:=[^>]|\(|$))/.exec(rows[head]!.replace(/^\s*func \(.*?\)/, ''))?.[0] ?? '';

const isPath = (text: string): boolean => text.startsWith('/');

const stemOf = (name: string): string => path.basename(name).split('.')[0]!;
