// Python's routes that are declared on an app, or on a router that is mounted in one.
import type { Codebase } from '../codebase.ts';
import type { DeclaredRoute } from '../route.ts';
import { allBlocks, itemsAt } from './blocks.ts';
import { serverRoute } from './handler.ts';
import { addedRules, decoratedRules } from './python-rules.ts';
import { type Definition, keyword, Python, valueOf } from './python.ts';

const MAX_DEPTH = 5;

interface Dialect {
  /** Matches the call that makes an app. */
  app: RegExp;
  /** Matches the call that makes a router. */
  router: RegExp;
  /** The method that adds a route with no decorator, and the keyword of its handler. */
  add: { method: string; handler: string };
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

export function routerRoutes(code: Codebase, dialect: Dialect): DeclaredRoute[] {
  const python = new Python(code);
  // A router that a function makes may share its name with another function's variable.
  const ownerOf = (name: string, file: string) =>
    python
      .read(file)
      .definitions.find((each) => each.name === name && dialect.router.test(valueOf(each) ?? '')) ??
    python.lookUp(name, file);
  const mounting = new RegExp(`^([\\w.]+)\\.${dialect.mount}\\(`);
  const mounts = python.files.flatMap((file) =>
    allBlocks(python.read(file).blocks).flatMap(({ text }) => {
      const parent = mounting.exec(text)?.[1];
      if (!parent) return [];
      const items = itemsAt(text, text.indexOf('('));
      const [child, prefix] = [ownerOf(items[0] ?? '', file), keyword(items, dialect.prefix)];
      return { file, parent: ownerOf(parent, file), child, prefix };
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

  return python.files.flatMap((file) =>
    [...decoratedRules(python, file), ...addedRules(python, file, dialect.add)].flatMap(
      ({ owner, path: own, handler }) =>
        placesOf(ownerOf(owner, file), 0).map(({ path, declaredIn }) => {
          const place = { path: path + own, declaredIn: [...declaredIn, file] };
          return serverRoute(code, { ...place, callees: python.callees }, handler);
        }),
    ),
  );
}
