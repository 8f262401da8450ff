import { availableParallelism } from 'node:os';
import path from 'node:path';
import { defineConfig } from 'vitest/config';

/** Tests wait on servers and browsers for part of their time, so one more file keeps the cores busy. */
const maxWorkers = Math.min(availableParallelism() + 1, 8);

export default defineConfig({
  test: {
    // Tests start real browsers and encoders, so their limits only catch a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
    // Node runs the source itself, as it does for users. Vite's runner maps every stack that Playwright takes.
    experimental: { viteModuleRunner: false },
    // Every app, worker and command that a test starts would strip and compile the source anew.
    env: { NODE_COMPILE_CACHE: path.join(import.meta.dirname, '.cache', 'compiled') },
    // Vitest takes projects by name, so the long e2e files start first and short ones fill the end.
    // Within a project the file that last took longest goes first, or else the largest.
    projects: [
      { extends: true, test: { name: 'e2e', include: ['e2e/*.test.ts'], maxWorkers } },
      { extends: true, test: { name: 'parts', include: ['e2e/parts/**/*.test.ts'], maxWorkers } },
      // These share their workers, since to start one takes longer than most of them do.
      {
        extends: true,
        test: { name: 'unit', include: ['src/**/*.test.{ts,tsx}'], maxWorkers, isolate: false },
      },
      { extends: true, test: { name: 'soak', include: ['e2e/soak/*.test.ts'], maxWorkers: 1 } },
    ],
  },
});
