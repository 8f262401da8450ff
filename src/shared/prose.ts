// An agent's Markdown as a tree of a few harmless tags. Links and images become their text.
import { lexer, type MarkedToken, type Token, type Tokens } from 'marked';

export type Prose = string | { tag: string; children: Prose[] };

const WRAPPERS: Record<string, string> = {
  paragraph: 'p',
  heading: 'h3',
  blockquote: 'blockquote',
  strong: 'strong',
  em: 'em',
  del: 'del',
};

export const proseOf = (markdown: string): Prose[] => convertAll(lexer(markdown));

const convertAll = (tokens: Token[]): Prose[] =>
  tokens.flatMap((token) => convert(token as MarkedToken));

const element = (tag: string, children: Prose[]): Prose => ({ tag, children });

function convert(token: MarkedToken): Prose | Prose[] {
  const row = (tag: string, cells: Tokens.TableCell[]) =>
    element(
      'tr',
      cells.map((cell) => element(tag, convertAll(cell.tokens))),
    );
  switch (token.type) {
    case 'space':
    case 'hr':
      return [];
    case 'code':
      return element('pre', [token.text]);
    case 'codespan':
      return element('code', [token.text]);
    case 'escape':
      return token.text;
    case 'list':
      return element(
        token.ordered ? 'ol' : 'ul',
        token.items.map((item) => element('li', convertAll(item.tokens))),
      );
    case 'table': {
      const rows = [row('th', token.header), ...token.rows.map((cells) => row('td', cells))];
      return element('table', [element('tbody', rows)]);
    }
    default: {
      const children = 'tokens' in token && token.tokens ? convertAll(token.tokens) : [token.raw];
      const tag = WRAPPERS[token.type];
      return tag ? element(tag, children) : children;
    }
  }
}
