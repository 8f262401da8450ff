// Follows Python's names from module to module.
import path from 'node:path';
import type { Codebase } from '../codebase.ts';
import type { Callees } from '../effects.ts';
import { allBlocks, type Block, indentedBlocks, itemsAt, literal } from './blocks.ts';
import { calleesIn, type Handler, renders, statementsOnGet } from './handler.ts';

const MAX_DEPTH = 8;
const MAX_DELEGATES = 2;

/** A module, or a function, class or variable in it. */
export interface Definition {
  file: string;
  name?: string;
  block?: Block;
  decorators?: string[];
}

interface PythonModule {
  blocks: Block[];
  /** Every function, class and assignment, at any depth. */
  definitions: Definition[];
  /** The dotted name behind each imported one. */
  imports: Map<string, string>;
}

function readPython(text: string, file: string): PythonModule {
  const blocks = indentedBlocks(text);
  const module: PythonModule = { blocks, definitions: [], imports: new Map() };
  let decorators: string[] = [];
  for (const block of allBlocks(blocks)) {
    const name = /^(?:(?:async )?def |class |(?=\w+(?:: [^=]+)? ?\+?=))(\w+)/.exec(block.text)?.[1];
    if (name) module.definitions.push({ file, name, block, decorators });
    decorators = block.text.startsWith('@') ? [...decorators, block.text] : [];
    const [, from, list = ''] = /^(?:from (\S+) )?import \(?([^)]*)/.exec(block.text) ?? [];
    for (const item of list.split(',')) {
      const [each, as] = item.trim().split(' as ');
      if (each)
        module.imports.set(as ?? each, from ? `${from.replace(/(?<=\w)$/, '.')}${each}` : each);
    }
  }
  // A module's own names come before those inside its functions.
  const top = new Set<Block | undefined>(blocks);
  module.definitions.sort((a, b) => Number(top.has(b.block)) - Number(top.has(a.block)));
  return module;
}

export class Python {
  readonly files: string[];
  readonly code: Codebase;
  #callees?: Callees;

  constructor(code: Codebase) {
    this.code = code;
    this.files = code.matching(/^(?!.*(?:\bmigrations\/|\btests?\b|\btest_)).*\.py$/);
  }

  read(file: string): PythonModule {
    return this.code.read(file, readPython);
  }

  readonly callees: Callees = (name) => {
    const all = () => this.files.map((file) => this.read(file).blocks);
    return (this.#callees ??= calleesIn(all(), /^(?:async )?def (\w+)/))(name);
  };

  /** What a dotted name means in a file, if it is the project's own. */
  lookUp(dotted: string, file: string, depth = 0): Definition | undefined {
    if (depth > MAX_DEPTH || !/^[\w.]+$/.test(dotted)) return undefined;
    const { definitions, imports } = this.read(file);
    const own = definitions.find(({ name }) => name === dotted);
    const local = [...imports.keys()].find((name) => `${dotted}.`.startsWith(`${name}.`));
    if (local !== undefined) {
      return this.imported(imports.get(local)! + dotted.slice(local.length), file, depth + 1);
    }
    const starred = imports.get('*')?.replace('*', dotted);
    return own ?? (starred ? this.imported(starred, file, depth + 1) : undefined);
  }

  /** What a GET runs in a function, and in those of its decorators that are the project's own. */
  handlerOf({ file, block, decorators = [] }: Definition, depth = 0): Handler {
    const wrapping = decorators.flatMap((decorator) => {
      const found = this.lookUp(/^@([\w.]*)/.exec(decorator)![1]!, file);
      const body = found?.block?.text.includes('def ') ? statementsOnGet(found.block.children) : [];
      // An inner function's header would read as a call of every function of that name.
      return body.filter((statement) => !/^(?:async )?def /.test(statement));
    });
    const statements = statementsOnGet(block?.children ?? []);
    // A handler that draws nothing may end by leaving its answer to another function.
    const name = /^return (?:await )?([\w.]+)\(/.exec(statements.at(-1) ?? '')?.[1];
    const isThin = name && depth < MAX_DELEGATES && !statements.some(renders);
    const found = isThin ? this.lookUp(name, file) : undefined;
    if (!found?.block?.text.includes('def ')) return { file, statements, wrapping };
    const next = this.handlerOf(found, depth + 1);
    const delegates = [next.statements, ...(next.delegates ?? [])];
    return { file, statements, delegates, wrapping: [...wrapping, ...(next.wrapping ?? [])] };
  }

  /** A class and those of the project that it extends, and the names of the others. */
  ancestry(name: string, file: string, depth = 0): { classes: Definition[]; bases: string[] } {
    const found = depth < MAX_DEPTH ? this.lookUp(name, file) : undefined;
    const header = found?.block?.text ?? '';
    // An import may have given another package's class a new name.
    const original = this.read(file).imports.get(name) ?? name;
    if (!found || !header.startsWith('class '))
      return { classes: [], bases: [original.replace(/.*\./, '')] };
    const parents = (header.includes('(') ? itemsAt(header, header.indexOf('(')) : []).map((base) =>
      this.ancestry(base, found.file, depth + 1),
    );
    return {
      classes: [found, ...parents.flatMap(({ classes }) => classes)],
      bases: parents.flatMap(({ bases }) => bases),
    };
  }

  /** What an import of a dotted name gives. */
  imported(dotted: string, from: string, depth = 0): Definition | undefined {
    const dots = /^\.*/.exec(dotted)![0].length;
    const steps = dotted.slice(dots).split('.');
    const folder = dots > 0 ? path.posix.join(from, '../'.repeat(dots)) : '';
    for (let length = steps.length; length >= (dots > 0 ? 0 : 1); length--) {
      const name = path.posix.join(folder, ...steps.slice(0, length));
      const ends = [`${name}.py`, path.posix.join(name, '__init__.py')];
      const file = this.files.find((each) =>
        ends.some((end) => each === end || (dots === 0 && each.endsWith(`/${end}`))),
      );
      if (!file) continue;
      const rest = steps.slice(length).join('.') || this.#shadowOf(file);
      return rest ? this.lookUp(rest, file, depth) : { file };
    }
    return undefined;
  }

  /** After `from .search import search` in a package's `__init__.py`, that name is no longer the module's. */
  #shadowOf(file: string): string | undefined {
    const { dir, name } = path.posix.parse(file);
    const start = path.posix.join(dir, '__init__.py');
    const given = this.files.includes(start) ? this.read(start).imports.get(name) : undefined;
    return given?.endsWith(`.${name}.${name}`) ? name : undefined;
  }

  /** The string that an expression comes to, if it is made of constants. */
  text(expression: string | undefined, file: string, depth = 0): string | undefined {
    if (expression === undefined || depth > MAX_DEPTH) return undefined;
    const formatted = expression.startsWith('f') ? literal(expression.slice(1)) : undefined;
    const parts = formatted
      ?.split(/[{}]/)
      .map((part, index) => (index % 2 ? this.text(part, file, depth + 1) : part));
    if (parts) return parts.includes(undefined) ? undefined : parts.join('');
    const setting = literal(/\bconfig\[(.*)\]$/.exec(expression)?.[1]);
    const found = setting ? this.#named(setting) : [this.lookUp(expression, file)];
    const texts = new Set(
      found.map((each) => each && this.text(valueOf(each), each.file, depth + 1)),
    );
    // A setting is known only if all of the project's configurations agree on it.
    return literal(expression) ?? (texts.size === 1 ? [...texts][0] : undefined);
  }

  #named(name: string): Definition[] {
    return this.files.flatMap((file) =>
      this.read(file).definitions.filter((each) => each.name === name),
    );
  }
}

/** What stands after a variable's `=`. */
export const valueOf = ({ block }: Definition): string | undefined =>
  /^\w+(?:: [^=]+)? ?\+?= ?(.*)/.exec(block?.text ?? '')?.[1];

/** The value of a keyword argument. */
export const keyword = (items: string[], name: string): string | undefined =>
  items.find((item) => item.split('=')[0]!.trim() === name)?.replace(/^\w+ ?= ?/, '');
