import type { Reader } from '../source/codebase.ts';
import { allBlocks, type Block, bracedBlocks, itemsAt, literal } from '../source/server/blocks.ts';
import { calleesIn, serverRoute, statementsOnGet } from '../source/server/handler.ts';
import type { Framework } from './framework.ts';

const FUNCTION = /^func (?:\([^)]*\) )?(\w+)/;
const readGo: Reader<Block[]> = (text) => bracedBlocks(text, true);

/** Go's own server, and the routers that are written alike. */
export const go: Framework = {
  name: 'Go',
  detect: { files: /^go\.mod$/ },
  routes(code) {
    const files = code.matching(/(?<!_test)\.go$/);
    const callees = calleesIn(
      files.map((file) => code.read(file, readGo)),
      FUNCTION,
    );
    const blocks = files.flatMap((file) =>
      allBlocks(code.read(file, readGo)).map((block) => ({ file, ...block })),
    );
    // Where routers are nested, a path is not known from its own line.
    if (
      blocks.some(
        ({ text }) =>
          /\.(?:Group|Route|Mount|PathPrefix)\("\/\w/.test(text) && !/static/i.test(text),
      )
    )
      return [];

    return blocks.flatMap(({ file, text, children }) => {
      const call = /^\w+\.(?:HandleFunc|GET|Get)\(/.exec(text);
      const items = call ? itemsAt(text, call[0].length - 1) : [];
      const path = /^(?:GET )?(\/.*?)(?:\{\$\})?$/.exec(literal(items[0]) ?? '')?.[1];
      if (path === undefined || /\.Methods\((?!.*GET)/i.test(text)) return [];
      const name = items.at(-1)!.replace(/.*\./, '');
      const named = blocks.filter((each) => FUNCTION.exec(each.text)?.[1] === name);
      const found =
        children.length > 0 ? { file, children } : named.length === 1 ? named[0] : undefined;
      const handler = found && { file: found.file, statements: statementsOnGet(found.children) };
      return serverRoute(code, { path, declaredIn: [file], callees }, handler);
    });
  },
};
