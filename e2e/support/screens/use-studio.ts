import { afterAll } from 'vitest';
import { openStudio, type Studio } from './studio.ts';

/** A studio that closes with the test file. */
export async function useStudio(): Promise<Studio> {
  const studio = await openStudio();
  afterAll(() => studio.close());
  return studio;
}
