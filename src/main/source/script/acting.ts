// Whether a script's handler or component acts when its route is opened.
import type { Node } from '@babel/types';
import { changesSomething, writes } from '../effects.ts';
import { SCRIPTED_MARKUP } from '../languages.ts';
import type { Block } from '../server/blocks.ts';
import { statementsOnGet } from '../server/handler.ts';
import { isFunction, loadedBy, nameOf, walk } from './syntax.ts';
import { textOf, type Value, type Values } from './values.ts';

/** The hooks and methods that run when a component is first drawn. */
const AT_START =
  /^(?:use(?:Layout)?Effect|on(?:Before)?Mount(?:ed)?|then|finally|(?:before)?(?:[cC]reated?|[mM]ount(?:ed)?)|setup|beforeRouteEnter|ngOnInit|constructor|componentDidMount)$/;
/** The exports that a router runs for a page before it draws it. */
const LOADERS = ['loader', 'clientLoader', 'load', 'getServerSideProps'];
const LEAVES =
  /\b(?:redirect|navigate\w*|goto|(?:router|history)\.(?:push|replace))\(|\blocation\b/i;
const SIGNS_OUT = /(?:log|sign)_?o(?:ut|ff)\w*(?:\.mutate\w*)?\(/i;
/** Hooks and assignments, which set up the component's own state. */
const OF_THE_COMPONENT =
  /^(?:[\w$.[\]]+\s*=|(?:(?:const|let) [^=]*= )?(?:\w+\.)?(?:use|set|on|define)[A-Z])/;
const REDIRECT_TAG = /^(?:Navigate|Redirect)$/;
/** With no more elements than this, a component only says that it is at work. */
const MAX_NOTICE_ELEMENTS = 3;

/** The statements of a function that a GET can reach, those of its callbacks included. */
export const statementsOf = (value: Value): string[] => statementsOnGet(blocksIn(value));

function blocksIn({ node: outer, module }: Value, enters?: (node: Node) => boolean): Block[] {
  const blocks: Block[] = [];
  const text = (node: Node) => textOf({ node, module });
  const inside = (node: Node) => blocksIn({ node, module }, enters);
  walk(outer, (node) => {
    if (enters?.(node) === false) return false;
    if (node.type === 'IfStatement') {
      blocks.push({ text: `if (${text(node.test)})`, children: inside(node.consequent) });
      if (node.alternate) blocks.push({ text: 'else', children: inside(node.alternate) });
      return false;
    }
    if (/^(?:(?:Expression|Return)Statement|VariableDeclaration)$/.test(node.type)) {
      blocks.push({ text: outlineOf({ node, module }), children: [] });
    } else if (node.type === 'ArrowFunctionExpression' && node.body.type !== 'BlockStatement') {
      blocks.push({ text: `return ${outlineOf({ node: node.body, module })}`, children: [] });
    }
    return true;
  });
  return blocks;
}

/** A statement's text without the functions and markup in it, which are read apart. */
function outlineOf({ node, module }: Value): string {
  let [text, at] = ['', node.start!];
  walk(node, (inner) => {
    if (!isFunction(inner) && !/^JSX(?:Element|Fragment)$/.test(inner.type)) return true;
    text += `${module.code.slice(at, inner.start!)}0`;
    at = inner.end!;
    return false;
  });
  return (text + module.code.slice(at, node.end!)).replace(/\s*\n\s*(?=\??\.)/g, '');
}

/** The function or class behind a value, through wrappers such as `memo(Page)` and `lazy(...)`. */
export function functionOf(values: Values, value: Value | undefined, depth = 0): Value | undefined {
  if (!value || depth > 5) return undefined;
  const found = values.follow(value);
  const { node, module } = found;
  const next = (inner: Value | undefined) => functionOf(values, inner, depth + 1);
  if (SCRIPTED_MARKUP.test(module.file)) return values.moduleOf(module.file);
  if (node.type === 'Program')
    return next(values.member(found, 'default') ?? values.member(found, 'Component'));
  if (node.type === 'JSXElement') return next({ node: node.openingElement.name, module });
  if (node.type === 'CallExpression') {
    return node.arguments
      .values()
      .map((each) => next({ node: each, module }))
      .find(Boolean);
  }
  if (node.type === 'ArrowFunctionExpression') {
    const { body } = node;
    const chained = body.type === 'CallExpression' && 'object' in body.callee && body.callee.object;
    const loading = [body, chained].find((each) => each && loadedBy(each) !== undefined);
    if (loading) return next({ node: loading, module });
  }
  return isFunction(node) || node.type === 'ClassDeclaration' ? found : undefined;
}

/** Whether a component is there to act, as one that signs out or only leads elsewhere is. */
export function onlyActs(values: Values, value: Value | undefined): boolean {
  const component = functionOf(values, value);
  if (!component) return false;
  const { node, module } = component;
  if (loaderActs(values, values.moduleOf(module.file)!)) return true;

  const started = new Set<Node>([node]);
  const tags: string[] = [];
  walk(node, (inner) => {
    if (inner.type === 'JSXOpeningElement') tags.push(nameOf(inner.name));
    if (inner.type === 'CallExpression' && AT_START.test(nameOf(inner.callee))) {
      for (const each of inner.arguments) started.add(each);
    }
    if ('key' in inner && AT_START.test(nameOf(inner.key))) started.add(inner);
  });
  const statements = statementsOnGet(
    blocksIn(component, (inner) => !isFunction(inner) || started.has(inner)),
  );
  const leaves =
    statements.some((each) => LEAVES.test(each)) || tags.some((tag) => REDIRECT_TAG.test(tag));
  const elements = isFunction(node)
    ? tags.filter((tag) => !REDIRECT_TAG.test(tag)).length
    : markupElements(values, module.file);
  const isServers = isFunction(node) && node.async === true;
  if (elements === 0 && (leaves || statements.some((each) => /^return null/.test(each))))
    return true;
  const all = statements.filter((each) => !OF_THE_COMPONENT.test(each));
  const calls = all.filter((each) => !LEAVES.test(each));
  if (all.some((each) => SIGNS_OUT.test(each)) || (isServers && writes(calls))) return true;
  // A whole page may write as it loads, to mark something as read. It is a page all the same.
  if (elements > MAX_NOTICE_ELEMENTS) return false;
  const holdsOthers = tags.some((tag) => /^[A-Z]/.test(tag));
  return leaves ? writes(all) || changesSomething(calls) : !holdsOthers && writes(calls);
}

/** Whether a route, or the module of one, has a loader that writes. */
export const loaderActs = (values: Values, owner: Value): boolean =>
  LOADERS.some((name) => {
    const loader = functionOf(values, values.member(owner, name));
    return loader !== undefined && writes(statementsOf(loader));
  });

/** The elements in a component's own markup, and in the template that it names. */
function markupElements({ code }: Values, file: string): number {
  const templates = code.references(file).uses.filter(({ name }) => name.endsWith('.html'));
  const texts = [file, ...templates.flatMap((use) => code.follow(file, use))].map((each) =>
    code.text(each),
  );
  return texts.join('').match(/<\/(?!script|template|style)\w|\/>/g)?.length ?? 0;
}
