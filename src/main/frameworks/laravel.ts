import type { Codebase, Reader } from '../source/codebase.ts';
import type { DeclaredRoute } from '../source/route.ts';
import {
  allBlocks,
  type Block,
  bracedBlocks,
  itemsAt,
  literal,
  stringsIn,
} from '../source/server/blocks.ts';
import { calleesIn, type Handler, serverRoute, statementsOnGet } from '../source/server/handler.ts';
import type { Framework } from './framework.ts';

const FUNCTION = /\bfunction (\w+)/;
const readPhp: Reader<Block[]> = (text) => bracedBlocks(text.replace(/^<\?php/, ''));

export const laravel: Framework = {
  name: 'Laravel',
  detect: { files: /^artisan$/ },
  bundlerAddressIn: 'public/hot',
  routes(code) {
    const classes = code.matching(/^app\/.*\.php$/);
    const callees = calleesIn(
      classes.map((file) => code.read(file, readPhp)),
      FUNCTION,
    );
    // Any other file of routes is given its prefix elsewhere, unless this one requires it.
    const required = code.text('routes/web.php').matchAll(/^require\b.*?(\w+\.php)/gm);
    const tables = ['web.php', ...Array.from(required, ([, name]) => name)].map(
      (name) => `routes/${name}`,
    );
    return tables.flatMap((table) =>
      entriesIn(code, table, code.read(table, readPhp), { path: '' }).map(
        ({ path, handler }): DeclaredRoute =>
          serverRoute(code, { path, declaredIn: [table], callees }, handler),
      ),
    );
  },
};

interface Entry {
  path: string;
  handler?: Handler;
}

function entriesIn(
  code: Codebase,
  table: string,
  blocks: Block[],
  scope: { path: string; controller?: string },
): Entry[] {
  return blocks.flatMap(({ text, children }): Entry[] => {
    const call = /^Route::(?:.*?->)??(get|any|view|resource|group)\(/.exec(text);
    if (!call) return entriesIn(code, table, children, scope);
    if (call[1] === 'group') {
      const prefix = /prefix(?:\(|["'] => )([^,)\]]*)/.exec(text)?.[1] ?? '""';
      const controller = /controller\(([\w\\]+)/.exec(text)?.[1] ?? scope.controller;
      const step = literal(prefix);
      return step === undefined
        ? []
        : entriesIn(code, table, children, { path: `${scope.path}/${step}`, controller });
    }

    const [first, second = ''] = itemsAt(text, call[0].length - 1);
    const name = literal(first);
    if (name === undefined) return [];
    const path = `${scope.path}/${name}`.replace(/\/+$/, '');
    const [written, method] = stringsIn(second)[0]?.split('@').toReversed() ?? [];
    const controller =
      /([\w\\]+)::class/.exec(second)?.[1] ?? method ?? scope.controller ?? written ?? '';
    const action = (each: string) => methodOf(code, table, controller, each);
    if (call[1] === 'resource') {
      const all = path.replaceAll('.', '/{parent}/');
      const paths = {
        index: all,
        create: `${all}/create`,
        show: `${all}/{one}`,
        edit: `${all}/{one}/edit`,
      };
      const lists = (option: string, each: string) =>
        new RegExp(`${option}\\W[^)]*`).exec(text)?.[0].includes(each);
      return Object.entries(paths)
        .filter(([each]) => lists('only', each) !== false && lists('except', each) !== true)
        .map(([each, at]) => ({ path: at, handler: action(each) }));
    }
    if (call[1] === 'view')
      return [{ path, handler: { file: table, statements: [`return view(${second})`] } }];
    if (!/^(?:static )?(?:function|fn)\b/.test(second))
      return [{ path, handler: action(written ?? '__invoke') }];
    const inline = /=> (.*)/.exec(second)?.[1];
    return [
      {
        path,
        handler: {
          file: table,
          statements: inline ? [`return ${inline}`] : statementsOnGet(children),
        },
      },
    ];
  });
}

function methodOf(
  code: Codebase,
  table: string,
  controller: string,
  name: string,
): Handler | undefined {
  const uses = code.read(table, readPhp).map(({ text }) => /^use (\S+)(?: as (\w+))?$/.exec(text));
  const [first, ...rest] = controller.split('\\').filter(Boolean);
  const used = uses.find((use) => use && (use[2] ?? use[1]!.split('\\').at(-1)) === first)?.[1];
  const steps = [...(used?.split('\\') ?? [first]), ...rest];
  // The first step of a whole name stands for the folder `app`.
  const end = `/${steps.slice(used || rest.length > 1 ? 1 : 0).join('/')}.php`;
  const file = code.files.find((each) => each.endsWith(end));
  const blocks = file ? allBlocks(code.read(file, readPhp)) : [];
  const method = blocks.find(({ text }) => FUNCTION.exec(text)?.[1] === name);
  return file && method ? { file, statements: statementsOnGet(method.children) } : undefined;
}
