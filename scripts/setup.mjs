// Makes a fresh clone ready to run, or with --tests ready to test. It runs on Node 20 before any
// package is installed, and each step does nothing when its work is already done.
import { installElectron } from './setup/electron.mjs';
import { buildApp, installPackages, linkNode } from './setup/node.mjs';
import { installPython } from './setup/python.mjs';
import { installSystemPackages } from './setup/system.mjs';

const forTests = process.argv.includes('--tests');

try {
  installSystemPackages({ forTests });
  installPackages('.');
  linkNode();
  installElectron({ required: forTests && process.env.CI === 'true' });
  buildApp();
  if (forTests) {
    installPackages('e2e/apps');
    installPackages('e2e/agents');
    installPython();
  }
} catch (error) {
  console.error(`Setup failed: ${error.message}`);
  process.exit(2);
}
