import { copyFile, readFile, rm, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { test } from 'vitest';
import { pdf } from './support/media/stills.ts';
import { freshWindow } from './support/window/fresh.ts';
import { expect, type GlanceWindow } from './support/window/index.ts';
import { agentIn, drawPage, makeClip } from './support/window/scenes.ts';
import {
  answerDialogs,
  button,
  drag,
  drop,
  expectAccessible,
  openItem,
  section,
  shownEntry,
  toastOf,
} from './support/window/user.ts';

let glance: GlanceWindow;
let page: GlanceWindow['page'];
let clip: string;

const render = (dataDir: string, name: string) => path.join(dataDir, `${name}.mp4`);

freshWindow(
  async (fresh) => {
    ({ page } = glance = fresh);
    clip = inHome('promo #1 100%.mp4');
    await copyFile(render(glance.dataDir, 'faulty'), clip);
  },
  {
    seed: (dataDir) =>
      Promise.all(
        [true, false].map((faulty) =>
          makeClip(render(dataDir, faulty ? 'faulty' : 'sound'), { faulty }),
        ),
      ),
  },
);

async function measure(file: string) {
  const { entry_id: id, measurement } = await glance.call('measure', { path: file });
  await openItem(page, id);
  return { id, ...measurement };
}

const inHome = (name: string) => path.join(glance.env.HERMES_HOME, name);
const player = () => page.getByLabel('Player');
const playerTime = () =>
  player().evaluate((media: HTMLMediaElement) => (media.seeking ? -1 : media.currentTime));
const expectLoaded = () =>
  expect
    .poll(() => player().evaluate((media: HTMLMediaElement) => media.readyState))
    .toBeGreaterThan(1);

test('measures a dropped video, and shows its sheet, timelines and warnings', async () => {
  await drop(page, [clip]);
  await expect(section(page, 'Warnings')).toContainText('black');
  await expect(page.getByRole('img', { name: 'Contact sheet' })).not.toHaveJSProperty(
    'naturalWidth',
    0,
  );
  await expect(section(page, 'Timeline').getByRole('img')).toHaveCount(3);
  await expect(section(page, 'Timeline').getByRole('button', { name: /black/ })).toBeVisible();
  await expectAccessible(glance);
});

test('seeks to a warning and to a frame, plays from there, and fills the screen', async () => {
  const { warnings, sheet_frames: frames } = await measure(clip);
  await expectLoaded();

  await section(page, 'Warnings').getByRole('button', { name: /black/ }).click();
  const { start_s } = warnings.find(({ text }) => text.includes('black'))!.span!;
  await expect.poll(playerTime).toBeCloseTo(start_s + 0.1, 1);
  await button(page, /^Go to/)
    .last()
    .click();
  await expect.poll(playerTime).toBeCloseTo(frames.at(-1)!.at_s + 0.03, 1);

  const warning = section(page, 'Warnings').getByRole('button').first();
  await warning.click();
  await page.keyboard.press('Space');
  await expect(player()).toHaveJSProperty('paused', false);

  await expect(player()).not.toHaveAttribute('controlslist', /nofullscreen/);
  await player().evaluate((video) => video.requestFullscreen());
  expect(await page.evaluate(() => document.fullscreenElement?.tagName)).toBe('VIDEO');
  await page.evaluate(() => document.exitFullscreen());
});

test('a click on a single black frame shows that frame', async () => {
  const file = inHome('blink.mp4');
  const blink = "drawbox=c=black:t=fill:enable='eq(n,29)'";
  const source = ['-f', 'lavfi', '-i', 'testsrc2=s=160x90:d=2:r=24'];
  await execa('ffmpeg', [...source, '-vf', blink, '-pix_fmt', 'yuv420p', file]);
  await measure(file);
  await expectLoaded();
  await button(section(page, 'Warnings'), /^1 black frame at 1\.21 s/).click();
  const brightest = () =>
    player().evaluate((video: HTMLVideoElement) => {
      const context = new OffscreenCanvas(8, 8).getContext('2d')!;
      context.drawImage(video, 0, 0, 8, 8);
      const { data } = context.getImageData(0, 0, 8, 8);
      return video.seeking ? NaN : Math.max(...data.filter((_, at) => at % 4 < 3));
    });
  await expect.poll(brightest).toBeLessThan(20);
});

test('plays two renders in step, and keeps the sheet of one that is overwritten or gone', async () => {
  const first = await measure(clip);
  const second = await measure(render(glance.dataDir, 'sound'));
  await section(page, 'Compare with another render').getByRole('button').click();
  await expect(section(page, 'Measured, earlier → later')).toContainText(/Warnings\d → none/);
  const other = page.getByLabel('The other render');
  await expectLoaded();
  await page.getByRole('slider', { name: 'Position' }).fill('2');
  await expect(other).toHaveJSProperty('currentTime', 2);
  await player().evaluate((video: HTMLMediaElement) => video.play());
  await expect(other).toHaveJSProperty('paused', false);
  await player().evaluate((video: HTMLMediaElement) => video.pause());
  await expect.poll(playerTime).toBeGreaterThanOrEqual(2);
  await expect
    .poll(
      async () =>
        (await other.evaluate((video: HTMLMediaElement) => video.currentTime)) -
        (await playerTime()),
    )
    .toBeCloseTo(0, 2);
  await expectAccessible(glance);
  await button(page, 'Sheets').click();
  await expect(section(page, 'Picture').getByRole('slider')).toBeVisible();

  await copyFile(second.path, clip);
  await rm(second.path);
  await openItem(page, first.id);
  await expect(shownEntry(page)).toContainText('has been overwritten');
  await expect(player()).toBeHidden();
  const shapeOf = async (selector: string) => {
    const { width, height } = (await page.locator(selector).boundingBox())!;
    return width / height;
  };
  await expect.poll(() => shapeOf('.sheet-frame')).toBeCloseTo(16 / 9, 1);
  await openItem(page, second.id);
  await expect(shownEntry(page)).toContainText('The file is gone');
  await expect(page.getByRole('img', { name: 'Contact sheet' })).not.toHaveJSProperty(
    'naturalWidth',
    0,
  );
  await expectAccessible(glance);
});

test("an agent's faulty video needs the user, whose box at a moment reaches the agent", async () => {
  const agent = agentIn(glance.call, inHome('studio'), 'editor');
  await agent.begin();
  await copyFile(clip, inHome('studio/intro.mp4'));
  await agent.afterTool('terminal', { command: `render ${inHome('studio/intro.mp4')}` });
  await button(page, 'Needs you 1').click();
  await page.locator('.row').click();
  await expectLoaded();
  await page.getByRole('slider', { name: 'Position' }).fill('4');
  await button(page, 'Draw a box').click();
  await drag(page.locator('.draw .outlines'), [0.25, 0.25], [0.75, 0.5]);
  await page.getByRole('slider', { name: 'Position' }).fill('7');
  await button(page, 'Comment at 0:07').click();
  await page.getByRole('textbox').fill('Show the logo');
  await button(page, 'Send').click();
  await expect(section(page, 'Your comments')).toContainText('Box A at 0:04');
  expect(JSON.stringify(await agent.afterTool('terminal', { command: 'true' }))).toMatch(
    /Show the logo.*\(A\) in \S*intro\.mp4 at 4\.0 s from 25% to 75% across.*\(B\).* at 7\.0 s/,
  );
});

test("boxes on an agent's image and on any page of its overwritten PDF reach the agent", async () => {
  const agent = agentIn(glance.call, inHome('studio'), 'editor');
  await agent.begin();
  const pages = Array.from({ length: 14 }, (_, at) => (at === 9 ? '' : `Page ${at + 1}`));
  await writeFile(inHome('studio/report.pdf'), pdf(...pages));
  const files = [await drawPage(inHome('studio/chart.png')), inHome('studio/report.pdf')];
  for (const file of files) await agent.afterTool('terminal', { command: `render ${file}` });
  await writeFile(inHome('studio/report.pdf'), pdf('Another'));
  await page.locator('.row[data-turn]').click();
  await button(page.getByRole('group', { name: 'Views' }), /chart/).click();
  await page.getByAltText('The image').waitFor();
  async function drawBox() {
    await button(page, 'Draw a box').click();
    await drag(page.locator('.draw .outlines'), [0.25, 0.25], [0.75, 0.5]);
  }
  await drawBox();

  await button(page.getByRole('group', { name: 'Views' }), /report/).click();
  await button(page, 'Page 10 is blank').click();
  await expect(page.getByAltText('Page 10')).toHaveJSProperty('naturalHeight', 2000);
  await page.keyboard.press('ArrowRight');
  await page.getByAltText('Page 11').waitFor();
  await drawBox();
  await expectAccessible(glance);
  await page.getByRole('textbox').fill('Label these');
  await button(page, 'Send').click();
  await expect(section(page, 'Your comments')).toContainText('Box B on page 11');
  expect(JSON.stringify(await agent.afterTool('terminal', { command: 'true' }))).toMatch(
    /Label these.*chart\.png from 25% to 75% across.*report\.pdf on page 11 from 25% to 75%/,
  );
});

test('shows a sound with a waveform that seeks, and a still at its true size', async () => {
  await execa('ffmpeg', ['-f', 'lavfi', '-i', 'sine=d=2', inHome('voice.wav')]);
  await answerDialogs(glance, inHome('voice.wav'));
  await page.keyboard.press('ControlOrMeta+o');
  await expect(page.getByRole('img', { name: 'Waveform' })).toBeVisible();
  await expectLoaded();
  await page.locator('.wave').click();
  await expect.poll(playerTime).toBeCloseTo(1, 1);
  await expectAccessible(glance);

  await drop(page, [await drawPage(inHome('chart.png'), { bars: 20 })]);
  await expect(section(page, 'Measured')).toContainText('800 × 2000');
  await button(page, /^\d+%$/).click();
  await expect(page.getByAltText('The image')).toHaveCSS('height', '2000px');
  await expect(page.getByAltText('The image')).toHaveJSProperty('naturalHeight', 2000);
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

test('says why each dropped file is refused, and still measures the one after them', async () => {
  await writeFile(inHome('notes.txt'), 'Not media');
  await writeFile(inHome('cut.mp4'), (await readFile(clip)).subarray(0, 9000));
  await copyFile(await drawPage(inHome('chart.png')), inHome('chart.mp4'));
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
  await writeFile(file, (await readFile(clip)).subarray(0, 9000));
  await agent.afterTool('terminal', { command: `render ${file}` });
  await page.locator('.row[data-entry]').click();
  await expect(section(page, 'Warnings')).toContainText('does not decode');
  await expect(shownEntry(page)).toContainText('There is nothing to show');
  await expectAccessible(glance);
});
