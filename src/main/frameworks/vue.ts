import { tableRoutes } from '../source/script/route-tables.ts';
import type { Framework } from './framework.ts';

export const vue: Framework = {
  name: 'Vue',
  detect: { packages: /^vue(?:-router)?$/ },
  kind: 'web',
  routes: tableRoutes,
  programs: { 'front-end': 'vue-cli-service @vue/cli-service quasar' },
  badges: ['.vue-devtools__panel'],
};
