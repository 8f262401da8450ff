// The names of one script, kept for the few files in which routes are looked up.
import type { Node } from '@babel/types';
import { declaredBy, takenBy } from './references.ts';
import { nameOf, parseScript, type Syntax, walk } from './syntax.ts';

/** What a script takes from another. `name` is `*` for all of it. */
export interface Imported {
  type: 'Imported';
  from: string;
  name: string;
}

export interface Module extends Syntax {
  file: string;
  /** Scopes are not told apart: the outermost of a name counts. `Page.path` is one name here. */
  names: Map<string, Node | Imported>;
  exports: Map<string, Node | Imported>;
  /** The modules of its `export * from`. */
  passes: string[];
}

export function readModule(text: string, file: string): Module | undefined {
  const syntax = parseScript(text, file);
  if (!syntax) return undefined;
  const module: Module = { ...syntax, file, names: new Map(), exports: new Map(), passes: [] };
  const { names, exports, passes } = module;
  const imported = (from: string, name: string): Imported => ({ type: 'Imported', from, name });

  walk(syntax.program, (node) => {
    for (const [name, value] of declaredBy(node)) if (!names.has(name)) names.set(name, value);
    if (node.type !== 'AssignmentExpression' || node.left.type !== 'MemberExpression') return;
    const [owner, name] = [nameOf(node.left.object), nameOf(node.left)];
    if (owner === 'exports') exports.set(name, node.right);
    else if (owner === 'module' && name === 'exports') exports.set('default', node.right);
    else names.set(`${owner}.${name}`, node.right);
  });
  for (const node of syntax.program.body) {
    const declared = declaredBy('declaration' in node ? node.declaration : node);
    for (const [name, value] of declared) names.set(name, value);
    if (node.type === 'ExportAllDeclaration') passes.push(node.source.value);
    if (node.type === 'ExportDefaultDeclaration') exports.set('default', node.declaration);
    if (node.type === 'ImportDeclaration') {
      for (const [as, name] of takenBy(node)) names.set(as, imported(node.source.value, name));
    }
    if (node.type === 'ExportNamedDeclaration') {
      for (const [name, value] of declared) exports.set(name, value);
      for (const [as, name] of takenBy(node)) {
        exports.set(
          as,
          node.source ? imported(node.source.value, name) : { type: 'Identifier', name },
        );
      }
    }
  }
  return module;
}
