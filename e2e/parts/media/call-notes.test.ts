import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, rm, symlink, utimes, writeFile } from 'node:fs/promises';
import { execa } from 'execa';
import sharp from 'sharp';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { MediaEntry } from '../../../src/shared/history.ts';
import { card, chart, solid } from '../../support/media/artwork.ts';
import { drawn, footage } from '../../support/media/makers.ts';
import { useHarness } from '../../support/media/use-harness.ts';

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
  const [{ measurement, thumbnail, session, project, agent }] = entriesOf('pattern.mp4');
  expect([session, project, agent]).toEqual(['s', harness.cwd, 'tester']);
  expect(measurement.sheet_frames).toHaveLength(8);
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

test('of many files those with warnings are noted first, and the rest share a sheet', async () => {
  const names = [...'abcdef'].map((letter) => `frame-${letter}.png`);
  for (const [age, name] of names.toReversed().entries()) {
    await draw(name, name === 'frame-a.png' ? solid('#000') : card(name));
    await utimes(at(name), new Date(), new Date(Date.now() - age * 1000));
  }
  const notes = (await harness.notes({ command: 'python frames.py', written: names.map(at) }))!;
  expect(notes.match(/frame-\w/g)).toEqual(['frame-a', 'frame-f', 'frame-e']);
  const last = notes.split('\n')[3];
  expect(last).toMatch(/^\[eyes\] 3 more files examined, no warnings\. Overview to look at: /);
  expect((await sharp(SHEET.exec(last)![0]).metadata()).width).toBeGreaterThan(800);
  expect(await harness.notes({ texts: names })).toBeUndefined();
});

test('warnings beyond the three notes are named, and do not flood the history', async () => {
  const names = Array.from({ length: 32 }, (_, index) => `blank-${index}.png`);
  await draw('blank.png', solid('#000', 20));
  for (const name of names) await copyFile(at('blank.png'), at(name));
  expect(await harness.notes({ written: names.map(at) }, 'flood')).toMatch(
    /29 more files examined, 29 with warnings\. Overview of 25 to .*WARNING: blank-\d+\.png \(almost black\), .* and 19 more\.$/,
  );
  expect(store.entries.list({ session: 'flood' }).entries).toHaveLength(28);
});

test('a file is told against its previous version', async () => {
  const redrawn = async (svg: string) => {
    await draw('logo.png', svg);
    return /Against the previous version: (.*?)\. Picture/.exec((await ran('ls logo.png'))!)?.[1];
  };
  expect(await redrawn(solid('#000'))).toBeUndefined();
  expect(await redrawn(solid('#000'))).toBe('unchanged');
  expect(await redrawn(card('Sale 10', '#333'))).toMatch(
    /^size 400x400 → 640x360, .*brightness 0 → 5\d; warnings gone: almost black, nearly empty frame$/,
  );
  expect(await redrawn(card('Sale 01', '#333'))).toBe('changed, with the same figures');
  expect(await redrawn(solid('#888'))).toMatch(/; new warnings: nearly empty frame$/);
});

test('the user is told of a turn’s warnings, until the file is mended or removed', async () => {
  const line = (turn = 't') => harness.media.standingWarnings('told', turn);
  await Promise.all([draw('hero.png', solid('#000')), writeFile(at('intro.mp4'), '')]);
  await harness.notes({ written: [at('hero.png')] }, 'told');
  await harness.notes({ written: [at('intro.mp4')] }, 'told');
  expect(line()).toBe(
    'Warnings still stand on hero.png (almost black), intro.mp4 (the file is empty).',
  );
  expect(line('next')).toBeUndefined();
  await rm(at('intro.mp4'));
  expect(line()).toBe('A warning still stands on hero.png (almost black).');
  await draw('hero.png');
  await harness.notes({ written: [at('hero.png')] }, 'told');
  expect(line()).toBeUndefined();
});

test('an agent with no folder for pictures is given the stored one', async () => {
  await draw('stored.png');
  const note = await ran('ls stored.png', { imageFolder: undefined });
  expect(SHEET.exec(note!)![0]).toBe(entriesOf('stored.png')[0].measurement.sheet_png);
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
  expect(await ran('ls slow.png')).toMatch(
    /320x180; frame filled 8\d%; brightness \d+\/255\. Picture to look at: \S+$/,
  );
});

test('a full disk costs the history its entry, but not the agent its note', async () => {
  await draw('unsaved.png', solid('#000'));
  vi.spyOn(store.entries, 'add').mockImplementationOnce(() => {
    throw new Error('disk full');
  });
  expect(await ran('ls unsaved.png')).toContain('almost black');
  expect(harness.logged.at(-1)).toContain('disk full');
});
