// Python, Ruby, PHP and Go, read as far as routes need: statements, and the blocks that they open.

export interface Block {
  /** One statement on one line, without its comments. */
  text: string;
  children: Block[];
}

const STRING = /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`/g;
const INDENTED_TOKEN =
  /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|<<[~-]([A-Z]+)\b[^]*?\n\s*\1\b|#.*|\\.|\\\n|\n\s*&?\.|[^"'#\\\n()[\]{}<]+|[^]/g;
const BRACED_TOKEN = new RegExp(
  `${STRING.source}|//.*|#.*|/\\*[^]*?\\*/|[^"'\`/#;{}\\n]+|[^]`,
  'g',
);

/** For languages whose blocks are indented, as Python's must be and Ruby's are. */
export function indentedBlocks(source: string): Block[] {
  const top = { indent: -1, children: [] as Block[] };
  const open = [top];
  let [line, depth] = ['', 0];
  for (const [token] of `${source}\n`.matchAll(INDENTED_TOKEN)) {
    if (token.startsWith('#')) continue;
    if (token.length === 1 && '([{'.includes(token)) depth++;
    if (token.length === 1 && ')]}'.includes(token)) depth = Math.max(0, depth - 1);
    if (token !== '\n' || depth > 0 || /(?:,|=>|&&|\|\||=)\s*$/.test(line.slice(-40))) {
      line += token.replace(/^\\?\n\s*(?=&?\.)/, '').replace(/^\\?\n$/, ' ');
      continue;
    }
    const [text, indent] = [line.trim().replace(/\s+/g, ' '), line.search(/\S/)];
    line = '';
    if (!text) continue;
    while (open.at(-1)!.indent >= indent) open.pop();
    const block = { text, children: [] };
    open.at(-1)!.children.push(block);
    open.push({ indent, children: block.children });
  }
  return top.children;
}

/** For languages with braces. A statement of Go's ends with its line. */
export function bracedBlocks(source: string, endsWithLine = false): Block[] {
  const open: Block[][] = [[]];
  let line = '';
  for (const [token] of `${source};`.matchAll(BRACED_TOKEN)) {
    if (/^(?:\/[/*]|#)/.test(token)) continue;
    const isEnd =
      /^[;{}]$/.test(token) || (endsWithLine && token === '\n' && !/[,(.]\s*$/.test(line));
    if (!isEnd) {
      line += token;
      continue;
    }
    const block = { text: line.trim().replace(/\s+/g, ' '), children: [] };
    line = '';
    if (block.text || token === '{') open.at(-1)!.push(block);
    if (token === '{') open.push(block.children);
    if (token === '}' && open.length > 1) open.pop();
  }
  return open[0]!;
}

export const allBlocks = (blocks: Block[]): Block[] =>
  blocks.flatMap((block) => [block, ...allBlocks(block.children)]);

export const withoutStrings = (text: string): string => text.replace(STRING, '""');

/** A statement with its strings and brackets emptied, so that only its outline is left. */
export function withoutBrackets(text: string): string {
  let [outline, depth] = ['', 0];
  for (const letter of withoutStrings(text)) {
    if (')]}'.includes(letter)) depth--;
    if (depth <= 0) outline += letter;
    if ('([{'.includes(letter)) depth++;
  }
  return outline;
}

/** The items after the bracket at `start`, up to the one that closes it. */
export function itemsAt(text: string, start: number): string[] {
  const items = [''];
  let depth = 0;
  for (const [token] of text.slice(start + 1).matchAll(new RegExp(`${STRING.source}|[^]`, 'g'))) {
    if (/^[([{]$/.test(token)) depth++;
    if (/^[)\]}]$/.test(token) && --depth < 0) break;
    if (token === ',' && depth === 0) items.push('');
    else items[items.length - 1] += token;
  }
  return items.map((item) => item.trim()).filter(Boolean);
}

/** What a string says, if the text is one string and no more. */
export const literal = (text = ''): string | undefined =>
  /^r?(["'`])((?:(?!\1).)*)\1$/.exec(text)?.[2];

export const stringsIn = (text: string): string[] =>
  (text.match(STRING) ?? []).flatMap((each) => literal(each) ?? []);
