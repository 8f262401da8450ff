// What a script declares: its components, its other exports, and the lines of each name.
import type { Node } from '@babel/types';
import { readModule } from './module.ts';
import { declaredBy } from './references.ts';
import { hasJsx, isFunction, nameOf, parseScript, walk } from './syntax.ts';

/** React tells a component by its capital. A constant has no small letter. */
const COMPONENT_NAME = /^[A-Z][A-Z\d]*[a-z]/;

export interface Outline {
  /** A hook, a constant or a helper, which can show through another file's elements. */
  exportsOther: boolean;
  /** Absent if React may know one by another name, as when it is wrapped or has none. */
  components?: string[];
}

export function outlineOf(text: string, file: string): Outline | undefined {
  const module = readModule(text, file);
  if (!module) return undefined;
  const isKnownByName = (statement: Node) => {
    const declared = [
      ...declaredBy('declaration' in statement ? statement.declaration : statement),
    ];
    if (!hasJsx(statement) && !declared.some(([name]) => COMPONENT_NAME.test(name))) return true;
    return declared.length > 0 && declared.every(([name, value]) => name && isCallable(value));
  };
  const components = [...module.names]
    .filter(([name, value]) => /^[A-Z]\w*$/.test(name) && value.type !== 'Imported')
    .map(([name]) => name);
  return {
    exportsOther: module.exports
      .keys()
      .some((name) => name !== 'default' && !COMPONENT_NAME.test(name)),
    components: module.program.body.every(isKnownByName) ? components : undefined,
  };
}

const isCallable = (node: Node): boolean => isFunction(node) || node.type === 'ClassDeclaration';

/** Something that code can name in order to reach some lines. */
export interface Declaration {
  name: string;
  from: number;
  to: number;
}

/** A script's functions, variables, methods and reducers' cases, each before those inside it. */
export function declarationsIn(code: string, file: string): Declaration[] {
  const found: Declaration[] = [];
  const syntax = parseScript(code, file);
  if (!syntax) return found;
  walk(syntax.program, (node) => {
    for (const name of namesGivenBy(node).filter(Boolean))
      found.push({ name, from: node.loc!.start.line, to: node.loc!.end.line });
  });
  return found;
}

function namesGivenBy(node: Node): string[] {
  if (node.type === 'SwitchCase') return [nameOf(node.test)];
  if (!('key' in node)) return [...declaredBy(node).keys()];
  const value = 'value' in node ? node.value : node;
  return value && isFunction(value) ? [nameOf(node.key)] : [];
}
