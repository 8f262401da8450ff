// A screenshot of an overlay has no DOM to ask, so these are judged from pixels alone.
import { expect, onTestFinished, test } from 'vitest';
import { type DevServer, startDevServer } from './support/targets/dev-server.ts';
import { startViteApp } from './support/targets/vite-app.ts';
import { inspect } from '../src/main/judge/health/index.ts';
import { screenOf } from './support/screens/studio.ts';
import { useStudio } from './support/screens/use-studio.ts';

const studio = await useStudio();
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

test.each<[string, () => Promise<DevServer>, string, RegExp]>([
  [
    "Vite's overlay",
    () => startViteApp({ 'src/App.tsx': "import './missing';" }),
    'vite-error-overlay .window',
    /^Vite.*Failed to resolve import/,
  ],
  ["webpack's compile overlay", webpack('const total = ;'), 'iframe', /^webpack.*Unexpected token/],
  [
    "webpack's runtime overlay",
    webpack('setTimeout(() => { throw new Error("No cart yet"); }, 500);'),
    'iframe',
    /^webpack.*No cart yet/,
  ],
  ["Next.js's overlay", next, '[data-nextjs-dialog]', /^Next.js.*Cannot read properties/],
])(
  'a screenshot of %s is an error screen',
  async (_, start, overlay, reason) => {
    const server = await start();
    onTestFinished(() => server.close());
    const page = await studio.browser.newPage({ viewport: { width: 1280, height: 800 } });
    onTestFinished(() => page.close());
    page.setDefaultTimeout(0);
    await page.goto(server.url);
    await page.locator(overlay).waitFor();
    const reasonNow = async () => {
      const screen = await screenOf(await page.screenshot({ animations: 'disabled' }));
      return (await inspect(screen, { thorough: false })).problem?.reason;
    };
    await expect.poll(reasonNow, { timeout: 60_000 }).toMatch(reason);
  },
  300_000,
);
