import type { Framework } from '../framework.ts';

/** Nuxt, Astro, SvelteKit and Angular run on it, and reload and report errors as it does. */
export const vite: Framework = {
  name: 'Vite',
  detect: { packages: /^vite$/ },
  kind: 'web',
  programs: { 'front-end': 'vite vite-plus rolldown-vite' },
  // Next.js, Nuxt, Astro, Angular, Create React App, Storybook and serve say the same.
  announcements: { app: /(?:^|[^\w\s]\s*|\s\s)Local:?\s+$/ },
  hotReload: {
    socket: / vite-hmr$/,
    news: { connected: 'hello', update: 'built', 'full-reload': 'built', error: 'built' },
  },
  overlay: { marker: 'vite-error-overlay >>> .window', text: ['.message-body', '.file', '.frame'] },
};
