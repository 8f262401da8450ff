// What a plain reading of ffmpeg's output gets wrong, each on a file made here.
import { readFile, rename, writeFile } from 'node:fs/promises';
import { execa } from 'execa';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { ffmpegHas } from '../../../src/main/media/ffmpeg/build.ts';
import { colour, footage, H264, tone } from '../../support/media/makers.ts';
import { useHarness } from '../../support/media/use-harness.ts';

const { at, ffmpeg, measure } = useHarness();
const made = async (args: string, name: string) => measure(await ffmpeg(args, name));
const near = (value: number, within: number) =>
  expect.toSatisfy((actual: number) => Math.abs(actual - value) <= within, `near ${value}`);

test('a recorded WebM with no duration in its header is as long as it decodes', async () => {
  const measured = await made(`${footage(3, '160x90')} -deadline realtime -live 1`, 'live.webm');
  expect(measured).toMatchObject({ duration_s: near(3, 0.05), motion: 1, warnings: [] });
});

test('a headerless VBR MP3 is as long as its samples', async () => {
  const noise = '-f lavfi -i anoisesrc=d=9:a=0.2 -af adelay=1000 -q:a 0 -write_xing 0';
  expect(await made(noise, 'vbr.mp3')).toMatchObject({ duration_s: near(10, 0.1), warnings: [] });
});

test('a streamed WAV with placeholder sizes is not cut short', async () => {
  await execa('espeak-ng', ['--stdout', 'One, two, three.'], { stdout: { file: at('tts.wav') } });
  expect((await readFile(at('tts.wav'))).readUInt32LE(4)).toBeGreaterThan(2e9);
  expect(await measure('tts.wav')).toMatchObject({ duration_s: near(1.5, 0.7), warnings: [] });
});

test('MP3s joined end to end are one sound', async () => {
  const part = await readFile(await ffmpeg(tone(1), 'part.mp3'));
  await writeFile(at('joined.mp3'), Buffer.concat([part, part, part, part, part]));
  expect(await measure('joined.mp3')).toMatchObject({ duration_s: near(5.2, 0.3), warnings: [] });
});

test('cover art does not make a song a video', async () => {
  await ffmpeg(`${colour('black')} -frames 1`, 'cover.png');
  const args = `${tone(2)} -i cover.png -map 1 -map 0 -c:v copy -disposition:v attached_pic`;
  expect(await made(args, 'song.mp3')).toMatchObject({ kind: 'sound', warnings: [] });
});

test('an animated WebP is a video, timed by its delays', async () => {
  const measured = await made(`${footage(3, '160x90')} -vf fps=5 -c:v libwebp_anim`, 'loop.webp');
  expect(measured).toMatchObject({
    kind: 'video',
    duration_s: near(3, 0.25),
    motion: 1,
    height: 90,
  });
});

test.for(['libvpx-vp9', 'libvpx'])('black on transparency from %s is not black', async (codec) => {
  const mark = 'format=yuva420p,lut=a=0,drawbox=20:20:100:100:black:fill:replace=1';
  const args = `${colour('black', 1)} -vf ${mark} -c:v ${codec} -auto-alt-ref 0`;
  const measured = await made(args, `${codec}.webm`);
  expect(measured).toMatchObject({ transparent: near(0.83, 0.02), warnings: [] });
});

test.for(['smpte2084', 'arib-std-b67'])('%s HDR of an odd size is tone-mapped', async (curve) => {
  const tags = `color_trc=${curve}:color_primaries=bt2020:colorspace=bt2020nc`;
  const args = `${footage(1)} -vf scale=321:181,format=yuv444p10le,setparams=${tags} -c:v ffv1`;
  const { note, warnings } = await made(args, `${curve}.mkv`);
  const able = await ffmpegHas('-filters', 'zscale');
  expect(note).toContain(able ? 'HDR, tone-mapped' : 'HDR that this ffmpeg cannot tone-map');
  expect(warnings).toEqual([]);
});

test.for([
  [90, 180, 320],
  [-90, 180, 320],
  [180, 320, 180],
])('a video turned by %i degrees is %ix%i', async ([degrees, width, height]) => {
  const bytes = await readFile(await ffmpeg(footage(1), 'turned.mp4'));
  // The options that set the track's matrix differ between versions of ffmpeg.
  const [cos, sin] = [Math.cos, Math.sin].map(
    (f) => Math.round(f((degrees * Math.PI) / 180)) << 16,
  );
  const matrix = bytes.lastIndexOf('tkhd') + 44;
  [cos, sin, 0, -sin, cos].forEach((value, cell) => bytes.writeInt32BE(value, matrix + cell * 4));
  await writeFile(at('turned.mp4'), bytes);
  expect(await measure('turned.mp4')).toMatchObject({ width, height });
});

test('opposite-phase stereo is as loud as it sounds', async () => {
  const measured = await made(`${tone(2)} -af pan=stereo|c0=c0|c1=-1*c0`, 'phase.wav');
  expect(measured).toMatchObject({ lufs: near(-18.8, 0.5), silences: [], warnings: [] });
});

test('a tone too brief for the loudness meter is told by its peak', async () => {
  expect((await made(tone(0.3), 'brief.wav')).note).toContain('peak -18.1 dB (too brief for LUFS)');
});

test.for([
  ['YCgCo', 'matrix_coefficients=8'],
  ['a reserved transfer', 'transfer_characteristics=3'],
])('a video tagged with %s, which ffmpeg 7 will not convert, is measured', async ([, tag]) => {
  const args = `${footage(0.6, '160x90')} ${H264} -bsf:v h264_metadata=${tag}`;
  const { filled, warnings, sheet_frames } = await made(args, 'tagged.mp4');
  expect([filled! > 0.5, warnings, sheet_frames.length]).toEqual([true, [], 3]);
});

test('an unusual frame rate and sample rate are said', async () => {
  const { note } = await made(`${footage(1, '160x90')} ${tone(1)} -r 15 -ar 8000`, 'slow.mp4');
  expect(note).toMatch(/; 8000 Hz, 1 channel; 1\d frames at 15 fps\. /);
});

test('black is black at 10 bits too', async () => {
  const measured = await made(`${colour('black')} -pix_fmt yuv420p10le -c:v ffv1`, 'ten-bit.mkv');
  expect(measured.brightness).toBeLessThan(2);
  expect(measured.note).toContain('almost black');
});

test('a silence of 0.9 s is listed, and one of 0.6 s is not', async () => {
  const gaps = "aeval='val(0)*not(between(t,1,1.9)+between(t,3,3.6))'";
  const { silences } = await made(`${tone(5)} -af ${gaps}`, 'gaps.wav');
  expect(silences).toEqual([{ start_s: near(1, 0.03), end_s: near(1.9, 0.03) }]);
});

test('a track that joins late is silent until then, and timed by the file', async () => {
  const gap = "aeval='val(0)*not(between(t,2.5,3.5))'";
  const args = `${footage(5, '160x90')} -itsoffset 1.5 ${tone(3.5)} -af ${gap}`;
  expect(await made(args, 'offset.mkv')).toMatchObject({
    silences: [
      { start_s: 0, end_s: near(1.5, 0.1) },
      { start_s: near(2.5, 0.1), end_s: near(3.5, 0.1) },
    ],
    warnings: [],
  });
});

test('samples that end like a line of text are all counted', async () => {
  const samples = Buffer.from(Array.from({ length: 4 * 800 }, (_, at) => (at % 2 ? 10 : 13)));
  await writeFile(at('raw'), samples);
  const measured = await made('-f f32le -ar 100 -i raw -c copy', 'newline.wav');
  expect(measured.duration_s).toBe(8);
});

test('a clip trimmed without encoding is as long as it plays', async () => {
  await ffmpeg(`${footage(6)} ${tone(6)} ${H264}`, 'uncut.mp4');
  const measured = await made('-ss 2.5 -i uncut.mp4 -c copy', 'trimmed.mp4');
  expect(measured).toMatchObject({ duration_s: near(3.5, 0.1), warnings: [] });
});

test.for([
  ['take:1.mp4', 'mp4', 'video'],
  ['-i.MP4', 'mp4', 'video'],
  ['a%d.png', 'png', 'still'],
  ['b%d.png', 'gif', 'video'],
  ['really-a-jpeg.png', 'jpg', 'still'],
  ['animated.png', 'apng', 'video'],
])('%s is read as the %s that it is', async ([name, format, kind]) => {
  const frames = kind === 'still' ? '-frames 1' : '';
  await rename(await ffmpeg(`${footage(1, '160x90')} ${frames}`, `source.${format}`), at(name));
  expect(await measure(name)).toMatchObject({ kind, width: 160, warnings: [] });
});

test.for([
  'width="0" height="0"><defs><linearGradient id="a"/></defs>',
  'style="display:none"><symbol id="a"><circle r="9"/></symbol>',
  'width="24" height="24" display="none"><defs><circle id="a" r="9"/></defs>',
])('<svg %s is a sprite sheet', async (rest) => {
  await writeFile(at('sheet.svg'), `<svg xmlns="http://www.w3.org/2000/svg" ${rest}</svg>`);
  const { note, warnings } = await measure('sheet.svg');
  expect(note).toContain('sheet.svg: definitions for a page to use, with no picture of its own.');
  expect(warnings).toEqual([]);
});

test('16-bit, palette, grey, P3 and rotated stills measure alike', async () => {
  const source = () => sharp(at('plain.png'));
  const { brightness } = await made(`${footage(1)} -frames 1 -vf hue=s=0`, 'plain.png');
  const variants = {
    'deep.png': source().toColourspace('rgb16'),
    'palette.png': source().png({ palette: true }),
    'grey.png': source().toColourspace('b-w'),
    'p3.png': source().withIccProfile('p3'),
    'sideways.JPG': source().rotate(270).withMetadata({ orientation: 6 }),
  };
  for (const [name, image] of Object.entries(variants)) {
    await image.toFile(at(name));
    const alike = { width: 320, height: 180, brightness: near(brightness!, 3), warnings: [] };
    expect(await measure(name), name).toMatchObject(alike);
  }
});
