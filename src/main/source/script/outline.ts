// What a script declares: its components, its other exports, and the names round some lines.
import type { Node } from '@babel/types';
import { readModule } from './module.ts';
import { declaredBy } from './references.ts';
import { hasJsx, isFunction, parseScript, walk } from './syntax.ts';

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

/** The functions and values whose declarations hold any of some lines. */
export function declaredAround(code: string, file: string, lines: number[]): string[] {
  const names: string[] = [];
  const syntax = parseScript(code, file);
  if (!syntax) return names;
  walk(syntax.program, (node) => {
    const { loc } = node;
    if (!lines.some((line) => loc && loc.start.line <= line && line <= loc.end.line)) return false;
    names.push(...declaredBy(node).keys());
    return true;
  });
  return names.filter(Boolean);
}
