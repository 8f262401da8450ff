// The function and the branch that a line of code stands in, in any language, by its indentation.

const BRANCH = /^[}\s]*(?:if|elif|elsif|else|unless|when|case|default|except|catch|rescue)\b/;
const LOOP = /^\s*(?:for|foreach|while|switch|with|using)\b/;
/** Any other function that is given to a call runs where it stands, as a loop does. */
const FUNCTIONS = [
  /^\s*(?:[a-z]+ )*(?:def|function|func)\b/,
  // One that is kept under a name, or is an attribute's value.
  /^[^(]*=\s*\{?(?:useCallback\()?(?:async )?(?:function\b|\(.*\)[^=]*=>|\w+ =>)/,
  // The handler of a named route or event.
  /\(["'`].*(?:=>|\bfunction\b)/,
  // A method.
  /^[\s\w<>[\],]+\([^"'`]*\)[^=;]*\{\s*$/,
];

const indentOf = (row = ''): number => row.search(/\S/);

/** The first lines of the innermost function round a line, and of its branch in there. All from 0. */
export function headsOf(rows: string[], line: number): { inFunction?: number; inBranch?: number } {
  const hasBody = bodyOf(rows, line).length > 0;
  if (hasBody && isFunction(rows[line]!)) return { inFunction: line };
  // A branch of one statement may stand on its condition's line.
  let inBranch = !hasBody && BRANCH.test(rows[line] ?? '') ? line : undefined;
  for (const at of headsAbove(rows, line)) {
    if (BRANCH.test(rows[at]!)) inBranch ??= at;
    else if (isFunction(rows[at]!)) return { inFunction: at, inBranch };
  }
  return { inBranch };
}

/** Some lines of some code, numbered from 1, and the first line of each block that they stand in. */
export function withHeads(code: string, numbers: number[]): string {
  const rows = code.split('\n');
  const lines = numbers.flatMap((number) => [number - 1, ...headsAbove(rows, number - 1)]);
  return [...new Set(lines.flatMap((at) => rows[at] ?? []))].join('\n');
}

/** The first lines of the blocks round a line, from the innermost. */
function* headsAbove(rows: string[], line: number): Generator<number> {
  for (let [at, depth] = [line - 1, indentOf(rows[line])]; at >= 0 && depth > 0; at--) {
    const indent = indentOf(rows[at]);
    if (indent < 0 || indent >= depth || closesHead(rows[at]!)) continue;
    depth = indent;
    yield at;
  }
}

/** The lines of the block that a line begins. */
export function bodyOf(rows: string[], head: number): number[] {
  const body: number[] = [];
  for (let at = head + 1; at < rows.length; at++) {
    if (indentOf(rows[at]) < 0 || closesHead(rows[at]!)) continue;
    if (indentOf(rows[at]) <= indentOf(rows[head])) break;
    body.push(at);
  }
  return body;
}

const isFunction = (row: string): boolean =>
  !BRANCH.test(row) && !LOOP.test(row) && FUNCTIONS.some((kind) => kind.test(row));

/** Whether a line is the end of a head that takes several, or a brace below its head. */
const closesHead = (row: string): boolean => /^\s*(?:[}\]]?\).*[:{]|\}:.*\{|\{)\s*$/.test(row);
