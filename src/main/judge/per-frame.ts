import type { Pixels } from './types.ts';

/** Remembers what `compute` gave for a frame and a key, for as long as the frame lives. */
export function perFrame<Result, Key = void>(
  compute: (pixels: Pixels, key: Key) => Result,
): (pixels: Pixels, key: Key) => Result {
  const frames = new WeakMap<Pixels, Map<Key, Result>>();
  return (pixels, key) => {
    const results = frames.get(pixels) ?? new Map<Key, Result>();
    frames.set(pixels, results);
    if (!results.has(key)) results.set(key, compute(pixels, key));
    return results.get(key) as Result;
  };
}
