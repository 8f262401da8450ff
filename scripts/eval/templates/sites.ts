// Other people's pages, all under the MIT licence. They are fetched when the suite first runs.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';

export interface Site {
  /** An npm package, and its version. */
  name: string;
  version: string;
  /** The folder of the package that is served. */
  root: string;
  pages: string[];
  /** The rules were written without a look at it. */
  heldOut: boolean;
}

export const SITES: Site[] = [
  {
    name: 'startbootstrap-sb-admin-2',
    version: '4.1.4',
    root: '.',
    heldOut: false,
    pages: ['index.html', 'register.html'],
  },
  {
    name: 'startbootstrap-creative',
    version: '7.0.7',
    root: 'dist',
    heldOut: false,
    pages: ['index.html'],
  },
  {
    name: 'gentelella',
    version: '1.4.0',
    root: '.',
    heldOut: false,
    pages: [
      'production/projects.html',
      'production/invoice.html',
      'production/pricing_tables.html',
    ],
  },
  {
    name: 'admin-lte',
    version: '2.4.18',
    root: '.',
    heldOut: true,
    pages: ['pages/widgets.html', 'pages/examples/profile.html', 'pages/mailbox/mailbox.html'],
  },
  {
    name: 'gentelella',
    version: '4.2.0',
    root: 'dist',
    heldOut: true,
    pages: ['production/orders.html', 'production/settings.html', 'production/landing.html'],
  },
  {
    name: 'startbootstrap-resume',
    version: '7.0.6',
    root: 'dist',
    heldOut: true,
    pages: ['index.html'],
  },
];

const CACHE = path.join(import.meta.dirname, '../../../.cache/templates');

/** The folder to serve. Only the package's own files are fetched, and none of its scripts is run. */
export function install({ name, version, root }: Site): string {
  const folder = path.join(CACHE, `${name}-${version}`);
  if (!existsSync(folder)) {
    const cwd = `${folder}.partial`;
    mkdirSync(cwd, { recursive: true });
    const shell = process.platform === 'win32';
    execFileSync('npm', ['pack', `${name}@${version}`, '--loglevel=error'], { cwd, shell });
    execFileSync('tar', ['-xzf', `${name}-${version}.tgz`], { cwd });
    renameSync(path.join(cwd, 'package'), folder);
    rmSync(cwd, { recursive: true });
  }
  return path.join(folder, root);
}
