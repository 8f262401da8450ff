import path from 'node:path';
import type { Reader } from '../source/codebase.ts';
import { changesSomething } from '../source/effects.ts';
import { type Block, bracedBlocks } from '../source/server/blocks.ts';
import { calleesIn, statementsOnGet } from '../source/server/handler.ts';
import type { Framework } from './framework.ts';

const FUNCTION = /\bfunction (\w+)/;
const CODE = /<\?(?:php\b|(=))([^]*?)(?:\?>|$)/g;

const readPage: Reader<{ blocks: Block[]; isDocument: boolean; hasMarkup: boolean }> = (text) => ({
  blocks: bracedBlocks(
    Array.from(text.matchAll(CODE), ([, echo, code]) => (echo ? `echo ${code}` : code)).join('\n;'),
  ),
  isDocument: /<(?:!doctype|html|body)\b/i.test(text.replace(CODE, '')),
  hasMarkup: /<\w/.test(text.replace(CODE, '')),
});

/** Files of PHP that a server runs by their own paths. */
export const php: Framework = {
  name: 'PHP',
  routes(code) {
    const [index] = code.matching(/(?:^|\/)index\.php$/);
    if (index === undefined) return [];
    const top = index.slice(0, -path.posix.basename(index).length);
    const files = code.matching(/(?<!\.blade)\.php$/);
    const includedBy = (file: string) =>
      code
        .references(file)
        .uses.flatMap((use) => code.follow(file, use))
        .filter((each) => each.endsWith('.php'));
    const parts = new Set(files.flatMap(includedBy));
    const blocksOf = (file: string) => code.read(file, readPage).blocks;
    const callees = calleesIn(files.map(blocksOf), FUNCTION);
    const runBy = (file: string) =>
      statementsOnGet(blocksOf(file).filter(({ text }) => !/^(?:function|class) /.test(text)));

    const routes = files
      .filter(
        (file) =>
          file.startsWith(top) &&
          !parts.has(file) &&
          !/(?:^|\/)(?:inc|includes|partials|templates|views)\//.test(file),
      )
      .map((file) => ({
        pattern: `/${file.slice(top.length).replace(/(?<=^|\/)index\.php$/, '')}`,
        isPage:
          code.read(file, readPage).hasMarkup &&
          // A fragment may be included by a name that is made at run time.
          [file, ...includedBy(file)].some((each) => code.read(each, readPage).isDocument) &&
          ![file, ...includedBy(file)].some((each) => changesSomething(runBy(each), callees)),
        takesQuery: true,
        own: [file],
        wrappers: [],
        declaredIn: [],
      }));
    // With no page among them, the index is a framework's, which has routes of its own.
    return routes.some(({ isPage }) => isPage) ? routes : [];
  },
  announcements: { address: /\bDevelopment Server \($/ },
};
