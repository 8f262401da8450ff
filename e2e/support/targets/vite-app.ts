import { type DevServer, startDevServer } from './dev-server.ts';

const FILES = {
  'package.json': '{ "name": "shop", "type": "module", "devDependencies": { "vite": "*" } }\n',
  'vite.config.js': `import react from '@vitejs/plugin-react';
export default { plugins: [react()], cacheDir: '.vite' };
`,
  'index.html': `<!doctype html>
<title>Shop</title>
<div id="root"></div>
<script type="module" src="/src/main.tsx"></script>
`,
  'src/main.tsx': `import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import './App.css';

createRoot(document.getElementById('root')!).render(<App />);
`,
  'src/App.tsx': `export function App() {
  return (
    <main>
      <h1>Checkout</h1>
      <p>Total 42.00</p>
      <button>Place order</button>
    </main>
  );
}
`,
  'src/App.css': `body { margin: 0; font: 18px sans-serif; background: #f1f5f9; }
main { width: 420px; margin: 80px auto; padding: 32px; background: #ffffff; }
button { padding: 12px 24px; border: 0; font: inherit; color: #ffffff; background: #2563eb; }
`,
};

/** A real Vite + React app with a checkout page. `files` add to its own, or replace them. */
export const startViteApp = (files: Record<string, string> = {}): Promise<DevServer> =>
  startDevServer({
    files: { ...FILES, ...files },
    modules: 'node_modules',
    command: (port) => [
      'node_modules/vite/bin/vite.js',
      ...['--host', '127.0.0.1', '--port', port, '--strictPort', '--configLoader', 'native'],
    ],
  });
