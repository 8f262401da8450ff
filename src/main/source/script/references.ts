import type { ExportNamedDeclaration, ImportDeclaration, Node } from '@babel/types';
import { attempt } from '../../system/attempt.ts';
import { SCRIPT } from '../languages.ts';
import type { References, Use } from '../use.ts';
import { loadedBy, nameOf, parseScript, walk } from './syntax.ts';

/** As in `templateUrl`, `styleUrls` or `new URL('logo.svg', import.meta.url)`. */
const FILE_NAME = /^[\w@~./-]+\.(?:html?|s?css|less|m?js|[jt]sx?|json|svg|png|jpe?g|webp|gif)$/;
const SENTENCE = /^\p{Lu}[^<>{}\n]{2,80} [^<>{}\n]{2,80}$/u;

/** The end of an `import` or of an `export ... from`, on a line that is no comment. */
const IMPORT_END = /^(?![ \t]*(?:\*|\/\/)).*\b(?:from|import)\s*["'][^"'\n]+["']/gm;
/** Any other way in which a script may name a file. */
const NAMES_A_FILE =
  /\b(?:import|require)\s*\(|["'][\w@~./-]+\.(?:html?|s?css|less|m?js|[jt]sx?|json|svg|png|jpe?g|webp|gif)["']/;

/** An `export` up to its value, which holds the names that it gives. */
const EXPORT_START = /\bexport\s(?:\s*(?:const\s*)?\{[^}]*|[^;(={]*)/g;

/** All that follows the imports of an index which only lists them again. */
const EXPORT_LIST = /^[\s;]*export\s*\{[^{}]*\}[\s;]*$/;

/** Most scripts name others only at their top, so the rest is parsed when something asks for it. */
export function scriptReferences(text: string, file: string): References {
  let exports: string[] | undefined;
  let whole: References | undefined;
  const readWhole = () => (whole ??= referencesIn(parseScript(text, file)?.program));
  const last = [...text.matchAll(IMPORT_END)].at(-1);
  const end = last ? last.index + last[0].length : 0;
  const isEnough = SCRIPT.test(file) && !NAMES_A_FILE.test(text.slice(end));
  const top = isEnough ? parseScript(text.slice(0, end), file) : undefined;
  const named = top ? referencesIn(top.program) : readWhole();
  const { uses, passes } = EXPORT_LIST.test(text.slice(end))
    ? asIndex(named, parseScript(text, file)?.program.body)
    : named;
  return {
    ...{ uses, passes, tags: [] },
    get exports() {
      return (exports ??=
        text
          .match(EXPORT_START)
          ?.join(' ')
          .match(/[\p{L}\d_$]+/gu) ?? []);
    },
    get phrases() {
      return readWhole().phrases;
    },
  };
}

/** What an index imports only to export is passed on, as by `export ... from`. */
function asIndex(
  { uses, passes }: References,
  body: Node[] = [],
): Pick<References, 'uses' | 'passes'> {
  const [list, more] = body.filter(({ type }) => type !== 'ImportDeclaration');
  // One that has a default is a page, which stands for the file that it imports.
  if (more || list?.type !== 'ExportNamedDeclaration' || takenBy(list).has('default'))
    return { uses, passes };
  const listed = [...takenBy(list)].flatMap(([as, local]): Use[] => {
    const from = uses.find(({ takes }) => takes?.has(local));
    return from ? [{ name: from.name, takes: new Map([[as, from.takes!.get(local)!]]) }] : [];
  });
  return { uses: uses.filter(({ takes }) => !takes), passes: [...passes, ...listed] };
}

function referencesIn(program: Node | undefined): References {
  const found: References = { uses: [], passes: [], exports: [], tags: [], phrases: [] };
  // Generated code may be nested too deeply to walk.
  if (program) attempt(() => walk(program, (node) => note(node, found)));
  return found;
}

function note(node: Node, { uses, passes, phrases }: References): boolean {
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
