// Runs a program from the tests' Python environment, on any system.
import { spawnSync } from 'node:child_process';
import { inVenv } from './setup/python.mjs';

const [name, ...args] = process.argv.slice(2);
const { status, error } = spawnSync(inVenv(name), args, { stdio: 'inherit' });
if (error) console.error(`${name} is not installed; run "npm run setup -- --tests".`);
process.exit(status ?? 2);
