// The elements and words that a component or a template writes, each with its lines.
import type { JSXElement } from '@babel/types';
import { Parser } from 'htmlparser2';
import { SCRIPT } from '../source/languages.ts';
import { nameOf, parseScript, walk } from '../source/script/syntax.ts';
import { type Literal, literalsIn, plainWords, UNREAD, withoutExpressions } from './literals.ts';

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

/** A component's tag has a capital, a dash or a dot, and may do anything with its classes. */
const isPlainTag = (tag: string): boolean => /^[a-z][a-z\d]*$/.test(tag) && tag !== 'template';

const namesIn = (value: string): string[] | undefined =>
  /[\0{}]/.test(value) ? undefined : (value.match(/\S+/g) ?? undefined);

export const writtenMarkup = (text: string, file: string): WrittenMarkup =>
  SCRIPT.test(file) ? inJsx(text, file) : inHtml(text);

function inJsx(text: string, file: string): WrittenMarkup {
  const found: WrittenMarkup = { elements: [], words: [] };
  const syntax = parseScript(text, file);
  if (!syntax) return found;
  walk(syntax.program, (node) => {
    const { start, end } = node.loc!;
    if (node.type === 'JSXText') {
      for (const [index, row] of node.value.split('\n').entries()) {
        const words = plainWords(row);
        if (/\p{L}{2}/u.test(words)) found.words.push({ line: start.line + index, words });
      }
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
        : child.type === 'JSXExpressionContainer' && child.expression.type !== 'JSXEmptyExpression',
  );

function inHtml(source: string): WrittenMarkup {
  const text = withoutExpressions(source);
  const breaks = Array.from(text.matchAll(/\n/g), ({ index }) => index);
  const elements: WrittenElement[] = [];
  const open: WrittenElement[] = [];
  let [passed, unread] = [0, 0];
  const lineAt = (index: number) => {
    while (index > (breaks[passed] ?? Infinity)) passed++;
    return passed + 1;
  };
  const parser = new Parser(
    {
      onopentag(tag, { class: value = '' }) {
        const from = lineAt(parser.startIndex);
        unread += Number(UNREAD.test(tag));
        const classes = unread === 0 && isPlainTag(tag) ? namesIn(value) : undefined;
        open.push({ from, to: from, classes });
      },
      ontext(run) {
        if (unread === 0 && run.trim()) for (const each of open) each.hasContent = true;
      },
      onclosetag(tag, isImplied) {
        unread -= Number(UNREAD.test(tag));
        const element = open.pop();
        // A template may open an element in one branch and close it in another.
        if (element && !isImplied) elements.push({ ...element, to: lineAt(parser.startIndex) });
      },
    },
    { recognizeSelfClosing: true, lowerCaseTags: false },
  );
  parser.end(text);
  return { elements, words: literalsIn(source).filter((each) => 'words' in each) };
}
