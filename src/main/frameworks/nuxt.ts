import { fileRoutes, isParent, withoutIndex } from '../source/file-router.ts';
import type { Framework } from './framework.ts';

export const nuxt: Framework = {
  name: 'Nuxt',
  detect: {
    packages: /^nuxt$/,
    files: /^nuxt\.config\.\w+$/,
  },
  kind: 'web',
  serverMark: /__NUXT/,
  routes: (code) =>
    fileRoutes(code, {
      page: /^(?:src\/|app\/)?pages\/(.*)\.vue$/,
      endpoint: /^server\/(?:routes\/|(?=api\/))(.*?)(?:\.get)?\.[jt]s$/,
      steps: withoutIndex,
      wraps: (file, page) =>
        /^(?:src\/|app\/)?(?:app\.vue|layouts\/[^/]+)$/i.test(file) || isParent(file, page),
    }),
  programs: { 'front-end': 'nuxt nuxi @nuxt/cli' },
  // For a 404 it starts minimised, which makes it inert.
  overlay: { marker: 'nuxt-error-overlay >>> iframe:not([inert])', text: [] },
  badges: ['.nuxt-devtools-panel'],
};
