import { lexer, type Token } from 'marked';
import { expect, test } from 'vitest';
import { block, text } from './markdown-text.ts';

const leavesOf = (tokens: Token[]): Token[] =>
  tokens.flatMap((token) => (token.type === 'paragraph' ? leavesOf(token.tokens!) : token));

test.each([
  '# **Sale** _now_ ~~1~~ `a` | b \\',
  '<img src=x> <!-- &amp;',
  '![a](http://localhost/a.png) [b](c) www.example.com',
  '- $5 and $6',
  '1. one',
  '=== @ann`s #12 :tada:',
])('%s stays text', (words) => {
  const leaves = leavesOf(lexer(text(words))) as Array<Token & { text: string }>;
  expect(leaves.filter(({ type }) => !['text', 'escape', 'codespan'].includes(type))).toEqual([]);
  expect(leaves.map((leaf) => leaf.text).join('')).toBe(words);
  // GitHub would link these anywhere but in code.
  const loose = leaves.filter(({ type }) => type !== 'codespan').map((leaf) => leaf.text);
  expect(loose.join('')).not.toMatch(/@ann|#12|:tada:/);
});

test('an error cannot close its block', () => {
  const error = 'a\n```\n# b';
  expect([...lexer(block(error))]).toMatchObject([{ type: 'code', text: error }]);
});
