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
}

/** The rules were written or mended with these in view. */
export const PRACTICE: Site[] = [
  {
    name: 'startbootstrap-sb-admin-2',
    version: '4.1.4',
    root: '.',
    pages: ['index.html', 'register.html'],
  },
  {
    name: 'startbootstrap-creative',
    version: '7.0.7',
    root: 'dist',
    pages: ['index.html'],
  },
  {
    name: 'gentelella',
    version: '1.4.0',
    root: '.',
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
    pages: ['pages/widgets.html', 'pages/examples/profile.html', 'pages/mailbox/mailbox.html'],
  },
  {
    name: 'gentelella',
    version: '4.2.0',
    root: 'dist',
    pages: ['production/orders.html', 'production/settings.html', 'production/landing.html'],
  },
  {
    name: 'startbootstrap-resume',
    version: '7.0.6',
    root: 'dist',
    pages: ['index.html'],
  },
];

/** No verdict's rule was written with these in view. A site moves to PRACTICE once one is. */
export const HELD_OUT: Site[] = [
  { name: 'tabler-ui', version: '0.0.34', root: 'dist', pages: ['index.html', 'profile.html'] },
  { name: 'admin-lte', version: '3.2.0', root: '.', pages: ['pages/examples/projects.html'] },
  { name: 'startbootstrap-agency', version: '7.0.12', root: 'dist', pages: ['index.html'] },
  { name: 'startbootstrap-sb-admin', version: '7.0.7', root: 'dist', pages: ['index.html'] },
  { name: 'startbootstrap-clean-blog', version: '6.0.9', root: 'dist', pages: ['post.html'] },
  {
    name: 'startbootstrap-modern-business',
    version: '5.0.7',
    root: 'dist',
    pages: ['pricing.html'],
  },
];

/** As npm names the package's archive. */
export const nameOf = ({ name, version }: Site): string =>
  `${name.replace('@', '').replace('/', '-')}-${version}`;

const CACHE = path.join(import.meta.dirname, '../../.cache/templates');

/** The folder to serve. Only the package's own files are fetched, and none of its scripts is run. */
export function install(site: Site): string {
  const { name, version, root } = site;
  const folder = path.join(CACHE, nameOf(site));
  if (!existsSync(folder)) {
    const cwd = `${folder}.partial`;
    mkdirSync(cwd, { recursive: true });
    const shell = process.platform === 'win32';
    execFileSync('npm', ['pack', `${name}@${version}`, '--loglevel=error'], { cwd, shell });
    execFileSync('tar', ['-xzf', `${nameOf(site)}.tgz`], { cwd });
    renameSync(path.join(cwd, 'package'), folder);
    rmSync(cwd, { recursive: true });
  }
  return path.join(folder, root);
}
