import { type FileRouter, fileRoutes, withoutIndex } from '../../source/file-router.ts';
import type { Framework } from '../framework.ts';
import { chunkIdsIn } from '../webpack.ts';

const APP_ROUTER: FileRouter = {
  page: /^(?:src\/)?app\/(.*\/|)page\.(?:[jt]sx?|mdx?)$/,
  endpoint: /^(?:src\/)?app\/(.*\/|)route\.[jt]sx?$/,
  // `_private`, `@slot` and `(.)intercepting` folders hold no page of their own.
  steps: (name) => (/(?:^|\/)(?:[_@]|\(\.)/.test(name) ? undefined : name.split('/')),
  layout: /^(?:src\/)?app\/(?:.*\/)?(?:layout|template)\.[jt]sx?$/,
};

const PAGES_ROUTER: FileRouter = {
  page: /^(?:src\/)?pages\/(?!_|404\.|500\.)(.*)\.(?:[jt]sx?|mdx?)$/,
  endpoint: /^(?:src\/)?pages\/(api\/.*)\.[jt]sx?$/,
  steps: withoutIndex,
  layout: /\/_(?:app|document)\.[jt]sx?$/,
};

/** Turbopack names the chunks that a page or an `import()` needs, relative to `/_next/`. */
const CHUNK =
  /["'](?:[\w/-]*\/_next\/)?(static\/(?:immutable\/)?chunks\/[^"'\\\s]+?\.(?:js|css))\\?["'?]/g;
/** Before 13.5 a page names its own chunks only so, each after its id, and has no tag for them. */
const CHUNK_WITH_ID = /(?<=:)static\/chunks\/[^"\\\s]+\.js/g;

export const next: Framework = {
  name: 'Next.js',
  detect: { packages: /^next$/, files: /^next\.config\.\w+$/ },
  kind: 'web',
  routes(code) {
    // A rewrite may hand a path to another server before a page that takes any path gets it.
    const rewrites = code
      .matching(/^next\.config\./)
      .some((file) => /\brewrites\b/.test(code.text(file)));
    return [...fileRoutes(code, APP_ROUTER), ...fileRoutes(code, PAGES_ROUTER)].map((route) =>
      rewrites && /^(?:\/[:*])+$/.test(route.pattern) ? { ...route, isPage: false } : route,
    );
  },
  compilesOnRequest: true,
  serverMark: /\/_next\//,
  loaderData: /\/_next\/data\//,
  chunks,
  programs: { 'front-end': 'next next-server next-router-worker' },
  // Before 13.5
  announcements: { site: /\bstarted server on \S+ url: $/ },
  hotReload: {
    socket: /\/_next\/(?:webpack-)?hmr /,
    news: {
      sync: 'hello',
      building: 'building',
      built: 'finished',
      serverComponentChanges: 'built',
      serverOnlyChanges: 'built',
      reloadPage: 'built',
    },
  },
  overlay: {
    marker: 'nextjs-portal >>> [data-nextjs-dialog]',
    text: [
      '#nextjs__container_errors_label',
      '#nextjs__container_errors_desc',
      '[data-nextjs-terminal], [data-nextjs-codeframe]',
    ],
  },
  issueCounter: 'nextjs-portal >>> [data-next-badge][data-error=true]',
  // The second is that of Next.js 15.0 and 15.1, which only a live page gets.
  badges: ['nextjs-portal >>> :is([data-next-badge-root], .nextjs-static-indicator-toast-wrapper)'],
};

function chunks(code: string, url: string): string[] {
  const base = /^(.*\/_next\/)/.exec(url)?.[1] ?? /["']([\w/-]*\/_next\/)static/.exec(code)?.[1];
  const withId = code.includes('__next_f') ? (code.match(CHUNK_WITH_ID) ?? []) : [];
  if (!base) return withId.map((name) => `/_next/${name}`);
  const named = Array.from(code.matchAll(CHUNK), ([, name]) => name!);
  const byId = chunkIdsIn(code).map((id) => `static/chunks/${id}.js`);
  return [...named, ...withId, ...byId].map((name) => base + name);
}
