import path from 'node:path';
import type { Reader } from '../source/codebase.ts';
import { changesSomething } from '../source/effects.ts';
import { type Block, bracedBlocks } from '../source/server/blocks.ts';
import { calleesIn, statementsOnGet } from '../source/server/handler.ts';
import type { Framework } from './framework.ts';

const FUNCTION = /\bfunction (\w+)/;
const CODE = /<\?(?:php\b|(=))([^]*?)(?:\?>|$)/g;

const readPage: Reader<{ blocks: Block[]; hasMarkup: boolean }> = (text) => ({
  blocks: bracedBlocks(
    Array.from(text.matchAll(CODE), ([, echo, code]) => (echo ? `echo ${code}` : code)).join('\n;'),
  ),
  hasMarkup: /<(?:html|body|main|div|h1|h2|form|table|section)\b/i.test(text),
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

    // Behind a front controller, no other file is asked for by its path.
    const pages = code.read(index, readPage).hasMarkup || includedBy(index).length > 0 ? files : [];
    return pages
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
          ![file, ...includedBy(file)].some((each) => changesSomething(runBy(each), callees)),
        takesQuery: true,
        own: [file],
        wrappers: [],
        declaredIn: [],
      }));
  },
  announcements: { address: /\bDevelopment Server \($/ },
};
