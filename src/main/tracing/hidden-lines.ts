// The edited lines of a file that no view shows, such as those of a closed dialog or an empty state.
import path from 'node:path';
import type { CodePlace } from '../../shared/origins.ts';
import type { Tree } from '../../shared/tree.ts';
import { COMPONENT, MARKUP, SCRIPT, SHEET } from '../source/languages.ts';
import { pathOf } from './code-places.ts';
import { isIn, plainWords } from './literals.ts';
import { type EditedRule, editedRules, namesOf, sightRules } from './style-rules.ts';
import { type WrittenElement, writtenMarkup } from './written-markup.ts';

export interface HiddenLines {
  lines: number[];
  /** They are most of what was edited in the file. */
  isMost: boolean;
}

interface Edited {
  file: string;
  text: string;
  addedAt: number[];
  /** The lines that earlier checks have yet to show, if they showed some. */
  owed?: number[];
}

type ThroughMap = (place: CodePlace) => Promise<CodePlace | undefined>;

/** `trees` are of pages after the edit, since those before it have other line numbers. */
export async function findHiddenLines(
  edited: Edited,
  trees: Tree[],
  throughMap: ThroughMap,
): Promise<HiddenLines> {
  const { file, text, addedAt, owed } = edited;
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
  const lines = isMarkup ? (await hiddenMarkup(edited, trees, throughMap)).filter(isOwed) : [];
  return { lines, isMost: lines.length > addedAt.length / 2 };
}

/** A line's own words tell whether it is shown. For one with none, the elements round it do. */
async function hiddenMarkup(edited: Edited, trees: Tree[], throughMap: ThroughMap) {
  const { file, text, addedAt } = edited;
  const { elements, words } = writtenMarkup(text, file);
  const nodes = trees.flatMap((tree) => tree.nodes);
  const titles = plainWords(trees.map(({ title }) => title).join());
  const isWritten = (line: number): boolean | undefined => {
    const own = words.filter((each) => each.line === line);
    if (own.length === 0) return undefined;
    return own.some(
      (each) =>
        ('words' in each && titles.includes(each.words)) || nodes.some((node) => isIn(each, node)),
    );
  };
  const sighted = new Map(addedAt.map((line) => [line, isWritten(line)]));
  const doubtful = addedAt.filter((line) => sighted.get(line) === undefined);
  const around = elements.filter(
    (each) => each.hasContent && doubtful.some((line) => holds(each, line)),
  );
  if (around.length === 0) return addedAt.filter((line) => sighted.get(line) === false);

  const drawnAt = SCRIPT.test(file) && (await linesDrawn(file, elements, trees, throughMap));
  const classLists = [...new Set(nodes.map((node) => namesOf(node).join(' ')))].map(
    (list) => new Set(list.split(' ')),
  );
  // Where React does not tell, an element is known by its classes. A script may take one of them
  // away, as it does to open something.
  const isDrawn = (element: WrittenElement, { classes } = element) =>
    drawnAt
      ? drawnAt.some((line) => holds(element, line)) ||
        words.some(({ line }) => holds(element, line) && isBareText(element) && isWritten(line))
      : !classes ||
        classLists.some(
          (own) =>
            classes.filter((name) => own.has(name)).length >= Math.max(1, classes.length - 1),
        );
  // A component that gives only text has no element of its own in the page.
  const isBareText = (element: WrittenElement) =>
    !elements.some((other) => other !== element && holds(element, other.from));
  const absent = around.filter((each) => !isDrawn(each));
  return addedAt.filter(
    (line) => !(sighted.get(line) ?? !absent.some((each) => holds(each, line))),
  );
}

const holds = ({ from, to }: WrittenElement, line: number): boolean => from <= line && line <= to;

/** The lines at which React says that the file's drawn elements begin, if it can be believed. */
async function linesDrawn(
  file: string,
  elements: WrittenElement[],
  trees: Tree[],
  throughMap: ThroughMap,
): Promise<number[] | undefined> {
  if (trees.some(({ origins }) => origins?.isPartial)) return undefined;
  const isOwn = (place: CodePlace) =>
    path.basename(pathOf(place.file)) === path.basename(file) &&
    pathOf(file).endsWith(pathOf(place.file));
  const places = trees.flatMap(({ origins }) => origins?.places ?? []).filter(isOwn);
  const lines = await Promise.all(
    places.map(async (raw) => (raw.column === undefined ? raw : await throughMap(raw))?.line ?? 0),
  );
  // Some compilers count the lines that they have added themselves.
  const isTrue = lines.every((line) => elements.some(({ from }) => from === line));
  return lines.length > 0 && isTrue ? lines : undefined;
}
