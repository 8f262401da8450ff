// Runs the TypeScript tests and the plugin's Python tests side by side. Arguments go to Vitest.
import { execa } from 'execa';
import { packageRoot } from '../src/main/system/layout.ts';
import { inVenv } from './setup/python.mjs';

const run = execa({ cwd: packageRoot, preferLocal: true, reject: false });
const [vitest, pytest] = await Promise.all([
  run({
    stdio: 'inherit',
  })`vitest run --project e2e --project parts --project unit ${process.argv.slice(2)}`,
  // Held back, so that the two reports do not mix.
  run({ all: true })`${inVenv('pytest')} -q`,
]);
console.log(`The plugin's tests:\n${pytest.all || pytest.message}`);
process.exitCode = vitest.failed || pytest.failed ? 1 : 0;
