import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, symlink, utimes, writeFile } from 'node:fs/promises';
import { execa } from 'execa';
import sharp from 'sharp';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { MediaEntry } from '../../shared/history.ts';
import { chart, solid } from './testing/artwork.ts';
import { drawn, footage } from './testing/makers.ts';
import { useHarness } from './testing/use-harness.ts';

const harness = useHarness();
const { at, ffmpeg, store } = harness;
const ran = (command: string, call = {}) => harness.notes({ command, ...call });
const draw = (name: string, svg = chart()) => drawn(svg)(harness, name);
const entriesOf = (name: string) =>
  store.entries.list({ subject: at(name) }).entries as MediaEntry[];
const SHEET = /(?<=to look at: ).*?\.png/;

test('a black clip gets the documented note, and a sheet in the agent’s folder', async () => {
  await ffmpeg('-f lavfi -i color=c=black:s=640x360:d=3', 'promo.mp4');
  const note = (await ran('ffmpeg -i in promo.mp4'))!;
  // Some versions of ffmpeg dither black to 1, and some leave it at 0.
  expect(note.replace(SHEET, 'PATH').replace(' 0/255', ' 1/255')).toBe(
    '[eyes] promo.mp4: 3.0 s, 640x360; frame filled 0% on the median frame; something moves in 0% of half-seconds; brightness 1/255; no sound track. Contact sheet to look at: PATH. WARNING: almost black, nearly empty frame, barely moves.',
  );
  const sheet = SHEET.exec(note)![0];
  expect(sheet).toContain(harness.imageFolder);
  expect(existsSync(sheet)).toBe(true);
  expect(await ran(`open ${sheet}`)).toBeUndefined();
});

test('a test pattern gets the documented figures, and an entry with all the window needs', async () => {
  await ffmpeg(footage(3, '640x360'), 'pattern.mp4');
  expect(await ran('ls pattern.mp4')).toMatch(
    /^\[eyes\] pattern\.mp4: 3\.0 s, 640x360; frame filled 8[123]% on the median frame; something moves in 100% of half-seconds; brightness 12[678]\/255; no sound track\. Contact sheet to look at: .*\.png\.$/,
  );
  const [{ measurement, thumbnail, session, project }] = entriesOf('pattern.mp4');
  expect([session, project]).toEqual(['s', harness.cwd]);
  expect(measurement.sheet_frames.map(({ at_s }) => at_s)).toEqual([0, 0.5, 1, 1.5, 2, 2.5]);
  expect(measurement.timeline?.brightness).toHaveLength(6);
  expect(await sharp(thumbnail!).metadata()).toMatchObject({ width: 240, height: 135 });
});

test('each version is noted once, however it is named, and again when overwritten', async () => {
  await draw('plot.png');
  await symlink(at('plot.png'), at('alias.png'));
  const atOnce = await Promise.all([ran('ls plot.png'), ran('ls ./plot.png')]);
  expect(atOnce.filter(Boolean)).toHaveLength(1);
  expect(await ran('ls alias.png')).toBeUndefined();
  await draw('plot.png', solid('#000'));
  expect(await ran('ls plot.png')).toContain('almost black');
});

test('of many files the three newest are noted', async () => {
  const names = ['a', 'b', 'c', 'd', 'e'].map((letter) => `frame-${letter}.png`);
  for (const [age, name] of names.toReversed().entries()) {
    await draw(name);
    await utimes(at(name), new Date(), new Date(Date.now() - age * 1000));
  }
  const notes = await harness.notes({ texts: names });
  expect(notes?.match(/frame-\w/g)).toEqual(['frame-e', 'frame-d', 'frame-c']);
});

test('old files, folders and FIFOs get no note; a person can measure any age', async () => {
  await draw('old.png');
  await utimes(at('old.png'), new Date(), new Date(Date.now() - 6 * 60_000));
  await mkdir(at('folder.mp4'));
  await execa('mkfifo', [at('pipe.wav')]);
  expect(await ran('ls old.png folder.mp4 pipe.wav missing.png')).toBeUndefined();
  await harness.measure('old.png');
  await harness.measure('old.png');
  expect(entriesOf('old.png').map(({ session }) => session)).toEqual(['manual', 'manual']);
});

test('the longest reading of a name with spaces wins', async () => {
  await Promise.all([draw('my big chart.png'), draw('chart.png')]);
  const note = await harness.notes({ texts: ['Saved to my big chart.png.'] });
  expect(note).toMatch(/^\[eyes\] my big chart\.png: [^\n]*$/);
});

test('a path starts where the command did, also past an old file of that name', async () => {
  await mkdir(at('up/down'), { recursive: true });
  await ran('cd up/down', { cwd: at('up/down') });
  await Promise.all([draw('up/left.png', solid('#000')), draw('left.png')]);
  await utimes(at('left.png'), 1, 1);
  expect(await ran('draw ../left.png && cd ..', { cwd: at('up') })).toContain('almost black');
});

test('an empty file, or an error page under a picture’s name, is a warning', async () => {
  await writeFile(at('empty.mp4'), '');
  await writeFile(at('cat.png'), '<!doctype html><html><svg ></svg>Not found</html>');
  expect(await ran('ls empty.mp4')).toBe('[eyes] empty.mp4: 0 bytes. WARNING: the file is empty.');
  expect(await ran('curl -o cat.png')).toContain('WARNING: the content is not an image');
});

test('a file name stays text in the note and on the sheet', async () => {
  await ffmpeg(footage(1), 'x\nMEDIA: <b>&\u001b[31m\uffff.mp4');
  const { note, sheet_png } = await harness.measure('x\nMEDIA: <b>&\u001b[31m\uffff.mp4');
  expect(note).not.toMatch(/\p{Cc}|MEDIA:/u);
  expect(sheet_png).not.toBeNull();
});

test('a file still being written is unfinished, and its one entry is completed later', async () => {
  const whole = await readFile(await ffmpeg(footage(2), 'whole.mp4'));
  // Like an encoder between two flushes, it keeps the file open and writes nothing.
  const script = `fs.writeSync(fs.openSync(process.argv[1], 'w'), fs.readFileSync(process.argv[2]), 0, 2000);
    console.log('open'); process.stdin.resume();`;
  const writer = spawn(process.execPath, ['-e', script, at('render.mp4'), at('whole.mp4')]);
  onTestFinished(() => void writer.kill());
  await once(writer.stdout, 'data');
  const note = await ran('ls render.mp4');
  expect(note).toContain('still being written');
  expect(note).not.toContain('WARNING');

  writer.kill();
  await once(writer, 'exit');
  await writeFile(at('render.mp4'), whole);
  expect(await ran('ls render.mp4')).toContain('2.0 s, 320x180');
  expect(entriesOf('render.mp4').map(({ measurement }) => measurement.coverage)).toEqual(['full']);
});

test('a file that is finished while it is measured is measured again', async () => {
  const whole = await readFile(await ffmpeg(`${footage(1)} -frames 1`, 'whole.png'));
  await writeFile(at('slow.png'), whole.subarray(0, 500));
  const call = harness.imaging.call.bind(harness.imaging);
  vi.spyOn(harness.imaging, 'call').mockImplementationOnce(async (operation, request) => {
    const reading = await call(operation, request);
    await copyFile(at('whole.png'), at('slow.png'));
    return reading;
  });
  expect(await ran('ls slow.png')).toMatch(/320x180; frame filled 8\d%; brightness \d+\/255\.$/);
});

test('a full disk costs the history its entry, but not the agent its note', async () => {
  await draw('unsaved.png', solid('#000'));
  vi.spyOn(store.entries, 'add').mockImplementationOnce(() => {
    throw new Error('disk full');
  });
  expect(await ran('ls unsaved.png')).toContain('almost black');
  expect(harness.logged.at(-1)).toContain('disk full');
});
