import { tableRoutes } from '../source/script/route-tables.ts';
import type { Framework } from './framework.ts';

/** With React Router and react-admin, and the libraries whose routers are written alike. */
export const react: Framework = {
  name: 'React',
  detect: { packages: /^(?:react-dom|react-router-dom|react-admin|preact|solid-js)$/ },
  kind: 'web',
  routes: tableRoutes,
};
