import type { Codebase } from '../source/codebase.ts';
import { fileRoutes, isParent, withoutIndex } from '../source/file-router.ts';
import { isFrontEnd } from '../source/languages.ts';
import type { DeclaredRoute } from '../source/route.ts';
import { tableRoutes } from '../source/script/route-tables.ts';
import type { Framework } from './framework.ts';

/** The modules in which vue-router and vite-plugin-pages hand over the routes that they make of files. */
const MADE_ROUTES = /^(?:vue-router\/auto(?:-routes|\/routes)?|~pages|virtual:generated-pages)$/;

export const vue: Framework = {
  name: 'Vue',
  detect: { packages: /^vue(?:-router)?$/ },
  kind: 'web',
  routes: [tableRoutes, routesOfPages],
  programs: { 'front-end': 'vue-cli-service @vue/cli-service quasar' },
  badges: ['.vue-devtools__panel'],
};

function routesOfPages(code: Codebase): DeclaredRoute[] {
  const declaredIn = code.files
    .filter(isFrontEnd)
    .filter((file) => code.references(file).uses.some(({ name }) => MADE_ROUTES.test(name)));
  if (declaredIn.length === 0) return [];
  const says = (words: string) => declaredIn.some((file) => code.text(file).includes(words));
  const isHashed = says('createWebHashHistory(') || undefined;
  // For vue-router, a dot outside brackets divides steps too.
  const divider = says('vue-router/auto') ? /\/|\.(?![^[]*\])/g : /\//g;
  const routes = fileRoutes(code, {
    page: /^(?:src\/)?pages\/(.*)\.vue$/,
    steps: (name) => withoutIndex(name.replace(divider, '/')),
    wraps: (file, page) => /^(?:src\/)?layouts\/[^/]+$/.test(file) || isParent(file, page),
  });
  return routes.map((route) => ({ ...route, isClientRoute: true, isHashed, declaredIn }));
}
