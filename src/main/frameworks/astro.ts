import { fileRoutes, withoutIndex } from '../source/file-router.ts';
import type { Framework } from './framework.ts';

export const astro: Framework = {
  name: 'Astro',
  detect: { packages: /^astro$/, files: /^astro\.config\.\w+$/ },
  kind: 'web',
  serverMark: /astro-island|\/astro\//,
  // Its pages import their layouts.
  routes: (code) =>
    fileRoutes(code, {
      page: /^src\/pages\/(?!404\.|500\.)(.*)\.(?:astro|mdx?|html)$/,
      endpoint: /^src\/pages\/(.*)\.[jt]s$/,
      steps: (name) => (/(?:^|\/)_/.test(name) ? undefined : withoutIndex(name)),
    }),
  pageSources: /^src\/content\/.*\.mdx?$/,
  programs: { 'front-end': 'astro' },
  badges: ['astro-dev-toolbar >>> #dev-bar'],
};
