import { copyFile, readFile, rm, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { afterAll, afterEach, beforeAll, test } from 'vitest';
import { agentIn, drawPage, makeClip } from './support/window-scenes.ts';
import {
  answerDialogs,
  button,
  drop,
  expectAccessible,
  openEntry,
  rowsOf,
  section,
  shownEntry,
  toastOf,
} from './support/window-user.ts';
import { expect, type GlanceWindow, openWindow } from './support/window.ts';

let glance: GlanceWindow;
let page: GlanceWindow['page'];
let clip: string;
let firstRender: string;

beforeAll(async () => {
  glance = await openWindow();
  ({ page } = glance);
  clip = inHome('promo #1 100%.mp4');
});
afterEach(() => expect(glance.faults).toEqual([]));
afterAll(() => glance?.close());

const inHome = (name: string) => path.join(glance.env.HOME, name);
const player = () => page.getByLabel('Player');
const playerTime = () =>
  player().evaluate((media: HTMLMediaElement) => (media.seeking ? -1 : media.currentTime));
const expectLoaded = () =>
  expect
    .poll(() => player().evaluate((media: HTMLMediaElement) => media.readyState))
    .toBeGreaterThan(1);

test('measures a dropped video, and shows its sheet, timelines and warnings', async () => {
  await makeClip(clip, { faulty: true });
  await drop(page, [clip]);
  await expect(section(page, 'Warnings')).toContainText('black');
  await expect(page.getByRole('img', { name: 'Contact sheet' })).not.toHaveJSProperty(
    'naturalWidth',
    0,
  );
  await expect(section(page, 'Timeline').getByRole('img')).toHaveCount(3);
  await expect(section(page, 'Timeline').getByRole('button', { name: /black/ })).toBeVisible();
  await expectAccessible(glance);
  firstRender = (await shownEntry(page).getAttribute('data-entry'))!;
});

test('seeks to a warning and to a frame, and plays', async () => {
  const { entry } = await glance.call('history.get', { id: firstRender });
  const { warnings, sheet_frames: frames } =
    entry.kind === 'media' ? entry.measurement : expect.fail();
  await expectLoaded();

  await section(page, 'Warnings').getByRole('button', { name: /black/ }).click();
  await expect
    .poll(playerTime)
    .toBeCloseTo(warnings.find(({ text }) => text.includes('black'))!.span!.start_s, 1);
  await button(page, /^Go to/)
    .last()
    .click();
  await expect.poll(playerTime).toBeCloseTo(frames.at(-1)!.at_s, 1);

  await button(page, /^Go to/)
    .first()
    .click();
  await rowsOf(page).first().click();
  await page.keyboard.press('Space');
  await expect.poll(playerTime).toBeGreaterThan(frames[0].at_s + 0.3);
});

test('compares two renders of one file, and says that the first was overwritten', async () => {
  await makeClip(clip, { faulty: false });
  await openEntry(page, (await glance.call('measure', { path: clip })).entry_id);
  await section(page, 'Compare with another render').getByRole('button').click();
  await expect(section(page, 'Picture').getByRole('slider')).toBeVisible();
  await expect(section(page, 'Measured, earlier → later')).toContainText(/Warnings\d → 0/);
  await expectAccessible(glance);

  await openEntry(page, firstRender);
  await expect(shownEntry(page)).toContainText('has been overwritten');
  await expect(player()).toBeHidden();
});

test('says that a source has gone, and keeps its sheet', async () => {
  await rm(clip);
  await rowsOf(page).first().click();
  await expect(shownEntry(page)).toContainText('The file is gone');
  await expect(page.getByRole('img', { name: 'Contact sheet' })).not.toHaveJSProperty(
    'naturalWidth',
    0,
  );
  await expectAccessible(glance);
});

test('shows a sound with its waveform and a still with its zoom, chosen from a dialog', async () => {
  await execa('ffmpeg', ['-f', 'lavfi', '-i', 'sine=d=2', inHome('voice.wav')]);
  await answerDialogs(glance, inHome('voice.wav'));
  await page.keyboard.press('ControlOrMeta+o');
  await expect(page.getByRole('img', { name: 'Waveform' })).toBeVisible();
  await expectLoaded();
  await expectAccessible(glance);

  await drop(page, [await drawPage(inHome('chart.png'))]);
  await expect(section(page, 'Measured')).toContainText('800 × 600');
  await expect(button(page, 'Zoom to fit')).toBeVisible();
  await expectAccessible(glance);
});

test('plays an animated image, and shows the frame that is clicked', async () => {
  await execa('ffmpeg', ['-f', 'lavfi', '-i', 'testsrc2=s=160x90:d=3:r=5', inHome('loop.gif')]);
  await drop(page, [inHome('loop.gif')]);
  await expect(page.getByRole('img', { name: 'The animation' })).toHaveJSProperty(
    'naturalWidth',
    160,
  );
  await button(page, /^Go to/)
    .last()
    .click();
  await expect(page.getByRole('img', { name: /^The frame at 0:02/ })).toBeVisible();
});

test('names a dropped file that it cannot measure', async () => {
  await writeFile(inHome('notes.txt'), 'Not media');
  await drop(page, [inHome('notes.txt')]);
  await expect(toastOf(page)).toContainText('notes.txt');
});

test('says why each dropped file is refused, and still measures the one after them', async () => {
  await makeClip(clip, { faulty: false });
  await writeFile(inHome('cut.mp4'), (await readFile(clip)).subarray(0, 9000));
  await copyFile(inHome('chart.png'), inHome('chart.mp4'));
  await writeFile(
    inHome('dot.svg'),
    '<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0"/>',
  );
  const refused = ['cut.mp4', 'chart.mp4', 'dot.svg', 'notes.txt'].map(inHome);
  // Files are taken oldest first.
  for (const [index, file] of refused.entries()) await utimes(file, index + 1, index + 1);

  await drop(page, [...refused, await drawPage(inHome('fine.png'))]);
  await expect(toastOf(page)).toHaveText(
    [
      'cut.mp4 is cut short or does not decode.',
      'chart.mp4 is a bitmap image, not a video as its name says.',
      'dot.svg has no width or height, so it shows nothing.',
      '1 more file could not be measured.',
    ].join(' '),
  );
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('fine.png');
});

test("says that there is nothing to show of an agent's file that does not decode", async () => {
  const agent = agentIn(glance.call, inHome('studio'), 'editor');
  await agent.begin();
  const file = inHome('studio/broken.mp4');
  await writeFile(file, await readFile(inHome('cut.mp4')));
  await agent.afterTool('terminal', { command: `render ${file}` });
  await rowsOf(page).filter({ hasText: 'broken.mp4' }).click();
  await expect(section(page, 'Warnings')).toContainText('does not decode');
  await expect(shownEntry(page)).toContainText('There is nothing to show');
  await expectAccessible(glance);
});
