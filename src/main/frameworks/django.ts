import path from 'node:path';
import type { Codebase } from '../source/codebase.ts';
import type { DeclaredRoute } from '../source/route.ts';
import { allBlocks, itemsAt, literal } from '../source/server/blocks.ts';
import { type Handler, serverRoute, statementsOnGet } from '../source/server/handler.ts';
import { keyword, Python } from '../source/server/python.ts';
import type { Framework } from './framework.ts';

const MAX_DEPTH = 6;
/** The views of Django, django-filter and django-tables2 that only show something on a GET, each with its usual template. */
const GENERIC_VIEWS: Record<string, string> = {
  TemplateView: '',
  FormView: '',
  ListView: '{model}_list.html',
  FilterView: '{model}_filter.html',
  SingleTableView: '{model}_list.html',
  ArchiveIndexView: '{model}_archive.html',
  DetailView: '{model}_detail.html',
  CreateView: '{model}_form.html',
  UpdateView: '{model}_form.html',
  DeleteView: '{model}_confirm_delete.html',
  LoginView: 'registration/login.html',
  PasswordChangeView: 'registration/password_change_form.html',
  PasswordResetView: 'registration/password_reset_form.html',
};
const AUTH_URLS = `[path("login/", LoginView.as_view()), path("logout/", LogoutView.as_view()),
  path("password_change/", PasswordChangeView.as_view()),
  path("password_reset/", PasswordResetView.as_view())]`;
const INHERITED = /\bsuper\([^()]*\)\.(?:get\w*|dispatch|setup|render_to_response)\(/g;
const RUNS_ON_GET =
  /^(?:async )?def (?:get|dispatch|setup|get_(?!success)\w+|render_to_response)\(/;

export const django: Framework = {
  name: 'Django',
  routes,
  tokenGuard: { on: /\.CsrfViewMiddleware\b/, exempt: /\bcsrf_exempt\b/ },
  programs: { 'web server': 'django django-admin daphne' },
};

interface Place {
  path: string;
  declaredIn: string[];
}

function routes(code: Codebase): DeclaredRoute[] {
  const python = new Python(code);
  const setting = python.files
    .filter((file) => /settings/.test(file))
    .map((file) => python.text('ROOT_URLCONF', file))
    .find(Boolean);
  const file = setting && python.imported(setting, '')?.file;
  return file ? listed(python, 'urlpatterns', file, { path: '', declaredIn: [] }) : [];
}

/** The routes of a list of patterns, or of the variable that holds one. */
function listed(python: Python, list: string, file: string, above: Place): DeclaredRoute[] {
  if (above.declaredIn.length > MAX_DEPTH) return [];
  const declaredIn = [...above.declaredIn, file];
  const fills = (text: string) =>
    text.startsWith(list) &&
    /^(?:(?:: [^=]+)? ?\+?=|\.(?:append|extend|insert)\()/.test(text.slice(list.length));
  const parts = allBlocks(python.read(file).blocks).flatMap(({ text }) =>
    fills(text) ? text : [],
  );
  const text = parts.length > 0 ? parts.join(' ') : list;
  const found: DeclaredRoute[] = [];
  const calls = /\b(path|re_path|url)\(/g;
  for (let call; (call = calls.exec(text));) {
    const [first, view = ''] = itemsAt(text, calls.lastIndex - 1);
    // The patterns inside an `include` are read with it.
    calls.lastIndex = Math.max(calls.lastIndex, text.indexOf(view, calls.lastIndex) + view.length);
    const written = python.text(first, file);
    const step = call[1] === 'path' ? written : fromRegExp(written);
    if (step === undefined) continue;
    found.push(...routesOf(python, view, file, { path: above.path + step, declaredIn }));
  }
  return found;
}

function fromRegExp(source: string | undefined): string | undefined {
  const plain = source
    ?.replace(/^\^|\$$/g, '')
    .replace(/\((?:\?P<(\w+)>)?[^()]*\)/g, '<$1>')
    .replace(/\/\?$/, '/')
    .replace(/\\([.-])/g, '$1');
  return plain === undefined || /[\\[(|?*+]/.test(plain) ? undefined : plain;
}

function routesOf(python: Python, view: string, file: string, place: Place): DeclaredRoute[] {
  if (view.endsWith('.site.urls')) return adminRoutes(python, place);
  if (!view.startsWith('include(')) {
    const handler = handlerOf(python, view, file);
    return [serverRoute(python.code, { ...place, callees: python.callees }, handler)];
  }
  const [first = ''] = itemsAt(view.replace(/^include\( ?\(/, 'include('), 'include'.length);
  const module = literal(first);
  if (module === 'django.contrib.auth.urls') return listed(python, AUTH_URLS, file, place);
  if (first.startsWith('[')) return listed(python, first, file, place);
  const found = module ? python.imported(module, file) : python.lookUp(first, file);
  return found ? listed(python, found.name ?? 'urlpatterns', found.file, place) : [];
}

function handlerOf(python: Python, view: string, file: string): Handler | undefined {
  // A decorator such as `login_required(...)` may be called on the spot.
  const bare = view.replace(/^(?:(?![\w.]*as_view)[\w.]+(?:\([^()]*\))?\( ?)+/, '');
  const name = /^[\w.]*?(?=\.as_view|[^\w.]|$)/.exec(bare)![0];
  const found = python.lookUp(name, file);
  if (!bare.includes('.as_view(')) {
    const isGot = !found?.decorators?.some((each) => /require_POST|methods\((?!.*GET)/.test(each));
    return found?.block && isGot ? python.handlerOf(found) : undefined;
  }

  const { classes, bases } = python.ancestry(name, file);
  const members = classes.flatMap(({ block }) => block!.children);
  const settings = [...itemsAt(bare, bare.indexOf('(')), ...members.map(({ text }) => text)];
  const generic = bases.find((base) => Object.hasOwn(GENERIC_VIEWS, base));
  // A base from another package may do anything, unless it is a mixin.
  if (
    bases.some(
      (base) => !Object.hasOwn(GENERIC_VIEWS, base) && !/Mixin$|^View$|^object$/.test(base),
    )
  )
    return undefined;
  const model = /\w+(?=\.objects|$)/.exec(
    keyword(settings, 'model') ?? keyword(settings, 'queryset') ?? '',
  );
  const template =
    literal(keyword(settings, 'template_name')) ??
    GENERIC_VIEWS[generic ?? '']?.replace('{model}', model?.[0].toLowerCase() ?? '');
  const home = found?.file ?? file;
  return {
    file: home,
    statements: members
      .filter(({ text }) => RUNS_ON_GET.test(text))
      .flatMap(({ children }) => statementsOnGet(children))
      // A view is made for one request.
      .map((statement) => statement.replace(/^self\.(?=\w+ = )/, ''))
      // What its own bases do is among these statements, and other views' methods have the same names.
      .map((statement) => statement.replace(INHERITED, 'super(')),
    templates: generic ? [python.code.template(template!, home) ?? []].flat() : undefined,
  };
}

/** The admin's index, and the list of each model that an app registers. */
function adminRoutes(python: Python, place: Place): DeclaredRoute[] {
  const { code } = python;
  const page = (step: string, file: string, name: string) => {
    const templates = [name, 'base_site'].flatMap(
      (each) => code.template(`admin/${each}.html`, file) ?? [],
    );
    const mounting = { ...place, path: place.path + step };
    return {
      ...serverRoute(code, mounting, { file, statements: [], templates }),
      template: `${file} ${name}`,
    };
  };
  const lists = code.matching(/\/admin\.py$/).flatMap((file) =>
    allBlocks(python.read(file).blocks).flatMap(({ text }) => {
      const model = /^@?admin\.(?:site\.)?register\( ?(?:\w+\.)*(\w+)/.exec(text)?.[1];
      const app = path.posix.basename(path.posix.dirname(file));
      const isOwn = model && python.lookUp(model, file)?.file.includes(`${app}/`);
      return isOwn ? page(`${app}/${model.toLowerCase()}/`, file, 'change_list') : [];
    }),
  );
  return [page('', place.declaredIn.at(-1)!, 'index'), ...lists];
}
