import type { ExportNamedDeclaration, ImportDeclaration, Node } from '@babel/types';
import { attempt } from '../../system/attempt.ts';
import type { References } from '../use.ts';
import { loadedBy, nameOf, parseScript, walk } from './syntax.ts';

/** As in `templateUrl`, `styleUrls` or `new URL('logo.svg', import.meta.url)`. */
const FILE_NAME = /^[\w@~./-]+\.(?:html?|s?css|less|m?js|[jt]sx?|json|svg|png|jpe?g|webp|gif)$/;
const SENTENCE = /^\p{Lu}[^<>{}\n]{2,80} [^<>{}\n]{2,80}$/u;

export function scriptReferences(text: string, file: string): References {
  const found: References = { uses: [], passes: [], exports: [], tags: [], phrases: [] };
  const program = parseScript(text, file)?.program;
  // Generated code may be nested too deeply to walk.
  if (program) attempt(() => walk(program, (node) => note(node, found)));
  return found;
}

function note(node: Node, { uses, passes, exports, phrases }: References): boolean {
  switch (node.type) {
    case 'ImportDeclaration': {
      const takes = node.specifiers.length > 0 ? takenBy(node) : undefined;
      if (node.importKind !== 'type') uses.push({ name: node.source.value, takes });
      return false;
    }
    case 'ExportAllDeclaration':
      passes.push({ name: node.source.value });
      return false;
    case 'ExportNamedDeclaration':
      if (node.exportKind === 'type') return false;
      exports.push(...takenBy(node).keys(), ...declaredBy(node.declaration).keys());
      if (node.source) passes.push({ name: node.source.value, takes: takenBy(node) });
      return !node.source;
    case 'JSXAttribute':
      return nameOf(node.name) !== 'href';
    case 'JSXText':
      phrases.push(node.value);
      return false;
    case 'StringLiteral':
      if (FILE_NAME.test(node.value)) uses.push({ name: node.value });
      else if (SENTENCE.test(node.value)) phrases.push(node.value);
      return false;
    default: {
      const name = loadedBy(node);
      if (name !== undefined) uses.push({ name });
      return name === undefined;
    }
  }
}

/** What a declaration takes, by the name that it gives each. `*` is a whole module. */
export function takenBy(node: ImportDeclaration | ExportNamedDeclaration): Map<string, string> {
  const pairs = node.specifiers.flatMap((each): Array<[string, string]> => {
    if (each.type === 'ExportSpecifier') return [[nameOf(each.exported), each.local.name]];
    if ('exported' in each) return [[nameOf(each.exported), '*']];
    if (each.type === 'ImportSpecifier') {
      return each.importKind === 'type' ? [] : [[each.local.name, nameOf(each.imported)]];
    }
    return [[each.local.name, each.type === 'ImportDefaultSpecifier' ? 'default' : '*']];
  });
  return new Map(pairs);
}

/** The values that a statement gives names to. */
export function declaredBy(node: Node | null | undefined): Map<string, Node> {
  if (node?.type !== 'VariableDeclaration') {
    const isNamed = node && /^(?:Function|Class|TSEnum)Declaration$/.test(node.type);
    return new Map(isNamed && 'id' in node ? [[nameOf(node.id), node]] : []);
  }
  const pairs = node.declarations.flatMap(({ id, init: object }): Array<[string, Node]> => {
    if (!object) return [];
    if (id.type !== 'ObjectPattern') return [[nameOf(id), object]];
    return id.properties
      .filter((each) => each.type === 'ObjectProperty')
      .map(({ key: property, value }) => [
        nameOf(value),
        { type: 'MemberExpression', object, property, computed: false },
      ]);
  });
  return new Map(pairs);
}
