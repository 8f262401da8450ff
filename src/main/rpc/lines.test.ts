import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitLines } from './lines.ts';
import { decode, encode } from './wire.ts';

const cuts = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });

function read(stream: Buffer, sizes: number[], maxBytes: number) {
  const seen: Array<Buffer | 'too long'> = [];
  const onLine = (line: Buffer) => seen.push(line);
  const feed = splitLines({ maxBytes, onLine, onTooLong: () => seen.push('too long') });
  for (let start = 0, n = 0; start < stream.length; n++) {
    feed(stream.subarray(start, (start += sizes[n % sizes.length])));
  }
  return seen;
}

test('messages survive being cut anywhere, even inside a character', () => {
  const texts = fc.array(
    fc.string({ unit: fc.oneof(fc.string({ unit: 'binary' }), fc.constant('\n\ud800')) }),
  );
  const property = fc.property(texts, cuts, (sent, sizes) => {
    const stream = Buffer.from(sent.map((text) => encode({ text })).join(''));
    expect(read(stream, sizes, Infinity).map((line) => decode(line as Buffer)?.text)).toEqual(sent);
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test('a line that is too long is reported once, and costs its neighbours nothing', () => {
  const property = fc.property(fc.array(fc.nat(60)), cuts, (lengths, sizes) => {
    const lines = lengths.map((length, n) => `${n % 10}`.repeat(length));
    const seen = read(Buffer.from(lines.map((line) => `${line}\n`).join('')), sizes, 30);
    expect(seen.map(String)).toEqual(lines.map((line) => (line.length > 30 ? 'too long' : line)));
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
