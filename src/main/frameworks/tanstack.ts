import { dottedSteps, fileRoutes, isParent } from '../source/file-router.ts';
import type { Framework } from './framework.ts';

export const tanstack: Framework = {
  name: 'TanStack',
  detect: { packages: /^@tanstack\/(?:\w+-(?:router|start)|router-plugin)$/ },
  routes(code) {
    const routes = fileRoutes(code, {
      page: /^(?:src|app)\/routes\/(?!__root)(.*?)(?:[./]route)?(?:\.lazy)?\.[jt]sx$/,
      steps: (name) => (/(?:^|\/)-/.test(name) ? undefined : dottedSteps(name)),
      layout: /\/routes\/__root\.[jt]sx$/,
      wraps: isParent,
    });
    // The generated tree imports every route.
    const declaredIn = code.matching(/routeTree\.gen\.[jt]s$/);
    return routes.map((route) => {
      const text = code.text(route.own[0]!);
      const isPage =
        route.isPage &&
        (!/\b(?:loader|beforeLoad|server)\b/.test(text) || /\bcomponent\b/.test(text));
      return { ...route, isPage, isClientRoute: true, declaredIn };
    });
  },
  serverMark: /\$_TSR/,
  loaderData: /\/_serverFn\//,
  programs: { 'front-end': 'vinxi' },
  badges: ['.tsqd-open-btn-container'],
};
