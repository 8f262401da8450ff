import { tableRoutes } from '../source/script/route-tables.ts';
import type { Framework } from './framework.ts';

export const angular: Framework = {
  name: 'Angular',
  detect: { packages: /^@angular\/core$/ },
  kind: 'web',
  serverMark: /ng-server-context/,
  routes: tableRoutes,
  programs: { 'front-end': 'ng @angular/cli' },
  // Angular's older builder, which is webpack.
  announcements: { site: /\bopen your browser on $/ },
};
