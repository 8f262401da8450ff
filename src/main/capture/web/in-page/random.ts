/** Asking who calls takes a stack, which a page that draws noise could not afford each time. */
const MAX_TRACED_CALLS = 500;
/** A minifier's names are shorter, and differ from one build to the next. */
const CALLER = /^\s*at (?:new |async )?([\w$.]{4,}) \(/;

/** Gives every load the same random numbers. */
export function seedRandom(): void {
  // The mulberry32 generator.
  const generator = (state: number) => () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  // Each function has numbers of its own, so that one more call elsewhere does not change its pick.
  const streams = new Map<string, () => number>();
  let calls = 0;
  Math.random = () => {
    const frame = calls++ < MAX_TRACED_CALLS ? new Error().stack?.split('\n', 3)[2] : undefined;
    const name = CALLER.exec(String(frame))?.[1] ?? '';
    const seed = [...name].reduce((sum, letter) => Math.imul(sum, 31) + letter.charCodeAt(0), 1);
    if (!streams.has(name)) streams.set(name, generator(seed));
    return streams.get(name)!();
  };

  const next = generator(2);
  const fill = crypto.getRandomValues.bind(crypto);
  const seeded: Partial<Crypto> = {
    getRandomValues(array) {
      // The real one refuses what is no array of integers.
      const { buffer, byteOffset, byteLength } = fill(array) as ArrayBufferView;
      const bytes = new Uint8Array(buffer, byteOffset, byteLength);
      for (const at of bytes.keys()) bytes[at] = next() * 256;
      return array;
    },
  };
  if (isSecureContext) {
    const digit = () => Math.floor(next() * 16).toString(16);
    seeded.randomUUID = () =>
      'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, digit) as ReturnType<
        Crypto['randomUUID']
      >;
  }
  Object.assign(crypto, seeded);
  window.__glanceUnseed = () => {
    for (const name of Object.keys(seeded)) Reflect.deleteProperty(crypto, name);
  };
}
