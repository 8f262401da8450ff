import type { Framework } from './framework.ts';

/** A bundle asks for a lazy chunk by its id, and the runtime turns that into a file's name. */
const CHUNK_ID = /__webpack_require__\.e\((?:\/\*.{0,200}?\*\/ ?)?\\?"([^"\\]+)\\?"/g;
const CHUNK_NAME = /__webpack_require__\.u = [^]{0,300}?(?:"([^"]*)" \+ )?chunkId \+ "([^"]*)"/;
const PUBLIC_PATH = /__webpack_require__\.p = "([^"]*)"/;

export const chunkIdsIn = (code: string): string[] =>
  Array.from(code.matchAll(CHUNK_ID), ([, id]) => id!);

/** With Create React App, and the bundlers that speak as its dev server does. */
export const webpack: Framework = {
  name: 'webpack',
  detect: { packages: /^(?:webpack-dev-server|react-scripts)$/ },
  kind: 'web',
  chunks(code) {
    const ids = chunkIdsIn(code);
    const [, before = '', after] = (ids.length > 0 && CHUNK_NAME.exec(code)) || [];
    if (after === undefined) return [];
    const base = PUBLIC_PATH.exec(code)?.[1] ?? '';
    return ids.map((id) => `${base}${before}${id}${after}`);
  },
  programs: {
    'front-end': `webpack webpack-cli webpack-dev-server react-scripts craco @craco/craco
      rsbuild @rsbuild/core rspack @rspack/cli`,
  },
  announcements: { app: /(?:^|[^\w\s]\s*|\s\s)Loopback:?\s+$/ },
  // Without a network, Create React App prints its address on a line of its own.
  reword: (output) => output.replace(/ in the browser\.\s{1,20}(?=http)/g, '\nLocal: '),
  hotReload: {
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
  overlay: {
    marker: '#webpack-dev-server-client-overlay >>> #webpack-dev-server-client-overlay-div',
    text: [],
  },
};
