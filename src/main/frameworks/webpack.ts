import type { Framework } from './framework.ts';

/** With Create React App, and the bundlers that speak as its dev server does. */
export const webpack: Framework = {
  name: 'webpack',
  detect: { packages: /^(?:webpack-dev-server|react-scripts)$/ },
  kind: 'web',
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
