// The edited lines of a file that no view shows, such as a closed dialog's, or a handler's that never ran.
import type { Tree } from '../../shared/tree.ts';
import { COMPONENT, MARKUP, SCRIPT, SHEET } from '../source/languages.ts';
import { namesFile } from './code-places.ts';
import type { UnrunLines } from './coverage.ts';
import { isIn } from './literals.ts';
import type { SourceMaps } from './source-maps.ts';
import { type EditedRule, editedRules, namesOf, sightRules } from './style-rules.ts';
import {
  type Literal,
  plainWords,
  type WrittenElement,
  type WrittenMarkup,
  writtenMarkup,
} from './written-markup.ts';

export interface HiddenLines {
  lines: number[];
  /** They are most of what was edited in the file. */
  isMost: boolean;
  /** Some of them draw nothing, and are code that never ran. */
  isUnrun?: true;
}

interface Edited {
  file: string;
  text: string;
  addedAt: number[];
  /** The lines that earlier checks have yet to show, if they showed some. */
  owed?: number[];
  unrun?: UnrunLines;
}

/** `trees` are of pages after the edit, since those before it have other line numbers. */
export async function findHiddenLines(
  edited: Edited,
  trees: Tree[],
  maps: SourceMaps,
): Promise<HiddenLines> {
  const { file, text, addedAt, owed, unrun } = edited;
  const isOwed = (line: number) => owed?.includes(line) ?? true;
  if (SHEET.test(file)) {
    const rules = editedRules(text, addedAt);
    const idle = rules.filter(
      (rule) => isOwed(rule.line) && sightRules(file, [rule], trees) === 'unseen',
    );
    const sizeOf = (some: EditedRule[]) => some.reduce((sum, { size }) => sum + size, 0);
    return { lines: idle.map(({ line }) => line), isMost: sizeOf(idle) > sizeOf(rules) / 2 };
  }
  const isMarkup = [MARKUP, COMPONENT, SCRIPT].some((language) => language.test(file));
  const undrawn = isMarkup ? await hiddenMarkup(edited, trees, maps) : [];
  const { uncalled = [], notTaken = [] } = unrun ?? {};
  const among = (...lists: number[][]) =>
    addedAt.filter((line) => isOwed(line) && lists.some((list) => list.includes(line)));
  const all = among(undrawn, uncalled, notTaken);
  const isMost = all.length > addedAt.length / 2;
  // Most code has a branch for errors, which alone is not worth a word.
  const lines = isMost ? all : among(undrawn, uncalled);
  return { lines, isMost, ...(lines.some((line) => !undrawn.includes(line)) && { isUnrun: true }) };
}

/** A line's own words tell whether it is shown. For one with none, the elements round it do. */
async function hiddenMarkup({ file, text, addedAt }: Edited, trees: Tree[], maps: SourceMaps) {
  const markup = writtenMarkup(text, file);
  const hasWordsShown = wordsTest(markup.words, trees);
  const wordless = addedAt.filter((line) => hasWordsShown(line) === undefined);
  const around = markup.elements.filter(
    (each) => each.hasContent && wordless.some((line) => holds(each, line)),
  );
  const isTraceable = around.length > 0 && SCRIPT.test(file);
  const drawnAt = isTraceable ? await linesDrawn(file, markup.elements, trees, maps) : undefined;
  const isDrawn = drawnAt ? placeTest(markup, drawnAt, hasWordsShown) : classTest(trees);
  const absent = around.filter((each) => !isDrawn(each));
  const isShown = (line: number) =>
    hasWordsShown(line) ?? !absent.some((each) => holds(each, line));
  return addedAt.filter((line) => !isShown(line));
}

type LineTest = (line: number) => boolean | undefined;
type ElementTest = (element: WrittenElement) => boolean;

/** Tells whether a page has any of a line's words, and nothing of a line that has none. */
function wordsTest(words: Literal[], trees: Tree[]): LineTest {
  const byLine = Map.groupBy(words, ({ line }) => line);
  const titles = plainWords(trees.map(({ title }) => title).join());
  const isShown = (each: Literal) =>
    ('words' in each && titles.includes(each.words)) ||
    trees.some(({ nodes }) => nodes.some((node) => isIn(each, node)));
  return (line) => byLine.get(line)?.some(isShown);
}

/** Tells by React's places whether an element is drawn. One that gives only text has no place. */
function placeTest(
  { elements, words }: WrittenMarkup,
  drawnAt: number[],
  hasWordsShown: LineTest,
): ElementTest {
  const isBareText = (element: WrittenElement) =>
    !elements.some((other) => other !== element && holds(element, other.from));
  return (element) =>
    drawnAt.some((line) => holds(element, line)) ||
    (isBareText(element) && words.some(({ line }) => holds(element, line) && hasWordsShown(line)));
}

/** Tells the same by its classes. A script may take one of them away, as it does to open something. */
function classTest(trees: Tree[]): ElementTest {
  const lists = trees.flatMap(({ nodes }) => nodes.map((node) => namesOf(node).join(' ')));
  const drawn = [...new Set(lists)].map((list) => new Set(list.split(' ')));
  return ({ classes }) =>
    !classes ||
    drawn.some(
      (own) => classes.filter((name) => own.has(name)).length >= Math.max(1, classes.length - 1),
    );
}

const holds = ({ from, to }: WrittenElement, line: number): boolean => from <= line && line <= to;

/** The lines at which React says that the file's drawn elements begin, if it can be believed. */
async function linesDrawn(
  file: string,
  elements: WrittenElement[],
  trees: Tree[],
  maps: SourceMaps,
): Promise<number[] | undefined> {
  if (trees.some(({ origins }) => origins?.isPartial)) return undefined;
  const places = trees
    .flatMap(({ origins }) => origins?.places ?? [])
    .filter((place) => namesFile(place.file, file));
  const lines = await Promise.all(places.map(async (raw) => (await maps.trace(raw))?.line ?? 0));
  // Some compilers count the lines that they have added themselves.
  const isTrue = lines.every((line) => elements.some(({ from }) => from === line));
  return lines.length > 0 && isTrue ? lines : undefined;
}
