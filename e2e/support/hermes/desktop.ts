// A stand-in for Hermes Desktop: real React, and an SDK with only what its documentation promises.
import path from 'node:path';
import { build, type Rolldown } from 'vite';
import { packageRoot } from '../../../src/main/system/layout.ts';

const HOST = `
import { createElement } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import plugin from '@glance/desktop';

window.registered = [];
plugin.register({ register: (contribution) => window.registered.push(contribution) });
const root = createRoot(document.body.appendChild(document.createElement('main')));

window.draw = ({ path, url, result }) => {
  const resolveUrl = async () => url ?? Promise.reject(new Error('The file is gone.'));
  const fallback = createElement('p', null, 'Built-in viewer');
  const file = { path, name: 'compare.png', kind: 'image', mime: 'image/png', resolveUrl };
  const drawn = window.registered[0].data.render({ file, toolName: 'glance_check', result, fallback });
  flushSync(() => root.render(drawn));
};

// Resolves once every image has loaded or failed, and React has drawn what follows from that.
window.settled = async () => {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  for (let shown; shown !== document.body.innerHTML; ) {
    shown = document.body.innerHTML;
    await Promise.allSettled([...document.images].map((image) => image.decode()));
    await frame();
    await frame();
  }
};`;

/** A script that loads the plugin. It leaves `registered`, `draw` and `settled` on the window. */
export async function desktopScript({ mediaRenderers = true } = {}): Promise<string> {
  const modules: Record<string, string> = {
    'stand-in-host': HOST,
    '@hermes/plugin-sdk': mediaRenderers
      ? `export const TOOL_MEDIA_RENDERER_AREA = 'transcript.toolMedia';`
      : 'export const host = {};',
  };
  const { output } = (await build({
    root: packageRoot,
    configFile: false,
    logLevel: 'silent',
    resolve: { alias: { '@glance/desktop': path.join(packageRoot, 'plugin/desktop/plugin.js') } },
    plugins: [
      {
        name: 'stand-in',
        resolveId: (id) => (id in modules ? id : undefined),
        load: (id) => modules[id],
      },
    ],
    build: {
      write: false,
      rolldownOptions: { input: 'stand-in-host', output: { format: 'iife' } },
    },
  })) as Rolldown.RolldownOutput;
  return output[0].code;
}
