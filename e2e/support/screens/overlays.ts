// The error overlays of real dev servers. A screenshot of one has no DOM to ask.
import path from 'node:path';
import { startDevServer } from '../targets/dev-server.ts';
import { startViteApp } from '../targets/vite-app.ts';

const modules = 'e2e/apps/node_modules';

const webpack = (source: string) => () =>
  startDevServer({
    modules,
    files: {
      'package.json': '{}',
      'public/index.html': '<h1>Checkout</h1><p>Total 42.00</p><script src="/main.js"></script>',
      'src/index.js': source,
    },
    command: (port) => [
      'node_modules/webpack/bin/webpack.js',
      ...['serve', '--mode', 'development', '--host', '127.0.0.1', '--port', port],
    ],
  });

const next = () =>
  startDevServer({
    modules,
    files: {
      'package.json': '{}',
      'app/layout.js': 'export default ({ children }) => <html><body>{children}</body></html>;',
      'app/page.js': 'export default function Page({ cart }) {\n  return <p>{cart.price}</p>;\n}',
    },
    command: (port) => [
      'node_modules/next/dist/bin/next',
      'dev',
      '--webpack',
      '-H',
      '127.0.0.1',
      '-p',
      port,
    ],
  });

export const OVERLAYS = [
  {
    name: 'vite',
    start: () => startViteApp({ 'src/App.tsx': "import './missing';" }),
    selector: 'vite-error-overlay .window',
    says: /^Vite.*Failed to resolve import/,
  },
  {
    name: 'webpack-compile',
    start: webpack('const total = ;'),
    selector: 'iframe',
    says: /^webpack.*Unexpected token/,
  },
  {
    name: 'webpack-runtime',
    start: webpack('setTimeout(() => { throw new Error("No cart yet"); }, 500);'),
    selector: 'iframe',
    says: /^webpack.*No cart yet/,
  },
  {
    name: 'next',
    start: next,
    selector: '[data-nextjs-dialog]',
    says: /^Next.js.*Cannot read properties/,
  },
];

/** The screenshot that `GLANCE_EVAL_RECORD=1 npm run eval -- overlays` keeps for the tests. */
export const pictureOf = (name: string): string =>
  path.resolve(import.meta.dirname, '../../../fixtures/overlays', `${name}.png`);
