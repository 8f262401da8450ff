// The elements and words that a component or a template writes, each with its lines.
import type { JSXElement, JSXExpressionContainer } from '@babel/types';
import { Parser } from 'htmlparser2';
import { SCRIPT } from '../source/languages.ts';
import { nameOf, parseScript, walk } from '../source/script/syntax.ts';

/** A run of words, or the names in one `class` or `id`. */
export type Literal = { line: number } & ({ words: string } | { names: string[] });

export interface WrittenElement {
  from: number;
  to: number;
  /** The classes of one of HTML's own elements, if they are spelt out. */
  classes?: string[];
  /** It holds text or a value, so it leaves something in a page that draws it. */
  hasContent?: boolean;
}

export interface WrittenMarkup {
  elements: WrittenElement[];
  words: Literal[];
}

/** What the languages of templates put between their own marks. */
const EXPRESSION =
  /\{\{[^]*?\}\}|\{%[^]*?%\}|\{#[^]*?#\}|\{!![^]*?!!\}|<%[^]*?%>|<\?[^]*?(?:\?>|$)/g;
/** Stands for each letter of an expression, so that what is left is HTML on the same lines. */
const GAP = '\0';
/** What these hold is not among a page's drawn elements. */
const UNREAD = /^(?:head|title|script|style|noscript|select|option|datalist|textarea|svg)$/;
const CODE = /[(){};=@]/;

export const plainWords = (text: string): string =>
  text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

const wordsAt = (line: number, text: string): Literal[] => {
  const words = plainWords(text);
  return /\p{L}{2}/u.test(words) ? [{ line, words }] : [];
};

/** A component's tag has a capital, a dash or a dot, and may do anything with its classes. */
const isPlainTag = (tag: string): boolean => /^[a-z][a-z\d]*$/.test(tag) && tag !== 'template';

const namesIn = (value: string): string[] | undefined =>
  /[\0{}@]/.test(value) ? undefined : (value.match(/\S+/g) ?? undefined);

export const writtenMarkup = (text: string, file: string): WrittenMarkup =>
  SCRIPT.test(file) ? inJsx(text, file) : inHtml(text);

/** The words, classes and ids in any text that has tags. */
export function literalsIn(source: string): Literal[] {
  const { words, names } = inHtml(source);
  return [...words, ...names].sort((a, b) => a.line - b.line);
}

/** The same for a whole file. Read as HTML, a script's comments and data would pass for words. */
export function literalsOfFile(text: string, file: string): Literal[] {
  if (!SCRIPT.test(file)) return literalsIn(text);
  const { words } = inJsx(text, file);
  return [...words, ...inHtml(text).names].sort((a, b) => a.line - b.line);
}

function inJsx(text: string, file: string): WrittenMarkup {
  const found: WrittenMarkup = { elements: [], words: [] };
  const syntax = parseScript(text, file);
  if (!syntax) return found;
  walk(syntax.program, (node) => {
    const { start, end } = node.loc!;
    if (node.type === 'JSXText') {
      for (const [index, row] of node.value.split('\n').entries())
        found.words.push(...wordsAt(start.line + index, row));
    }
    if (node.type === 'JSXFragment') found.elements.push({ from: start.line, to: end.line });
    if (node.type !== 'JSXElement') return true;
    const { name, attributes } = node.openingElement;
    const [value] = attributes.flatMap((each) =>
      each.type === 'JSXAttribute' && /^class(?:Name)?$/.test(nameOf(each.name)) ? each.value : [],
    );
    const isPlain = name.type === 'JSXIdentifier' && isPlainTag(name.name);
    const classes = isPlain && value?.type === 'StringLiteral' ? namesIn(value.value) : undefined;
    found.elements.push({ from: start.line, to: end.line, classes, hasContent: hasContent(node) });
    return !isUnread(node);
  });
  return found;
}

const isUnread = (node: JSXElement): boolean => UNREAD.test(nameOf(node.openingElement.name));

const hasContent = (node: JSXElement): boolean =>
  !isUnread(node) &&
  node.children.some((child) =>
    child.type === 'JSXElement'
      ? hasContent(child)
      : child.type === 'JSXText'
        ? child.value.trim() !== ''
        : child.type === 'JSXExpressionContainer' && givesContent(child, node),
  );

/** A loop in a component may give only its settings, as the cells of a chart are. */
function givesContent(container: JSXExpressionContainer, parent: JSXElement): boolean {
  const inner: JSXElement[] = [];
  walk(container, (node) => node.type !== 'JSXElement' || !inner.push(node));
  const isComponent = (each: JSXElement) => !isPlainTag(nameOf(each.openingElement.name));
  const isSetting = (each: JSXElement) => isComponent(each) && !hasContent(each);
  return inner.length > 0 && isComponent(parent)
    ? !inner.every(isSetting)
    : container.expression.type !== 'JSXEmptyExpression';
}

function inHtml(source: string): WrittenMarkup & { names: Literal[] } {
  const text = source.replace(EXPRESSION, (code) => code.replace(/[^\n]/g, GAP));
  const breaks = Array.from(text.matchAll(/\n/g), ({ index }) => index);
  const found = {
    elements: [] as WrittenElement[],
    words: [] as Literal[],
    names: [] as Literal[],
  };
  const open: WrittenElement[] = [];
  let [passed, unread, tag] = [0, 0, ''];
  const lineAt = (index: number) => {
    while (index > (breaks[passed] ?? Infinity)) passed++;
    return passed + 1;
  };
  const parser = new Parser(
    {
      onopentagname(name) {
        const from = lineAt(parser.startIndex);
        tag = name;
        unread += Number(UNREAD.test(tag));
        open.push({ from, to: from });
      },
      onattribute(name, value) {
        const names = unread === 0 && /^(?:class(?:name)?|id)$/.test(name) && namesIn(value);
        if (!names) return;
        found.names.push({ line: lineAt(parser.startIndex), names });
        if (name === 'class' && isPlainTag(tag)) open.at(-1)!.classes = names;
      },
      ontext(run) {
        if (unread > 0 || !run.trim()) return;
        for (const each of open) each.hasContent = true;
        for (const [index, row] of run.split('\n').entries()) {
          for (const piece of row.split(GAP).filter((each) => !CODE.test(each)))
            found.words.push(...wordsAt(lineAt(parser.startIndex) + index, piece));
        }
      },
      onclosetag(name, isImplied) {
        unread -= Number(UNREAD.test(name));
        const element = open.pop();
        // A template may open an element in one branch and close it in another.
        if (element && !isImplied)
          found.elements.push({ ...element, to: lineAt(parser.startIndex) });
      },
    },
    { recognizeSelfClosing: true, lowerCaseTags: false },
  );
  parser.end(text);
  return found;
}
