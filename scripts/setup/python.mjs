import fs from 'node:fs';
import path from 'node:path';
import { cache, run, succeeds, whenChanged, windows } from './steps.mjs';

const venv = path.join(cache, 'venv');

/** A program in the tests' virtual environment. */
export const inVenv = (name) =>
  windows ? path.join(venv, 'Scripts', `${name}.exe`) : path.join(venv, 'bin', name);

/** Installs Hermes and the plugin's checkers, which only the tests use. */
export function installPython() {
  whenChanged(path.join(venv, '.setup-stamp'), ['requirements-dev.txt'], () => {
    console.log('Installing Hermes Agent for the tests');
    if (!fs.existsSync(inVenv('pip'))) run(findPython(), ['-m', 'venv', venv]);
    run(inVenv('python'), ['-m', 'pip', 'install', '--quiet', '-r', 'requirements-dev.txt']);
  });
}

function findPython() {
  const supported = 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))';
  const python = ['python3', 'python3.13', 'python3.12', 'python3.11', 'python'].find((name) =>
    succeeds(name, ['-c', supported]),
  );
  if (!python) throw new Error('the tests need Python 3.11, 3.12 or 3.13 on PATH.');
  return python;
}
