import path from 'node:path';
import { fileRoutes } from '../source/file-router.ts';
import type { Framework } from './framework.ts';

export const svelteKit: Framework = {
  name: 'SvelteKit',
  detect: { packages: /^@sveltejs\/kit$/ },
  kind: 'web',
  serverMark: /__sveltekit/,
  routes: (code) =>
    fileRoutes(code, {
      page: /^src\/routes\/(.*\/|)\+page(?:@[^/]*)?\.(?:svelte|md|svx)$/,
      endpoint: /^src\/routes\/(.*\/|)\+server\.[jt]s$/,
      steps: (name) => name.split('/'),
      layout: /\/\+layout[^/]*$|^src\/app\.html$/,
      wraps: (file, page) => file.startsWith(`${path.posix.dirname(page)}/+page.`),
    }),
};
