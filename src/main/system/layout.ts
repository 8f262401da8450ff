// Where Glance's own files are, whether it runs from source, from a build or as a packaged app.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { attempt } from './attempt.ts';

/** The programs that a build makes, each with its source. */
export const ENTRY_POINTS = {
  index: 'src/main/index.ts',
  headless: 'src/main/headless.ts',
  worker: 'src/main/imaging/worker/index.ts',
  cli: 'src/cli/index.ts',
  hook: 'src/cli/hook/index.ts',
  // What the hook loads only if it must start the app.
  client: 'src/cli/app.ts',
};

export const packageRoot = findPackageRoot(import.meta.dirname);

export const { version } = JSON.parse(
  readFileSync(path.join(packageRoot, 'package.json'), 'utf8'),
) as { version: string };

export const entryPoint = (name: keyof typeof ENTRY_POINTS): string =>
  import.meta.filename.endsWith('.ts')
    ? path.join(packageRoot, ENTRY_POINTS[name])
    : path.join(packageRoot, 'out', 'main', `${name}.${name === 'hook' ? 'cjs' : 'js'}`);

/** Worked out at the start, while the link still leads to the Node that runs. */
const ownNode = lastingPath(process.execPath);

/** A Node that is not Electron, by a path that is fit to record. */
export function plainNode(): string {
  if (!process.versions.electron) return ownNode;
  const load = createRequire(path.join(packageRoot, 'package.json'));
  const bundled = load('./bin/bundled-node.cjs') as () => string | undefined;
  return process.env.GLANCE_NODE ?? bundled() ?? 'node';
}

/** Homebrew and Snap delete a version's folder after an upgrade, but keep a link to the current one. */
export function lastingPath(file: string): string {
  const linked = file
    .replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/')
    .replace(/(\/snap\/[^/]+)\/x?\d+\//, '$1/current/');
  return attempt(() => realpathSync(linked)) === file ? linked : file;
}

function findPackageRoot(folder: string): string {
  const found = existsSync(path.join(folder, 'package.json')) || folder === path.dirname(folder);
  return found ? folder : findPackageRoot(path.dirname(folder));
}
