// npm runs this before it packs Glance, after it installs Glance's packages, and in the clone that
// it makes of a git URL.
import fs from 'node:fs';
import path from 'node:path';
import { linkNode } from './setup/node.mjs';
import { root, run, windows } from './setup/steps.mjs';

const { npm_config_global: global, npm_config_global_prefix: prefix } = process.env;
// On Windows a shell reads these, and would split a path with a space in it.
const locally = (...args) =>
  run('npm', [...args, '--global=false', '--prefix=.', '--loglevel=error'], {
    // "npm pack" prints the tarball's name, and nothing else may join it.
    stdio: ['ignore', process.stderr, process.stderr],
  });

if (global === 'true' && path.basename(root).startsWith('git-clone')) removeTemporaryLink();
const isBare = !fs.existsSync(path.join(root, 'node_modules', 'electron-vite'));
if (isBare) locally('ci', '--include=dev', '--ignore-scripts');
linkNode(locally);
locally('run', '--silent', 'build');

/**
 * Under "npm install --global GIT_URL", npm passes --global on to the install in its clone. That
 * replaces the package's folder with a link to the clone, which is about to be deleted. Nothing
 * is lost with the folder: npm unpacks a package with `bundleDependencies` before all others,
 * which is why package.json bundles one.
 */
function removeTemporaryLink() {
  const folder = path.join(prefix, windows ? '' : 'lib', 'node_modules', 'glance-companion');
  if (!fs.existsSync(folder) || fs.realpathSync(folder) !== fs.realpathSync(root)) return;
  fs.unlinkSync(folder);
  fs.mkdirSync(folder);
}
