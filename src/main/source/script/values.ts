// Follows names to their values, from file to file, without running anything.
import type { Node } from '@babel/types';
import type { Codebase } from '../codebase.ts';
import { SCRIPTED_MARKUP, SCRIPT } from '../languages.ts';
import { type Imported, type Module, readModule } from './module.ts';
import { loadedBy, nameOf } from './syntax.ts';

/** Ends a circle of names. */
const MAX_DEPTH = 24;

/** An expression where it stands. A whole module is its `Program`. */
export interface Value {
  node: Node;
  module: Module;
}

export class Values {
  readonly code: Codebase;

  constructor(code: Codebase) {
    this.code = code;
  }

  moduleOf(file: string | undefined): Value | undefined {
    const isScript = file !== undefined && (SCRIPT.test(file) || SCRIPTED_MARKUP.test(file));
    const module = isScript ? this.code.read(file, readModule) : undefined;
    return module && { node: module.program, module };
  }

  /** What an expression stands for, as far as that can be followed. */
  follow(value: Value, depth = 0): Value {
    const next = depth < MAX_DEPTH ? this.#step(value, depth + 1) : undefined;
    return next ? this.follow(next, depth + 1) : value;
  }

  /** A property of an object, a member of an enum or a class, or an export of a module. */
  member(value: Value, name: string, depth = 0): Value | undefined {
    if (depth > MAX_DEPTH) return undefined;
    const { node, module } = this.follow(value, depth);
    const within = (inner: Value | undefined) => inner && this.member(inner, name, depth + 1);
    if (node.type === 'Program') {
      const own = this.#bound(module.exports.get(name), module, depth);
      if (own || name === 'default') return own;
      const passed = module.passes.map((from) => this.#load(from, module));
      // CommonJS exports one object.
      const whole = this.#bound(module.exports.get('default'), module, depth);
      return [...passed, whole].values().map(within).find(Boolean);
    }
    for (const part of partsOf(node).toReversed()) {
      if (part.type === 'SpreadElement') {
        const spread = within({ node: part.argument, module });
        if (spread) return spread;
      } else if (part.type === 'TSEnumMember') {
        if (nameOf(part.id) === name && part.initializer) return { node: part.initializer, module };
      } else if ('key' in part && nameOf(part.key) === name) {
        return { node: ('value' in part && part.value) || part, module };
      }
    }
    const owner = [...module.names].find(([, each]) => each === node)?.[0];
    return this.#bound(module.names.get(`${owner}.${name}`), module, depth);
  }

  /** The string that an expression comes to, if it is made of constants. */
  text(value: Value | undefined, depth = 0): string | undefined {
    if (!value || depth > MAX_DEPTH) return undefined;
    const { node, module } = this.follow(value);
    const joined = (parts: Array<Node | string>) => {
      const texts = parts.map((part) =>
        typeof part === 'string' ? part : this.text({ node: part, module }, depth + 4),
      );
      return texts.includes(undefined) ? undefined : texts.join('');
    };
    if (node.type === 'StringLiteral') return node.value;
    if (node.type === 'BinaryExpression' && node.operator === '+') {
      return joined([node.left, node.right]);
    }
    if (node.type !== 'TemplateLiteral') return undefined;
    return joined(node.quasis.flatMap(({ value }, at) => [value.raw, node.expressions[at] ?? '']));
  }

  #step({ node, module }: Value, depth: number): Value | undefined {
    const loaded = loadedBy(node);
    if (loaded !== undefined) return this.#load(loaded, module);
    switch (node.type) {
      case 'Identifier':
      case 'JSXIdentifier':
        return this.#bound(module.names.get(node.name), module, depth);
      case 'MemberExpression':
      case 'JSXMemberExpression':
        return this.member({ node: node.object, module }, nameOf(node), depth);
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
      case 'TSNonNullExpression':
      case 'JSXExpressionContainer':
        return { node: node.expression, module };
      case 'AssignmentExpression':
        return { node: node.right, module };
      case 'CallExpression':
        return nameOf(node.callee) === 'freeze' && node.arguments[0]
          ? { node: node.arguments[0], module }
          : undefined;
      default:
        return undefined;
    }
  }

  #bound(node: Node | Imported | undefined, module: Module, depth: number): Value | undefined {
    if (node?.type !== 'Imported') return node && { node, module };
    const whole = this.#load(node.from, module);
    if (!whole || node.name === '*') return whole;
    const found = this.member(whole, node.name, depth + 1);
    return found ?? (node.name === 'default' ? whole : undefined);
  }

  #load(name: string, from: Module): Value | undefined {
    return this.moduleOf(this.code.resolve(name, from.file));
  }
}

function partsOf(node: Node): Node[] {
  if (node.type === 'ObjectExpression') return node.properties;
  if (node.type === 'TSEnumDeclaration') return node.members;
  return node.type === 'ClassDeclaration' ? node.body.body : [];
}

export const textOf = ({ node, module }: Value): string =>
  module.code.slice(node.start ?? 0, node.end ?? 0);
