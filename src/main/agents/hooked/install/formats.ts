// Reads JSON and TOML, and gives a text new content while its comments and layout stay.
import { isDeepStrictEqual } from 'node:util';
import * as toml from '@decimalturn/toml-patch';
import * as tree from 'jsonc-morph';
import { parse, type ParseError } from 'jsonc-parser';
import { GlanceError, messageOf } from '../../../../shared/errors.ts';
import { isTable, type Table } from './table.ts';
import { explainJsonError } from '../../../system/json-error.ts';

export interface Format {
  read(text: string): Table;
  rewrite(text: string, content: Table): string;
}

export const formatOf = (file: string): Format => (file.endsWith('.toml') ? TOML : JSONC);

const TOML: Format = {
  read(text) {
    try {
      // Its tables have no prototype, and would equal none of ours.
      return structuredClone(toml.parse(text) as Table);
    } catch (error) {
      const { line } = error as { line?: number };
      const problem = messageOf(error).split('\n').at(-1);
      throw new GlanceError(`it is not valid TOML (${line ? `line ${line}: ` : ''}${problem})`);
    }
  },
  rewrite: (text, content) => toml.patch(text, content, { inlineTableStart: 2 }),
};

const JSONC: Format = {
  read(text) {
    const errors: ParseError[] = [];
    const options = { allowTrailingComma: true, allowEmptyContent: true };
    const content: unknown = parse(text, errors, options);
    const [error] = errors;
    if (error) {
      const { line, problem } = explainJsonError(text, error);
      throw new GlanceError(`it is not valid JSON (line ${line}: ${problem})`);
    }
    if (content === undefined || isTable(content)) return structuredClone(content ?? {});
    throw new GlanceError('it does not hold a JSON object');
  },
  rewrite(text, content) {
    const root = tree.parse(text) as tree.RootNode;
    reviseObject(root.asObjectOrForce() as tree.JsonObject, JSONC.read(text), content);
    return root.toString();
  },
};

/** Touches only what differs. False if the node is of another kind, and must be replaced whole. */
function revise(node: tree.Node, before: unknown, after: unknown): boolean {
  if (isDeepStrictEqual(before, after)) return true;
  if (isTable(before) && isTable(after))
    reviseObject(node.asObject() as tree.JsonObject, before, after);
  else if (Array.isArray(before) && Array.isArray(after))
    reviseArray(node.asArray() as tree.JsonArray, before, after);
  else return false;
  return true;
}

function reviseObject(node: tree.JsonObject, before: Table, after: Table): void {
  const properties = node.properties() as tree.ObjectProp[];
  // Of two properties with one name, the last counts.
  const byName = new Map(properties.map((property) => [property.decodedName(), property]));
  for (const [name, value] of Object.entries(after)) {
    const property = byName.get(name);
    if (!property) node.append(name, value);
    else if (!revise(property.value() as tree.Node, before[name], value)) property.setValue(value);
  }
  for (const [name = '', property] of byName) if (!Object.hasOwn(after, name)) property.remove();
}

function reviseArray(node: tree.JsonArray, before: unknown[], after: unknown[]): void {
  const isIn = (list: unknown[], item: unknown) =>
    list.some((each) => isDeepStrictEqual(each, item));
  let next = 0;
  for (const [index, element] of (node.elements() as tree.Node[]).entries()) {
    const [old, wanted] = [before[index], after[next]];
    // An element that gives way to a new one is revised into it, so that comments in it stay.
    const stays = isDeepStrictEqual(old, wanted) || !isIn(before.slice(index), wanted);
    if (stays && revise(element, old, wanted)) next++;
    else element.remove();
  }
  for (const item of after.slice(next)) node.append(item);
}
