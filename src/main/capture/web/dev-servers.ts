// What dev servers say to their pages about new code, a row for each.

/**
 * - `hello`: the server will announce changes from now on.
 * - `building`: it has seen a change and cannot serve it yet.
 * - `finished`: a build has ended. Servers repeat this, so it is news only after `building`.
 * - `built`: it serves new code.
 */
export type News = 'hello' | 'building' | 'finished' | 'built';

export interface DevServer {
  /** Matched against a WebSocket's path and subprotocol, with a space between. */
  socket: RegExp;
  /** By the `type` of a message. */
  news: Record<string, News>;
  /** The message that a page has to send before it is greeted. */
  opening?: RegExp;
}

export const DEV_SERVERS: DevServer[] = [
  // Vite, and so Nuxt, Astro, SvelteKit and Angular
  {
    socket: / vite-hmr$/,
    news: { connected: 'hello', update: 'built', 'full-reload': 'built', error: 'built' },
  },
  // Next.js
  {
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
  // Metro, and so Expo
  {
    socket: /^\/hot $/,
    opening: /"register-entrypoints"/,
    news: { 'bundle-registered': 'hello', 'update-start': 'building', 'update-done': 'finished' },
  },
  // webpack-dev-server
  {
    socket: /^\/(?:ws|ng-cli-ws) /,
    news: {
      hot: 'hello',
      liveReload: 'hello',
      invalid: 'building',
      ok: 'finished',
      'still-ok': 'finished',
      warnings: 'finished',
      errors: 'finished',
      'static-changed': 'built',
    },
  },
];

/** The paths and subprotocols over which these and other tools tell of builds, matched as `socket` is. */
export const HOT_RELOAD =
  /hmr|^vite-|^\/__nuxt|^\/(?:hot|message|ng-cli-ws) |reload|browser-sync|sockjs-node|^\/esbuild /;

/** The paths at which a page waits for new code with ordinary requests, as MkDocs' pages do. */
export const RELOAD_POLL = /\/(?:live[-_]?reload|browser-sync|sockjs-node)(?:[/?]|$)/;

/** What a WebSocket message means, if it is in the language of one of `servers`. */
export function readNews(payload: string, servers: DevServer[]): News | undefined {
  const type = typeOf(payload);
  return servers.find(({ news }) => Object.hasOwn(news, type))?.news[type];
}

function typeOf(payload: string): string {
  try {
    // Next.js called it `action` before version 16.
    const { type, action } = JSON.parse(payload) as Record<string, unknown>;
    return String(action ?? type);
  } catch {
    return '';
  }
}
