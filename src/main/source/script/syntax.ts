// JavaScript and TypeScript, as Babel reads them.
import { parse, type ParserPlugin } from '@babel/parser';
import type { Function as FunctionNode, Node, Program } from '@babel/types';
import { attempt } from '../../system/attempt.ts';
import { SCRIPTED_MARKUP } from '../languages.ts';

/** A component's `<script>`, or Astro's front matter. */
export const SCRIPT_BLOCK = /<script\b(?:"[^"]*"|[^>"])*>([^]*?)<\/script>|^---\r?\n([^]*?)\n---/g;

export interface Syntax {
  program: Program;
  /** The text to which the nodes' places refer. */
  code: string;
}

/** The script of a file. Undefined if it is too broken to read, as it may be in mid-edit. */
export function parseScript(text: string, file: string): Syntax | undefined {
  const isComponent = SCRIPTED_MARKUP.test(file);
  const code = isComponent
    ? Array.from(text.matchAll(SCRIPT_BLOCK), (match) => match[1] ?? match[2]).join('\n;')
    : text;
  const language: ParserPlugin[] = /\.[cm]?ts$/.test(file)
    ? ['typescript']
    : ['jsx', isComponent || file.endsWith('.tsx') ? 'typescript' : 'flow'];
  return attempt(() => ({
    code,
    program: parse(code, {
      sourceType: 'module',
      plugins: [...language, 'decorators-legacy'],
      errorRecovery: true,
      attachComment: false,
      createImportExpressions: true,
    }).program,
  }));
}

/** Visits a node and all within it, but does not enter one for which `visit` gives false. */
export function walk(node: Node, visit: (node: Node) => boolean | void): void {
  if (visit(node) === false) return;
  for (const value of Object.values(node) as unknown[]) {
    if (isNode(value)) walk(value, visit);
    else if (Array.isArray(value)) for (const each of value) if (isNode(each)) walk(each, visit);
  }
}

const isNode = (value: unknown): value is Node =>
  typeof value === 'object' && value !== null && 'type' in value;

export const isFunction = (node: Node): node is FunctionNode =>
  /^(?:Function(?:Declaration|Expression)|ArrowFunctionExpression|\w+Method)$/.test(node.type);

/** The name in an identifier or a key. Of `a.b`, it is `b`. */
export function nameOf(node: Node | null | undefined): string {
  if (node?.type === 'Identifier' || node?.type === 'JSXIdentifier') return node.name;
  if (node?.type === 'StringLiteral') return node.value;
  return node && 'property' in node ? nameOf(node.property) : '';
}

/** The module that `import('x')` or `require('x')` names. */
export function loadedBy(node: Node): string | undefined {
  const isRequire = node.type === 'CallExpression' && nameOf(node.callee) === 'require';
  const name = isRequire ? node.arguments[0] : node.type === 'ImportExpression' && node.source;
  return name && name.type === 'StringLiteral' ? name.value : undefined;
}

/** Whether a script has JSX in it. For one that is too broken to read, a closing tag is enough. */
export function holdsJsx(text: string): boolean {
  if (!/<\/|\/>/.test(text)) return false;
  const syntax = parseScript(text, '.jsx');
  return syntax === undefined || hasJsx(syntax.program);
}

export function hasJsx(node: Node): boolean {
  let has = false;
  walk(node, ({ type }) => !(has ||= type.startsWith('JSX')));
  return has;
}
