// Python's routes that are declared by decorators, on an app or on a router that is mounted in one.
import type { Codebase } from '../codebase.ts';
import type { DeclaredRoute } from '../route.ts';
import { allBlocks, itemsAt } from './blocks.ts';
import { serverRoute, statementsOnGet } from './handler.ts';
import { type Definition, keyword, Python, valueOf } from './python.ts';

const MAX_DEPTH = 5;

interface Dialect {
  /** Matches the call that makes an app. */
  app: RegExp;
  /** Matches the call that makes a router. */
  router: RegExp;
  /** The method that mounts a router, and the keyword of a prefix. */
  mount: string;
  prefix: string;
  /** Whether the prefix of a mount takes the place of the router's own, or stands before it. */
  replacesPrefix: boolean;
}

interface Place {
  path: string;
  declaredIn: string[];
}

export function decoratedRoutes(code: Codebase, dialect: Dialect): DeclaredRoute[] {
  const python = new Python(code);
  const mounting = new RegExp(`^([\\w.]+)\\.${dialect.mount}\\(`);
  const mounts = python.files.flatMap((file) =>
    allBlocks(python.read(file).blocks).flatMap(({ text }) => {
      const parent = mounting.exec(text)?.[1];
      if (!parent) return [];
      const items = itemsAt(text, text.indexOf('('));
      const [child, prefix] = [python.lookUp(items[0] ?? '', file), keyword(items, dialect.prefix)];
      return { file, parent: python.lookUp(parent, file), child, prefix };
    }),
  );

  const placesOf = (owner: Definition | undefined, depth: number): Place[] => {
    const made = (owner && valueOf(owner)) ?? '';
    if (!owner || !dialect.router.test(made)) {
      return depth > 0 || dialect.app.test(made) ? [{ path: '', declaredIn: [] }] : [];
    }
    const own = keyword(itemsAt(made, made.indexOf('(')), dialect.prefix) ?? '""';
    const found = mounts.filter(({ child }) => child?.block === owner.block && depth < MAX_DEPTH);
    // A router that a loop mounts most likely has only its own prefix.
    const all =
      found.length > 0 ? found : [{ file: owner.file, parent: undefined, prefix: undefined }];
    return all.flatMap(({ file, parent, prefix }) => {
      const isReplaced = prefix !== undefined && dialect.replacesPrefix;
      const parts = [
        python.text(prefix ?? '""', file),
        isReplaced ? '' : python.text(own, owner.file),
      ];
      if (parts.includes(undefined)) return [];
      return placesOf(parent, depth + 1).map(({ path, declaredIn }) => ({
        path: path + parts.join('/').replace(/^\/*/, '/').replace(/\/+$/, ''),
        declaredIn: [...declaredIn, file],
      }));
    });
  };

  const definitions = python.files.flatMap((file) => python.read(file).definitions);
  return definitions.flatMap(({ file, block, decorators = [] }) =>
    decorators.flatMap((decorator) => {
      const owner = /^@([\w.]+)\.(?:route|get|api_route)\(/.exec(decorator)?.[1];
      const items = owner ? itemsAt(decorator, decorator.indexOf('(')) : [];
      const own = python.text(items[0], file);
      if (!owner || own === undefined || !/GET/i.test(keyword(items, 'methods') ?? 'GET'))
        return [];
      const handler = {
        file,
        statements: statementsOnGet(block!.children),
        wrapping: python.wrappingOf({ file, decorators }),
      };
      return placesOf(python.lookUp(owner, file), 0).map(({ path, declaredIn }) =>
        serverRoute(code, { path: path + own, declaredIn, callees: python.callees }, handler),
      );
    }),
  );
}
