// Ways to make a media file, each taking the harness and the file's name.
import { readFile, rename, stat, truncate, writeFile } from 'node:fs/promises';
import { execa } from 'execa';
import sharp from 'sharp';
import type { Harness } from './harness.ts';

export type Maker = (harness: Harness, name: string) => Promise<unknown>;

export const H264 = '-c:v libx264 -preset veryfast -pix_fmt yuv420p';
const SCRIPT = 'Welcome to the launch. Today, we show three things. First, the new checkout.';

export const footage = (seconds: number, size = '320x180') =>
  `-f lavfi -i testsrc2=s=${size}:r=25:d=${seconds}`;
export const tone = (seconds: number) => `-f lavfi -i sine=d=${seconds}`;
export const colour = (name: string, seconds = 3) =>
  `-f lavfi -i color=c=${name}:s=320x180:d=${seconds}`;
/** A filter that paints the frame over for a while. */
export const paint = (name: string, from: number, to: number) =>
  `drawbox=c=${name}:t=fill:enable='gte(t,${from})*lt(t,${to})'`;

export const encoded =
  (args: string): Maker =>
  (harness, name) =>
    harness.ffmpeg(args, name);

export const written =
  (content: string | Buffer): Maker =>
  ({ at }, name) =>
    writeFile(at(name), content);

export const drawn =
  (svg: string): Maker =>
  ({ at }, name) =>
    sharp(Buffer.from(svg)).toFile(at(name));

/** Encodes pictures, which `args` finds at `PICTURES`. */
export const filmed =
  (pictures: string[], args: string): Maker =>
  async (harness, name) => {
    await Promise.all(pictures.map((svg, index) => drawn(svg)(harness, `${name}-${index}.png`)));
    await harness.ffmpeg(args.replace('PICTURES', `${name}-%d.png`), name);
  };

/** Encodes about five seconds of speech, which `args` finds at `SPEECH`. */
export const spoken =
  (args: string, script = SCRIPT): Maker =>
  async (harness, name) => {
    await execa('espeak-ng', ['-m', '-a', '80', '-w', harness.at(`${name}-voice.wav`), script]);
    await harness.ffmpeg(args.replace('SPEECH', `${name}-voice.wav`), name);
  };

/** Makes a file of the format that `extension` stands for, whatever its name says. */
export const really =
  (extension: string, make: Maker): Maker =>
  async (harness, name) => {
    await make(harness, `${name}.${extension}`);
    await rename(harness.at(`${name}.${extension}`), harness.at(name));
  };

/** Three WAV files end to end, under one more header if `isWrapped`. */
export const joinedWavs =
  (isWrapped: boolean): Maker =>
  async (harness, name) => {
    const part = await readFile(await harness.ffmpeg(`${tone(1)} -bitexact`, `part-${name}`));
    const whole = Buffer.concat([part.subarray(0, isWrapped ? 44 : 0), part, part, part]);
    if (isWrapped) {
      whole.writeUInt32LE(whole.length - 8, 4);
      whole.writeUInt32LE(whole.length - 44, 40);
    }
    await writeFile(harness.at(name), whole);
  };

export const halved =
  (make: Maker): Maker =>
  async (harness, name) => {
    await make(harness, name);
    await truncate(harness.at(name), (await stat(harness.at(name))).size >> 1);
  };

/** Overwrites a stretch in the middle of the file. */
export const scratched =
  (make: Maker): Maker =>
  async (harness, name) => {
    await make(harness, name);
    const bytes = await readFile(harness.at(name));
    await writeFile(
      harness.at(name),
      bytes.fill(0x55, bytes.length >> 1, Math.round(bytes.length * 0.56)),
    );
  };
