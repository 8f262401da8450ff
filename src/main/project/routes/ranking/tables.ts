// Routes that a file declares in code: a router's table, or a server's handlers.
import { toPattern } from './pattern.ts';
import type { Use } from './use.ts';

/** A use, narrowed to one of the names that it takes. */
export interface Drawn {
  use: Use;
  local?: string;
}

export interface DeclaredRoute {
  pattern: string;
  /** Whether another file may put it under a prefix. */
  mounted: boolean;
  isPage?: boolean;
  isClientRoute?: boolean;
  /** What it draws itself. */
  page: Drawn[];
  /** What the routes that hold it draw. */
  wrappers: Drawn[];
}

/** The part of the text that declares one route. */
interface TextRange {
  start: number;
  end: number;
}

const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[{}]|<Route\b|<\/Route>|\/?>/g;
const PATH = /\bpath\s*[:=]\s*\{?\s*["'`]([^"'`]*)["'`]/;
const DRAWS =
  /\b(?:element|[cC]omponents?|loadComponent|loadChildren|lazy|children)\s*[:=(]|^<Route/;
const HANDLER =
  /(?:@\w+\.(?:route|get)|\b(?:app|router|server)\.get|Route::(?:get|view))\(\s*["'`](\/[^"'`]*)["'`]/g;
/** React Router's `routes.ts`: `route('cart', 'routes/cart.tsx')` and `index('routes/home.tsx')`. */
const ROUTE_CALL = /\b(?:route\(\s*["']([^"']*)["'],|index\()\s*["'][^"']+\.[jt]sx["']/g;

export function readTable(text: string, uses: Use[]): DeclaredRoute[] {
  const inside = ({ start, end }: TextRange) =>
    uses.filter(({ at, takes }) => !takes && at >= start && at < end).map((use) => ({ use }));
  const calls = Array.from(text.matchAll(ROUTE_CALL), ({ 0: call, 1: path = '', index }) => ({
    pattern: toPattern(path),
    mounted: true,
    page: inside({ start: index, end: index + call.length }),
    wrappers: [],
  }));
  const found = [...text.matchAll(HANDLER)];
  const handlers = found.map(({ 0: call, 1: path, index: start }, index) => ({
    pattern: toPattern(path!),
    mounted: !/\bapp\.|Route::/.test(call),
    isPage: isPageHandler(text.slice(start, found[index + 1]?.index)),
    page: inside({ start, end: found[index + 1]?.index ?? text.length }),
    wrappers: [],
  }));
  const table = PATH.test(text) && /rout/i.test(text) ? nestedRoutes(text, uses) : [];
  return [...calls, ...handlers, ...table];
}

const isPageHandler = (body: string): boolean =>
  /\b(?:render\w*|TemplateResponse|view|sendFile)\(/.test(body) &&
  !/redirect|\.(?:commit|save|delete|remove|update|pop|append|push|splice)\(/i.test(body);

/** Objects such as `{ path, component, children }`, and `<Route path element>` tags. */
function nestedRoutes(text: string, uses: Use[]): DeclaredRoute[] {
  const routes: Array<TextRange & { path?: string; own: string; children: typeof routes }> = [];
  // Inner ranges end first, so each finds its children already listed.
  for (const range of rangesIn(text)) {
    const children = routes.filter(({ start }) => start > range.start);
    let own = text.slice(range.start, range.end);
    for (const { start, end } of children) {
      own =
        own.slice(0, start - range.start) + ' '.repeat(end - start) + own.slice(end - range.start);
    }
    const path =
      PATH.exec(own)?.[1] ?? (/\bindex\b(?:\s*: true|\s+\w+=)/.test(own) ? '' : undefined);
    const holds = children.length > 0 && /\bchildren\s*:|^<Route/.test(own);
    if (!DRAWS.test(own) || (path === undefined && !holds)) continue;
    routes.splice(routes.length - children.length, children.length, {
      ...range,
      path,
      own,
      children,
    });
  }

  const flatten = (level: typeof routes, prefix: string | undefined, wrappers: Drawn[]) =>
    level.flatMap(({ path, own, start, children }): DeclaredRoute[] => {
      const words = new Set(own.match(/[\w$]+/g));
      const page = uses.flatMap((use): Drawn[] => {
        if (!use.takes) return own[use.at - start]?.trim() ? [{ use }] : [];
        return [...use.takes.keys()]
          .filter((local) => words.has(local))
          .map((local) => ({ use, local }));
      });
      const whole =
        path === undefined || path.startsWith('/') ? (path ?? prefix) : `${prefix ?? '.'}/${path}`;
      const inner = flatten(children, whole, [...wrappers, ...page]);
      if (path === undefined || children.some((child) => child.path === '')) return inner;
      const pattern = toPattern(whole!.replace(/^\./, ''));
      return [
        {
          pattern,
          mounted: whole!.startsWith('.'),
          isClientRoute: true,
          isPage: !/^\/[:*]/.test(pattern),
          page,
          wrappers,
        },
        ...inner,
      ];
    });
  return flatten(routes, undefined, []);
}

function* rangesIn(text: string): Generator<TextRange> {
  const open: Array<{ start: number; kind: 'object' | 'tag' | 'element' }> = [];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const top = open.at(-1);
    if (token === '{') open.push({ start: index, kind: 'object' });
    else if (token === '<Route') open.push({ start: index, kind: 'tag' });
    else if (token === '>' && top?.kind === 'tag') top.kind = 'element';
    else if (top && token === { object: '}', tag: '/>', element: '</Route>' }[top.kind]) {
      yield { start: open.pop()!.start, end: index + token.length };
    }
  }
}
