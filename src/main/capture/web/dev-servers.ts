// What dev servers say to their pages about new code.
import type { DevServer, News } from '../../frameworks/framework.ts';
import { FRAMEWORKS } from '../../frameworks/index.ts';

export type { DevServer };

export const DEV_SERVERS: DevServer[] = FRAMEWORKS.flatMap(({ hotReload }) => hotReload ?? []);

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
