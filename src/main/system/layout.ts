// Where Glance's own files are, whether it runs from source, from a build or as a packaged app.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

/** The programs that a build makes, each with its source. */
export const ENTRY_POINTS = {
  index: 'src/main/index.ts',
  headless: 'src/main/headless.ts',
  worker: 'src/main/imaging/worker/index.ts',
  cli: 'src/cli/index.ts',
};

export const packageRoot = findPackageRoot(import.meta.dirname);

export const { version } = JSON.parse(
  readFileSync(path.join(packageRoot, 'package.json'), 'utf8'),
) as { version: string };

export const entryPoint = (name: keyof typeof ENTRY_POINTS): string =>
  import.meta.filename.endsWith('.ts')
    ? path.join(packageRoot, ENTRY_POINTS[name])
    : path.join(packageRoot, 'out', 'main', `${name}.js`);

/** A Node that is not Electron. */
export function plainNode(): string {
  if (!process.versions.electron) return process.execPath;
  const binary = process.platform === 'win32' ? 'node.exe' : 'node';
  return process.env.GLANCE_NODE ?? createRequire(import.meta.url).resolve(`node/bin/${binary}`);
}

function findPackageRoot(folder: string): string {
  const found = existsSync(path.join(folder, 'package.json')) || folder === path.dirname(folder);
  return found ? folder : findPackageRoot(path.dirname(folder));
}
