import { execFileSync } from 'node:child_process';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import sharp, { type Sharp } from 'sharp';
import { describe, expect, test } from 'vitest';
import { checkout, scratch } from '../../../../testing/pictures.ts';
import { decode } from './decode.ts';

const { place, save } = scratch();
const decoded = async (image: Sharp | Buffer, name?: string) =>
  decode((await save(image, name)).frame);
const flat = (background: string) =>
  sharp({ create: { width: 16, height: 8, channels: 4, background } });

describe('ordinary images', () => {
  test.each([
    ['16-bit', flat('#f35369').toColourspace('rgb16').png(), [243, 83, 105]],
    ['palette', flat('#f35369').png({ palette: true }), [243, 83, 105]],
    ['interlaced', flat('#f35369').png({ progressive: true }), [243, 83, 105]],
    ['grey', flat('#606060').removeAlpha().toColourspace('b-w').png(), [96, 96, 96]],
    ['grey with alpha', flat('#00000080').toColourspace('b-w').png(), [127, 127, 127]],
    ['translucent', flat('#ff000080').png(), [255, 127, 127]],
    ['Display P3', flat('#f35369').withIccProfile('p3').png(), [243, 83, 105]],
    ['JPEG', flat('#f35369').jpeg(), [243, 83, 105]],
    ['WebP', flat('#f35369').webp(), [243, 83, 105]],
  ])('%s becomes opaque sRGB, whatever the file is called', async (kind, image, rgb) => {
    const { pixels } = await decoded(image, `${kind}.PNG`);
    expect(pixels.data).toHaveLength(16 * 8 * 4);
    for (const [channel, level] of [...rgb, 255].entries()) {
      expect(Math.abs(pixels.data[channel] - level)).toBeLessThanOrEqual(2);
    }
  });

  test.each(['png', 'jpeg'] as const)('a %s is turned as its EXIF says', async (format) => {
    const turned = await decoded(flat('#fff').withMetadata({ orientation: 6 }).toFormat(format));
    expect(turned).toMatchObject({ pixels: { width: 8, height: 16 }, isPlainPng: false });
  });

  test('only a lossy file counts as lossy', async () => {
    const images = [
      flat('#fff').jpeg(),
      flat('#fff').webp(),
      flat('#fff').webp({ lossless: true }),
    ];
    const results = await Promise.all(images.map((image) => decoded(image)));
    expect(results.map(({ lossy }) => lossy)).toEqual([true, true, false]);
  });

  test('raw rows are opaque whatever their fourth byte, and must fill their frame', async () => {
    const { frame } = await save(Buffer.from([1, 2, 3, 0, 4, 5, 6, 0]));
    const { pixels } = await decode({ ...frame, raw: { width: 2, height: 1, channels: 4 } });
    expect([...pixels.data]).toEqual([1, 2, 3, 255, 4, 5, 6, 255]);
    await expect(decode({ ...frame, raw: { width: 2, height: 2, channels: 3 } })).rejects.toThrow(
      '2x2',
    );
  });
});

describe('bad input is refused by name', () => {
  const half = async (image: Sharp) =>
    image.toBuffer().then((all) => all.subarray(0, all.length / 2));
  const claiming = async (side: number) => {
    const png = await flat('#fff').png().toBuffer();
    // The header's width and height, and its checksum.
    png.writeUInt32BE(side, 16);
    png.writeUInt32BE(side, 20);
    png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
    return png;
  };

  test.each([
    ['empty.png', Buffer.alloc(0), 'is empty'],
    ['text.png', Buffer.from('Not found'), 'is not a PNG, JPEG or WebP image'],
    ['vector.png', Buffer.from('<svg width="9" height="9"/>'), 'is not a PNG, JPEG or WebP image'],
    ['half.png', half(checkout()), 'is cut short or damaged'],
    ['half.jpg', half(checkout().jpeg()), 'is cut short or damaged'],
    ['half.webp', half(checkout().webp()), 'is cut short or damaged'],
    ['short.png', claiming(900), 'is cut short or damaged'],
    ['huge.png', claiming(20_000), 'is 20000x20000, which is over the limit of 100 megapixels'],
  ])('%s', async (name, bytes, fault) => {
    await expect(decoded(await bytes, name)).rejects.toThrow(`${place(name)} ${fault}.`);
  });

  test('a missing file and a folder', async () => {
    await expect(decode({ id: '', path: place('no.png') })).rejects.toThrow(
      'no.png does not exist.',
    );
    await expect(decode({ id: '', path: place('.') })).rejects.toThrow('is not a regular file.');
  });

  test.runIf(process.platform !== 'win32')('a FIFO, without waiting for a writer', async () => {
    execFileSync('mkfifo', [place('pipe.png')]);
    await expect(decode({ id: '', path: place('pipe.png') })).rejects.toThrow(
      'pipe.png is not a regular file.',
    );
  });

  test('a PNG damaged anywhere decodes whole or is refused by name', async () => {
    const png = await checkout({ scale: 0.1 }).withIccProfile('p3').toBuffer();
    const damage = fc.array(fc.tuple(fc.nat(png.length - 1), fc.nat(255)), {
      minLength: 1,
      maxLength: 3,
    });
    await fc.assert(
      fc.asyncProperty(damage, async (writes) => {
        const bytes = Buffer.from(png);
        for (const [at, value] of writes) bytes[at] = value;
        await decoded(bytes, 'fuzzed.png').then(
          ({ pixels }) => expect(pixels.data).toHaveLength(pixels.width * pixels.height * 4),
          (error: Error) => expect(error.message).toContain('fuzzed.png is '),
        );
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});
