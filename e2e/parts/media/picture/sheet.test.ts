// What the pictures to look at really show.
import { writeFile } from 'node:fs/promises';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { toBox } from '../../../../src/main/judge/boxes.ts';
import type { Measurement } from '../../../../src/shared/measurement.ts';
import { colour, footage, H264, tone } from '../../../support/media/makers.ts';
import { pdf } from '../../../support/media/stills.ts';
import { useHarness } from '../../../support/media/use-harness.ts';

const { at, ffmpeg, measure } = useHarness();

/** The grey in the middle of each tile. */
async function greysOf({ sheet_png, sheet_frames }: Measurement) {
  const { data, info } = await sharp(sheet_png!)
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return sheet_frames.map(({ region }) => {
    const { x, y, w, h } = toBox(region, info);
    return data[(y + (h >> 1)) * info.width + x + (w >> 1)];
  });
}

test.for(['mkv', 'gif'])(
  'each tile of a %s is the frame at its time, from first to last',
  async (type) => {
    // Each frame is four levels lighter than the one before.
    const clock = `-f lavfi -i color=s=64x36:r=25:d=2,format=gray,geq=40+4*N`;
    const args = type === 'mkv' ? `${clock} -c:v ffv1` : clock;
    const measured = await measure(await ffmpeg(args, `clock.${type}`));
    const times = measured.sheet_frames.map(({ at_s }) => at_s);
    expect(times).toEqual([0, 0.24, 0.72, 1.24, 1.72, 1.96]);
    const frames = (await greysOf(measured)).map((grey) => Math.round((grey - 40) / 4));
    expect(frames).toEqual(times.map((time) => Math.round(time * 25)));
  },
);

test('single black frames are on the sheet, the very last one too', async () => {
  const black = "drawbox=c=black:t=fill:enable='eq(n,27)+eq(n,49)'";
  const measured = await measure(await ffmpeg(`${footage(2)} -vf ${black} ${H264}`, 'flash.mp4'));
  expect(measured.note).toMatch(
    /50 frames at 25 fps.*1 black frame at 1\.08 s, the last frame is black/,
  );
  const greys = await greysOf(measured);
  const dark = measured.sheet_frames.filter((_, tile) => greys[tile] < 5);
  expect(dark.map(({ at_s }) => at_s)).toEqual([1.08, 1.96]);
});

test('a video of a few frames shows them all, over its sound', async () => {
  const silent = await measure(await ffmpeg(colour('red', 0.2), 'few.mp4'));
  expect(silent.sheet_frames.map(({ at_s }) => at_s)).toEqual([0, 0.04, 0.08, 0.12, 0.16]);
  expect(silent.note).toContain('the whole video is 5 frames');

  const blueIn = async ({ sheet_png }: Measurement) => {
    const rgb = await sharp(sheet_png!).raw().toBuffer();
    return rgb.filter((red, at) => at % 3 === 0 && rgb[at + 2] - red > 80).length;
  };
  const heard = await measure(await ffmpeg(`${colour('red', 0.2)} ${tone(0.2)}`, 'heard.mp4'));
  expect(await blueIn(silent)).toBe(0);
  expect(await blueIn(heard)).toBeGreaterThan(5000);
});

test('a small SVG is measured at its size, and drawn large enough to look at', async () => {
  const icon =
    '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24"><circle r="9"/></svg>';
  await writeFile(at('icon.svg'), icon);
  const { width, sheet_png, note } = await measure('icon.svg');
  expect([width, (await sharp(sheet_png!).metadata()).width]).toEqual([24, 768]);
  expect(note).toContain(`Picture to look at: ${sheet_png}`);
});

test('a PDF is told by its pages', async () => {
  await writeFile(at('report.pdf'), pdf('One', '', 'Three'));
  const { note, sheet_png, ...figures } = await measure('report.pdf');
  expect(figures).toMatchObject({ kind: 'document', pages: 3, blank_pages: [2] });
  expect(note).toBe(
    `[eyes] report.pdf: 3 pages, 595x842 pt (A4); blank pages: 2. Pages to look at: ${sheet_png}. WARNING: page 2 is blank.`,
  );
});
