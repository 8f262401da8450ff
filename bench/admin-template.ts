import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { startDevServer } from '../e2e/support/targets/dev-server.ts';
import { installPackages } from '../scripts/setup/node.mjs';

export const PEER_MODULES = path.join(import.meta.dirname, 'peer', 'node_modules');

/** Gentelella, a real admin template of 58 pages, from its sources under Vite. */
export function startAdminTemplate() {
  installPackages('bench/peer');
  const root = path.join(PEER_MODULES, 'gentelella');
  const sources = ['src', 'production']
    .flatMap((folder) =>
      readdirSync(path.join(root, folder), { recursive: true, withFileTypes: true }),
    )
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => path.relative(root, path.join(parentPath, name)));
  // Its fonts come from a public host, which would put the network in the timings.
  const read = (name: string) =>
    readFileSync(path.join(root, name), 'utf8').replace(/<link [^>]*https:\/\/fonts\.[^>]*>/g, '');
  return startDevServer({
    files: Object.fromEntries(
      [...sources, 'package.json', 'vite.config.js'].map((name) => [name, read(name)]),
    ),
    modules: 'bench/peer/node_modules',
    command: (port) => [
      'node_modules/vite/bin/vite.js',
      ...['--host', '127.0.0.1', '--port', port, '--strictPort', '--no-open'],
    ],
  });
}
