import { once } from 'node:events';
import { readFile, utimes, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { crc32 } from 'node:zlib';
import { execa } from 'execa';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { GlanceError } from '../../../src/shared/errors.ts';
import { Measurement } from '../../../src/shared/measurement.ts';
import { solid } from '../../support/media/artwork.ts';
import {
  drawn,
  encoded,
  footage,
  halved,
  type Maker,
  really,
  tone,
  written,
} from '../../support/media/makers.ts';
import { useHarness } from '../../support/media/use-harness.ts';

const harness = useHarness();
const { at, ffmpeg, measure } = harness;

async function countingServer() {
  const seen = { url: '', requests: 0 };
  const server = createServer((_, response) => void response.end(String(seen.requests++)));
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  seen.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return seen;
}

async function hugePng(file: string) {
  await drawn(solid('red'))(harness, file);
  const bytes = await readFile(file);
  bytes.writeUInt32BE(20_000, 16);
  bytes.writeUInt32BE(20_000, 20);
  bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
  await writeFile(file, bytes);
}

test.for<[string, string, (file: string) => unknown]>([
  ['missing.png', 'does not exist', () => {}],
  ['empty.wav', 'is empty', (file) => writeFile(file, '')],
  ['notes.mp4', 'is not an image, video or sound', (file) => writeFile(file, 'Hello, world.')],
  [
    'flat.svg',
    'has no width or height, so it shows nothing',
    (file) => writeFile(file, solid('red', 0)),
  ],
  ['pipe.mp4', 'is not a regular file', (file) => execa('mkfifo', [file])],
  ['huge.png', 'is 20000x20000, over the limit of 100 megapixels', hugePng],
  [
    'huge.svg',
    'is 12000x12000, over the limit of 100 megapixels',
    (file) => writeFile(file, solid('red', 12_000)),
  ],
])('%s is refused by name: it %s', async ([name, why, make]) => {
  await make(at(name));
  const error = await measure(name).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(GlanceError);
  expect((error as Error).message).toBe(`${at(name)} ${why}.`);
});

const BROKEN = 'is cut short or does not decode';
const [clip, frame] = [encoded(footage(1, '160x90')), encoded(`${footage(1)} -frames 1`)];

test.for<[string, string, Maker]>([
  ['half.png', BROKEN, halved(frame)],
  ['half.gif', BROKEN, halved(frame)],
  ['no-index.mp4', BROKEN, halved(clip)],
  ['png.mp4', 'is a bitmap image, not a video as its name says', really('png', frame)],
  ['mp4.png', 'is a video, not a bitmap image as its name says', really('mp4', clip)],
  ['mp4.mp3', 'is a video, not a sound as its name says', really('mp4', clip)],
  ['wav.mp4', 'is a sound, not a video as its name says', really('wav', encoded(tone(1)))],
  ['svg.png', 'is an SVG, not a bitmap image as its name says', written(solid('red'))],
])('a person is refused %s, and an agent is warned: it %s', async ([name, why, make]) => {
  await make(harness, name);
  await utimes(at(name), new Date(), new Date(Date.now() - 2000));
  await expect(measure(name)).rejects.toThrow(`${at(name)} ${why}.`);
  const note = await harness.notes({ command: `ls ${name}` });
  expect(note).toMatch(new RegExp(`WARNING: the (?:file|content) ${why}\\.$`));
});

test.for([
  ['<text>R&D</text>', "line 2: EntityRef: expecting ';' (write & as &amp;)"],
  ['<g>\n</text>', 'line 3: Opening and ending tag mismatch'],
  ['<use xlink:href="#a"/>', 'line 2: Namespace prefix xlink'],
])('an SVG with %j is told its line', async ([body, complaint]) => {
  await writeFile(at('bad.svg'), solid('red').replace('</svg>', `\n${body}</svg>`));
  await utimes(at('bad.svg'), 1, 1);
  await expect(measure('bad.svg')).rejects.toThrow(`so no browser draws it: ${complaint}`);
});

test('a playlist in disguise opens neither another file nor a URL', async () => {
  const server = await countingServer();
  await ffmpeg(footage(1), 'other.ts');
  const hls = (entry: string) =>
    `#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n${entry}\n#EXT-X-ENDLIST\n`;
  const playlists = [
    hls('other.ts'),
    hls(`${server.url}/a.ts`),
    'ffconcat version 1.0\nfile other.ts\n',
  ];
  for (const playlist of playlists) {
    await writeFile(at('list.mp4'), playlist);
    await expect(measure('list.mp4')).rejects.toThrow('is not an image, video or sound');
    // ffmpeg looks past an ID3 tag when it guesses a format.
    await writeFile(at('list.mp3'), `ID3\x04\0\0\0\0\0\0${playlist}`);
    await expect(measure('list.mp3')).rejects.toThrow('does not decode');
  }
  expect(server.requests).toBe(0);
});

test('an SVG draws nothing from outside itself, and is not called empty for that', async () => {
  const server = await countingServer();
  await drawn(solid('red'))(harness, 'beside.png');
  const images = [
    'beside.png',
    at('beside.png'),
    `file://${at('beside.png')}`,
    `${server.url}/a.png`,
  ]
    .map((href) => `<image href="${href}" width="99" height="99"/>`)
    .join('');
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99">${images}</svg>`;
  await writeFile(at('linked.svg'), svg);
  expect(await measure('linked.svg')).toMatchObject({ transparent: 1, warnings: [] });
  expect(server.requests).toBe(0);
});

test.for([
  ['fuzz.mp4', `${footage(1, '96x54')} ${tone(1)} -movflags faststart`],
  ['fuzz.wav', tone(1)],
  ['fuzz.gif', footage(1, '96x54')],
  ['fuzz.webp', `${footage(1, '96x54')} -c:v libwebp_anim`],
])('a mangled %s gives a valid record or a clear refusal', async ([name, args]) => {
  const whole = await readFile(await ffmpeg(args, name));
  const flips = fc.array(fc.tuple(fc.nat(600), fc.nat(255)), { minLength: 1, maxLength: 12 });
  const lengths = fc.oneof(fc.constant(whole.length), fc.nat(40), fc.nat(whole.length));
  const mangling = fc.asyncProperty(flips, lengths, async (changes, length) => {
    const bytes = Buffer.from(whole);
    for (const [offset, value] of changes) bytes[offset] = value;
    await writeFile(at(name), bytes.subarray(0, length));
    await utimes(at(name), 1, 1);
    const outcome = await measure(name).catch((error: unknown) => error);
    if (outcome instanceof GlanceError) expect(outcome.message).toContain(name);
    else expect(Measurement.parse(outcome).note).not.toMatch(/NaN|undefined|Infinity/);
  });
  await fc.assert(mangling, { seed: 7, numRuns: 4, endOnFailure: true });
});
