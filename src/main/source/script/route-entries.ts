// The entries of a client router's table: objects such as `{ path, component }`, and `<Route>` tags.
import type { Node } from '@babel/types';
import { loadedBy, nameOf, walk } from './syntax.ts';
import type { Value, Values } from './values.ts';

/** The properties that say what an entry draws. */
export const DRAWN = [
  'element',
  'component',
  'components',
  'Component',
  'lazy',
  'loadComponent',
  'render',
];
const OTHERS = ['children', 'loadChildren', 'loader', 'redirect', 'redirectTo'];
const MAX_DEPTH = 6;

function isEntry(node: Node): boolean {
  if (node.type === 'JSXElement') return /Route$|^Resource$/.test(nameOf(node.openingElement.name));
  if (node.type !== 'ObjectExpression') return false;
  const keys = node.properties.map((each) => ('key' in each ? nameOf(each.key) : ''));
  // A component that is only named is data, as in a menu or in what a mock server answers.
  const component = node.properties[keys.indexOf('component')];
  if (component?.type === 'ObjectProperty' && component.value.type === 'StringLiteral')
    return false;
  const has = (...names: string[]) => names.some((name) => keys.includes(name));
  return has('path', 'index') ? has(...DRAWN, ...OTHERS) : has('children') && has(...DRAWN);
}

/** A property of an entry, in either form. */
export function propertyOf(values: Values, entry: Value, name: string): Value | undefined {
  const { node, module } = entry;
  if (node.type !== 'JSXElement') return values.member(entry, name);
  return node.openingElement.attributes
    .values()
    .map((each) => {
      if (each.type === 'JSXSpreadAttribute')
        return values.member({ node: each.argument, module }, name);
      return nameOf(each.name) === name ? { node: each.value ?? each, module } : undefined;
    })
    .find(Boolean);
}

/** The outermost entries in an expression or a module, and in the lists that it names. */
export function entriesIn(values: Values, { node: outer, module }: Value, depth = 0): Value[] {
  const entries: Value[] = [];
  const named = (node: Node | null) => {
    const inner = node?.type === 'SpreadElement' ? node.argument : node;
    const isName = inner?.type === 'Identifier' || inner?.type === 'MemberExpression';
    if (!isName || outer.type === 'Program' || depth > MAX_DEPTH) return;
    const found = values.follow({ node: inner, module });
    if (/^(?:Array|Object|JSX)/.test(found.node.type))
      entries.push(...entriesIn(values, found, depth + 1));
  };
  named(outer);
  walk(outer, (node) => {
    // A guard such as `<PrivateRoute>` with no attributes is a part of what is drawn.
    if (
      isEntry(node) &&
      (node.type !== 'JSXElement' || node.openingElement.attributes.length > 0)
    ) {
      entries.push({ node, module });
      return false;
    }
    if (node.type === 'ArrayExpression') node.elements.forEach(named);
    if (node.type === 'JSXExpressionContainer') named(node.expression);
    return node.type !== 'JSXAttribute' || outer.type === 'Program';
  });
  return entries;
}

/** The files of the components that an expression names. */
export function filesDrawnBy({ code }: Values, { node: outer, module }: Value): string[] {
  const files: string[] = [];
  const visit = (isLocal: boolean) => (node: Node) => {
    if (isEntry(node) && node.type === 'JSXElement' && nameOf(node.openingElement.name) === 'Route')
      return false;
    const loaded = loadedBy(node);
    if (loaded !== undefined) files.push(...code.follow(module.file, { name: loaded }));
    if (isLocal || (node.type !== 'Identifier' && node.type !== 'JSXIdentifier')) return true;
    const bound =
      /^[A-Z]/.test(node.name) || node === outer ? module.names.get(node.name) : undefined;
    if (bound?.type === 'Imported') {
      files.push(
        ...code.follow(module.file, { name: bound.from, takes: new Map([['', bound.name]]) }),
      );
    } else if (bound) {
      // It is either loaded lazily, or written in the table's own file.
      const count = files.length;
      walk(bound, visit(true));
      if (files.length === count) files.push(module.file);
    }
    return true;
  };
  walk(outer, visit(false));
  return [...new Set(files)];
}
