import { afterAll } from 'vitest';
import { type Harness, openHarness } from './harness.ts';

/** One harness for a whole test file. */
export function useHarness(): Harness {
  const harness = openHarness();
  afterAll(harness.close);
  return harness;
}
