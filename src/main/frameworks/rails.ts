import type { Codebase } from '../source/codebase.ts';
import { type Callees, writes } from '../source/effects.ts';
import type { DeclaredRoute } from '../source/route.ts';
import { allBlocks, type Block, indentedBlocks } from '../source/server/blocks.ts';
import { calleesIn, type Handler, serverRoute, statementsOnGet } from '../source/server/handler.ts';
import type { Framework } from './framework.ts';

const TABLE = 'config/routes.rb';
const DEFINITION = /^def (?:self\.)?(\w+)/;

export const rails: Framework = {
  name: 'Rails',
  detect: { files: /^(?:Gemfile|config\.ru)$/ },
  routes(code) {
    const ruby = code.matching(/^(?:app|lib)\/.*\.rb$/);
    const callees = calleesIn(
      ruby.map((file) => code.read(file, indentedBlocks)),
      DEFINITION,
    );
    const layouts = code.matching(/^app\/views\/layouts\/(?!_|mailer)[^/]+$/);
    return entriesIn(code.read(TABLE, indentedBlocks), { path: '', module: '' }).map(
      ({ path, action }): DeclaredRoute => ({
        ...serverRoute(
          code,
          { path, declaredIn: [TABLE], callees },
          handlerOf(code, action, callees),
        ),
        wrappers: layouts,
      }),
    );
  },
  programs: { 'web server': 'rails puma rackup unicorn' },
};

interface Scope {
  path: string;
  module: string;
  controller?: string;
  /** Within `resources`, the paths of the whole and of one. */
  collection?: string;
  member?: string;
}

interface Entry {
  path: string;
  /** As `admin/users#show`. Absent for a redirect, or for what is no HTML. */
  action?: string;
}

/** The value of `name: value` or `:name => value`. */
const option = (text: string, name: string): string | undefined =>
  new RegExp(`(?:\\b${name}: |:${name} => )(%[iw][[(][^\\])]*|\\[[^\\]]*|["'][^"']*|:\\w+)`)
    .exec(text)?.[1]
    ?.replace(/^%[iw].|^[:"'[]/, '');

/** Whether `only` and `except` let an action through. */
function isAllowed(text: string, action: string): boolean {
  const lists = (name: string) => option(text, name)?.split(/\W+/).includes(action);
  return lists('only') !== false && lists('except') !== true;
}

function entriesIn(blocks: Block[], scope: Scope): Entry[] {
  return blocks.flatMap(({ text, children }): Entry[] => {
    const [, verb = '', name = ''] = /^(\w+)[ (]*(?:[:"']([^"', ]*)(?!\w| =>))?/.exec(text) ?? [];
    const module = [scope.module, option(text, 'module')].filter(Boolean).join('/');
    const path = `${scope.path}/${option(text, 'path') ?? name}`;
    const within = (inner: Partial<Scope>) => entriesIn(children, { ...scope, module, ...inner });
    switch (verb) {
      case 'namespace':
        return within({ path, module: `${module}/${name}` });
      case 'scope':
        return within({ path, controller: option(text, 'controller') ?? scope.controller });
      case 'member':
      case 'collection':
        return within({ path: scope[verb] });
      case 'concern':
        return [];
      case 'resource':
      case 'resources': {
        const isOne = verb === 'resource';
        const controller = option(text, 'controller') ?? (isOne ? name.replace(/s?$/, 's') : name);
        const member = isOne ? path : `${path}/:${option(text, 'param') ?? 'id'}`;
        const paths = {
          ...(!isOne && { index: path }),
          new: `${path}/new`,
          show: member,
          edit: `${member}/edit`,
        };
        const own = Object.entries(paths)
          .filter(([action]) => isAllowed(text, action))
          .map(([action, at]) => ({ path: at, action: `${module}/${controller}#${action}` }));
        return [...own, ...within({ path: member, controller, collection: path, member })];
      }
      case 'root':
      case 'get':
      case 'match':
        return [
          entryOf(
            text,
            verb === 'root' ? '' : (/^\w+[ (]*[:"']([^"', ]*)/.exec(text)?.[1] ?? '*'),
            scope,
          ),
        ];
      default:
        return within({});
    }
  });
}

function entryOf(text: string, name: string, scope: Scope): Entry {
  const on = option(text, 'on') as 'member' | 'collection' | undefined;
  // What stands in brackets may be left out.
  const path = `${(on && scope[on]) ?? scope.path}/${name.replace(/\(.*\)/, '')}`.replace(
    /\/+$/,
    '',
  );
  if (/\bredirect\b/.test(text) || (option(text, 'format') ?? 'html') !== 'html') return { path };
  const steps = name.split('/').filter(Boolean);
  const controller = option(text, 'controller') ?? scope.controller ?? steps.slice(0, -1).join('/');
  const action =
    /["']([\w/]+#\w+)["']/.exec(text)?.[1] ??
    `${controller}#${option(text, 'action') ?? steps.at(-1)}`;
  return { path, action: `${scope.module}/${action}` };
}

function handlerOf(code: Codebase, action = '', callees: Callees): Handler | undefined {
  const [controller = '', name = ''] = action.replace(/^\/+/, '').split('#');
  const file = `app/controllers/${controller}_controller.rb`;
  const blocks = allBlocks(code.read(file, indentedBlocks));
  if (blocks.length === 0) return undefined;
  const bodyOf = (method: string) =>
    statementsOnGet(
      blocks.find(({ text }) => DEFINITION.exec(text)?.[1] === method)?.children ?? [],
    );

  const filters = blocks
    .filter(({ text }) => /^(?:before|after|around)_action /.test(text) && isAllowed(text, name))
    .flatMap(({ text }) => text.split(/\w+: |:\w+ =>/)[0]!.match(/(?<=:)\w+/g) ?? []);
  if (filters.some((filter) => writes(bodyOf(filter), callees))) return undefined;

  // Ruby calls a method without brackets, so those in a condition are given some.
  const statements = bodyOf(name).map((each) => each.replace(/^((?:els)?if @?\w+\.\w+)$/, '$1()'));
  const rendered = statements.flatMap(
    (each) =>
      /\brender[ (]+(?:(?:action|template): |:(?:action|template) => )?[:"']([\w/]+)(?!\w| =>)/.exec(
        each,
      )?.[1] ?? [],
  );
  const views = [name, ...rendered].map(
    (view) => `app/views/${view.includes('/') ? '' : `${controller}/`}${view}.`,
  );
  const templates = code.files.filter(
    (each) =>
      /^[^.]*(?:\.html)?\.(?:erb|haml|slim)$/.test(each) &&
      views.some((view) => each.startsWith(view)),
  );
  return templates.length > 0 ? { file, statements, templates } : undefined;
}
