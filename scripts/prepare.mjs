// npm runs this before it packs Glance, and in the clone that it makes of a git URL.
import fs from 'node:fs';
import path from 'node:path';
import { root, run, windows } from './setup/steps.mjs';

const { npm_config_global: global, npm_config_global_prefix: prefix } = process.env;
const locally = (args, cwd = root) =>
  run('npm', [...args, '--global=false', `--prefix=${cwd}`, '--loglevel=error'], {
    cwd,
    // "npm pack" prints the tarball's name, and nothing else may join it.
    stdio: ['ignore', process.stderr, process.stderr],
  });

const isBare = !fs.existsSync(path.join(root, 'node_modules', 'electron-vite'));
if (isBare || isTemporaryLink()) locally(['ci', '--include=dev', '--ignore-scripts']);
locally(['run', '--silent', 'build']);
if (isTemporaryLink()) replaceLink();

function installedAt() {
  return path.join(prefix, windows ? '' : 'lib', 'node_modules', 'glance-companion');
}

/**
 * Under "npm install --global GIT_URL", npm passes --global on to the install in its clone. That
 * puts a link to the clone, which is about to be deleted, where the packages were being unpacked.
 */
function isTemporaryLink() {
  if (global !== 'true' || !path.basename(root).startsWith('git-clone')) return false;
  return fs.existsSync(installedAt()) && fs.realpathSync(installedAt()) === fs.realpathSync(root);
}

/** Puts the packages back. npm then unpacks Glance's own files beside them. */
function replaceLink() {
  const folder = installedAt();
  fs.unlinkSync(folder);
  for (const name of ['package.json', 'package-lock.json', 'bin']) {
    fs.cpSync(path.join(root, name), path.join(folder, name), { recursive: true });
  }
  locally(['ci', '--include=optional', '--omit=dev', '--ignore-scripts'], folder);
  fs.rmSync(path.join(folder, 'package-lock.json'));
}
