// Pure: gives a JSON text new content. Only what differs is touched, and what is added is laid out
// like its neighbours, so taking it out again gives the old text back.
import { isDeepStrictEqual } from 'node:util';
import { type Node, parseTree } from 'jsonc-parser';
import { isTable, type Table } from './table.ts';

/** A member of an object or an array, with the white space and comments that go with it. */
interface Member {
  lead: string;
  text: string;
  beforeComma: string;
  /** The rest of its line. */
  afterComma: string;
}

const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;

export function editJson(source: string, before: Table, after: Table): string {
  const eol = /\r?\n/.exec(source)?.[0] ?? '\n';
  const root = parseTree(source, [], { allowTrailingComma: true });
  if (!root) return editJson(`${source}${source.trim() && eol}{}`, before, after);
  const step = /^[ \t]+(?=")/m.exec(source)?.[0] ?? '  ';

  /** `indent` is that of the value's line, and is undefined among members that share a line. */
  const write = (value: unknown, indent?: string): string =>
    indent === undefined
      ? JSON.stringify(value)
      : JSON.stringify(value, null, step).replaceAll('\n', eol + indent);

  function revise(node: Node, was: unknown, wanted: unknown, indent?: string): string {
    if (isDeepStrictEqual(was, wanted)) return source.slice(node.offset, endOf(node));
    if (!isSameKind(was, wanted)) return write(wanted, indent);
    const { members, closing, hasLastComma } = membersOf(source, node);
    const inner = members.length > 0 ? indentOf(members.at(-1)!.lead) : indent?.concat(step);
    const reviseMember = (index: number, value: Node, old: unknown, next: unknown): Member => {
      const name = source.slice(node.children![index]!.offset, value.offset);
      return { ...members[index]!, text: name + revise(value, old, next, inner) };
    };

    const kept: Member[] = [];
    let added: string[];
    if (Array.isArray(was) && Array.isArray(wanted)) {
      for (const [index, element] of node.children!.entries()) {
        const [old, next] = [was[index] as unknown, wanted[kept.length] as unknown];
        // An element that gives way to a new one is revised into it, so that comments in it stay.
        const givesWay =
          isSameKind(old, next) && !was.slice(index).some((it) => isDeepStrictEqual(it, next));
        if (givesWay || isDeepStrictEqual(old, next))
          kept.push(reviseMember(index, element, old, next));
      }
      added = wanted.slice(kept.length).map((item) => write(item, inner));
    } else {
      const [old, next] = [was as Table, wanted as Table];
      const names = node.children!.map(({ children }) => children![0]!.value as string);
      for (const [index, name] of names.entries()) {
        if (!Object.hasOwn(next, name)) continue;
        // Of two members with one name, the last counts.
        const value = names.includes(name, index + 1) ? old[name] : next[name];
        kept.push(reviseMember(index, node.children![index]!.children![1]!, old[name], value));
      }
      const colon = inner === undefined ? ':' : ': ';
      added = Object.keys(next)
        .filter((name) => !Object.hasOwn(old, name))
        .map((name) => JSON.stringify(name) + colon + write(next[name], inner));
    }

    const lead = inner === undefined ? '' : eol + inner;
    const all = [
      ...kept,
      ...added.map((text) => ({ lead, text, beforeComma: '', afterComma: '' })),
    ];
    const opensUp = members.length === 0 && indent !== undefined && !closing.includes('\n');
    let end = opensUp ? closing + eol + indent : closing;
    if (all.length === 0) end = closing.trim() && closing;
    const body = all.map(({ lead, text, beforeComma, afterComma }, index) => {
      const comma = index < all.length - 1 || hasLastComma ? ',' : '';
      // A comment at the end of a line must not swallow what comes next.
      const lacksEol = afterComma.trim() && !/^\r?\n/.test(all[index + 1]?.lead ?? end);
      return lead + text + beforeComma + comma + afterComma + (lacksEol ? eol : '');
    });
    return source.charAt(node.offset) + body.join('') + end + source.charAt(endOf(node) - 1);
  }
  return source.slice(0, root.offset) + revise(root, before, after, '') + source.slice(endOf(root));
}

/** Cuts the text between an object's or an array's brackets into members and what follows them. */
function membersOf(source: string, node: Node) {
  const children = node.children!;
  const closesAt = endOf(node) - 1;
  let [at, hasLastComma] = [node.offset + 1, false];
  const members = children.map((child, index): Member => {
    const lead = source.slice(at, child.offset);
    const gap = source.slice(endOf(child), children[index + 1]?.offset ?? closesAt);
    const bare = gap.replace(COMMENT, (comment) => ' '.repeat(comment.length));
    const comma = bare.indexOf(',');
    const restOfLine = Math.max(0, bare.slice(comma + 1).search(/\r?\n/));
    hasLastComma = comma >= 0;
    at = endOf(child) + comma + 1 + restOfLine;
    return {
      lead,
      text: source.slice(child.offset, endOf(child)),
      beforeComma: gap.slice(0, Math.max(0, comma)),
      afterComma: gap.slice(comma + 1, comma + 1 + restOfLine),
    };
  });
  return { members, closing: source.slice(at, closesAt), hasLastComma };
}

const endOf = ({ offset, length }: Node): number => offset + length;

const indentOf = (lead: string): string | undefined => /\n([ \t]*)[^\n]*$/.exec(lead)?.[1];

const isSameKind = (a: unknown, b: unknown): boolean =>
  (isTable(a) && isTable(b)) || (Array.isArray(a) && Array.isArray(b));
