import { defineConfig } from 'vitest/config';

// Tests start real browsers and encoders, so their limits only catch a hang.
const limits = { testTimeout: 120_000, hookTimeout: 120_000 };
const oneAtATime = { ...limits, fileParallelism: false };

export default defineConfig({
  test: {
    expect: { poll: { timeout: 20_000 } },
    projects: [
      { extends: true, test: { name: 'unit', include: ['src/**/*.test.{ts,tsx}'], ...limits } },
      { extends: true, test: { name: 'e2e', include: ['e2e/*.test.ts'], ...oneAtATime } },
      { extends: true, test: { name: 'soak', include: ['e2e/soak/*.test.ts'], ...oneAtATime } },
    ],
  },
});
