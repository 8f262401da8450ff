import fs from 'node:fs';
import path from 'node:path';
import { root, run, whenChanged } from './steps.mjs';

/** Installs what a folder's lock file names. */
export function installPackages(folder) {
  const cwd = path.join(root, folder);
  const stamp = path.join(cwd, 'node_modules', '.setup-stamp');
  whenChanged(stamp, [path.join(folder, 'package-lock.json')], () => {
    console.log(`Installing npm packages in ${folder}`);
    // npm must not run on the Node inside node_modules, which it is about to replace.
    const PATH = process.env.PATH.split(path.delimiter)
      .filter((entry) => !entry.includes('node_modules'))
      .join(path.delimiter);
    // No package needs its script, and npm 10 would compile better-sqlite3, which comes built.
    const flags = ['--ignore-scripts', '--include=dev', '--include=optional', '--loglevel=error'];
    run('npm', ['ci', ...flags], { cwd, env: { ...process.env, PATH } });
  });
}

/**
 * npm scripts run on the Node that `node_modules/.bin` leads to. npm 10 deletes that link as it
 * drops the other systems' Nodes, whose command has the same name.
 */
export function linkNode(npm = (...args) => run('npm', args)) {
  if (fs.existsSync(path.join(root, 'node_modules', '.bin', 'node'))) return;
  npm('rebuild', '--ignore-scripts', '--silent');
}

/** Builds `out/`, unless its sources are those of the last time. */
export function buildApp() {
  const sources = fs
    .readdirSync(path.join(root, 'src'), { recursive: true })
    .map((file) => path.join('src', file))
    .filter((file) => fs.statSync(path.join(root, file)).isFile())
    .sort();
  const inputs = ['package-lock.json', 'electron.vite.config.ts', ...sources];
  whenChanged(path.join(root, 'out', '.setup-stamp'), inputs, () => {
    console.log('Building Glance');
    run('npm', ['run', '--silent', 'build']);
  });
}
