// The rules of a Python file that tie a path to what answers a GET.
import { allBlocks, itemsAt } from './blocks.ts';
import { type Handler, statementsOnGet } from './handler.ts';
import { keyword, type Python } from './python.ts';

const RUNS_ON_GET = /^(?:async )?def (?:get|dispatch_request)\(/;

interface Rule {
  /** The name of the app or router that has it. */
  owner: string;
  path: string;
  /** Absent if it was not found. */
  handler?: Handler;
}

const takesGet = (items: string[]): boolean => /GET/i.test(keyword(items, 'methods') ?? 'GET');

/** Such as `@app.get('/orders')`. */
export function decoratedRules(python: Python, file: string): Rule[] {
  return python.read(file).definitions.flatMap((definition) =>
    (definition.decorators ?? []).flatMap((decorator) => {
      const owner = /^@([\w.]+)\.(?:route|get|api_route)\(/.exec(decorator)?.[1];
      const items = owner ? itemsAt(decorator, decorator.indexOf('(')) : [];
      const path = python.text(items[0], file);
      if (!owner || path === undefined || !takesGet(items)) return [];
      return { owner, path, handler: python.handlerOf(definition) };
    }),
  );
}

/** Such as `app.add_url_rule('/orders', view_func=orders)`, or a helper's call that comes to that. */
export function addedRules(
  python: Python,
  file: string,
  add: { method: string; handler: string },
): Rule[] {
  return allBlocks(python.read(file).blocks).flatMap(({ text }) => {
    const called = /^([\w.]+)\(/.exec(text)?.[1];
    const isDirect = called?.endsWith(`.${add.method}`);
    if (!called || !(isDirect || text.includes(add.handler))) return [];
    if (!isDirect && !onlyAdds(python, called, file, add.method)) return [];
    const items = itemsAt(text, called.length);
    const values = items.map((item) => item.replace(/^\w+ ?= ?/, ''));
    const [owner = '', paths = ''] = isDirect ? [called.replace(/\.\w+$/, ''), ...values] : values;
    const view = keyword(items, add.handler) ?? items.findLast((item) => !/^\w+ ?=/.test(item));
    if (!view || !takesGet(items)) return [];
    return (/^[[(]/.test(paths) ? itemsAt(paths, 0) : [paths]).flatMap((each) => {
      const path = python.text(each, file);
      return path === undefined ? [] : { owner, path, handler: viewOf(python, view, file) };
    });
  });
}

/** Whether a function of the project does no more than add its second argument's paths to its first. */
function onlyAdds(python: Python, name: string, file: string, method: string): boolean {
  const block = python.lookUp(name, file)?.block;
  if (!block?.text.startsWith('def ')) return false;
  const [owner, paths] = itemsAt(block.text, block.text.indexOf('(')).map(
    (parameter) => /\w*/.exec(parameter)![0],
  );
  const body = allBlocks(block.children).flatMap(({ text }) => (/^["']/.test(text) ? [] : text));
  const adding = `^(?:${owner}\\.${method}\\( ?${paths}|for (\\w+) in ${paths}:\n${owner}\\.${method}\\( ?\\1),.*$`;
  return new RegExp(adding).test(body.join('\n'));
}

/** The handler behind a function's name, or behind `SomeClass.as_view(...)`. */
function viewOf(python: Python, view: string, file: string): Handler | undefined {
  const name = /^([\w.]+)\.as_view\(/.exec(view)?.[1];
  if (!name) {
    const found = python.lookUp(view, file);
    return found?.block?.children.length ? python.handlerOf(found) : undefined;
  }
  const { classes, bases } = python.ancestry(name, file);
  const members = classes.flatMap(({ block }) => block!.children);
  const settings = members.map(({ text }) => text);
  // A base from another package may do anything.
  if (bases.some((base) => !/^(?:(?:Method)?View|object)$/.test(base)) || !takesGet(settings))
    return undefined;
  const home = classes[0]?.file ?? file;
  const decorators = [
    ...itemsAt(keyword(settings, 'decorators') ?? '', 0).map((each) => `@${each}`),
    ...settings.filter((text) => text.startsWith('@')),
  ];
  return {
    file: home,
    statements: members
      .filter(({ text }) => RUNS_ON_GET.test(text))
      .flatMap(({ children }) => statementsOnGet(children)),
    wrapping: python.handlerOf({ file: home, decorators }).wrapping,
  };
}
