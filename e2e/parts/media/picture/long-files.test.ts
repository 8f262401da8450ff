import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { planFor } from '../../../../src/main/media/picture/plan.ts';
import { footage, H264, paint } from '../../../support/media/makers.ts';
import { useHarness } from '../../../support/media/use-harness.ts';

vi.mock('../../../../src/main/media/picture/plan.ts', { spy: true });

const { ffmpeg, measure, events } = useHarness();
const { planFor: real } = await vi.importActual('../../../../src/main/media/picture/plan.ts');
const sixMinutes = '-f lavfi -i testsrc2=s=160x90:r=6:d=360';

test('short faults anywhere in a sampled video are found and timed', async () => {
  const faults = `loop=24:1:1503,setpts=N/6/TB,${paint('black', 123, 125)}`;
  await ffmpeg(`${sixMinutes} -vf ${faults} -g 50 ${H264}`, 'long.mp4');
  const progress: number[] = [];
  const unsubscribe = events.subscribe((event) => {
    if (event.type === 'activity')
      progress.push(...event.activities.flatMap((a) => a.progress ?? []));
  });
  const { note, coverage, warnings, motion, sheet_frames, timeline } = await measure('long.mp4');
  unsubscribe();

  expect(coverage).toBe('sampled');
  expect(note).toMatch(/sampled in \d+ windows from start to end/);
  expect(warnings.map(({ text }) => text)).toEqual([
    'black from 2:03.0 to 2:05.0',
    expect.stringMatching(/^frozen from 4:1(?:0\.5|1\.0) to 4:14\.5$/),
  ]);
  expect(motion).toBeGreaterThan(0.9);
  const times = sheet_frames.map(({ at_s }) => at_s);
  expect([times[0], times.at(-1)]).toEqual([0, 363.833]);
  expect(times.some((time) => time >= 123 && time < 125)).toBe(true);
  expect(timeline!.brightness.length).toBeLessThanOrEqual(240);
  expect(progress.at(-1)).toBeGreaterThan(0.9);
});

test('slides whose key frames all differ are not taken for motion', async () => {
  await ffmpeg(
    `${sixMinutes.replace('r=6', 'r=1/10')} -vf fps=6 -g 60 -sc_threshold 0 ${H264}`,
    'slides.mp4',
  );
  // Each window costs a run of ffmpeg, and a few show it.
  vi.mocked(planFor).mockImplementationOnce((...given) => {
    const planned = real(...given);
    return { ...planned, windows: planned.windows.slice(0, 4), suspects: [] };
  });
  const { coverage, motion, warnings } = await measure('slides.mp4');
  expect([coverage, warnings]).toEqual(['sampled', []]);
  expect(motion).toBeLessThan(0.1);
});

test('every plan runs from the first slot to the last, in order and inside the file', () => {
  const lengths = fc.integer({ min: 1, max: 20_000 });
  const plans = fc.property(
    lengths,
    fc.integer({ min: 1, max: 400 }),
    fc.integer({ min: 1, max: 4 }),
    (slots, gop, cores) => {
      const keySlots = Array.from({ length: Math.ceil(slots / gop) }, (_, key) => key * gop);
      const slotBytes = Array.from({ length: slots }, (_, slot) => (slot % 97 < 5 ? 0 : 1000));
      const index = {
        times: { length: slots * 30 } as number[],
        digest: '',
        end_s: slots / 2,
        keySlots,
        slotBytes,
        broken: false,
      };
      const { windows, suspects } = real(index, { width: 3840, height: 2160 }, slots, cores);
      expect([windows[0].from, windows.at(-1)!.to]).toEqual([0, slots]);
      for (const list of [windows, suspects]) {
        const edges = [0, ...list.flatMap(({ from, to }) => [from, to]), slots];
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      }
    },
  );
  fc.assert(plans, { seed: 3, numRuns: 200 });
});

test('a heavy video, decoded fast and in parts, has each fault timed all the same', async () => {
  const faults = `${paint('black', 2.07, 2.1)},${paint('black', 6, 7)}`;
  // With so rigid a pattern, the one black frame is a B-frame.
  const pattern = '-g 25 -bf 3 -b_strategy 0 -sc_threshold 0';
  await ffmpeg(`${footage(10)} -vf ${faults} ${H264} ${pattern}`, 'heavy.mp4');
  // Planned as if it were huge, which would take a minute to make.
  vi.mocked(planFor).mockImplementationOnce((index, _, slots) => {
    const planned = real(index, { width: 7680, height: 2160 }, slots, 2);
    expect([planned.fast, planned.windows.length]).toEqual([true, 2]);
    return planned;
  });
  const { coverage, warnings, timeline } = await measure('heavy.mp4');
  expect([coverage, timeline!.brightness.length]).toEqual(['full', 20]);
  expect(warnings.map(({ text }) => text)).toEqual([
    '1 black frame at 2.08 s',
    'black from 6.0 s to 7.0 s',
  ]);
});
