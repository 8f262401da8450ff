import { afterAll } from 'vitest';
import { openStudio } from './studio.ts';

/** A studio that closes with the test file. */
export async function useStudio() {
  const studio = await openStudio();
  afterAll(() => studio.close());
  return studio;
}
