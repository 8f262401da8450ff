import type { Size } from '../../shared/check.ts';
import { adviseOnNoChange } from './advice.ts';
import { area, wholeOf } from './boxes.ts';
import { describeChanges } from './changes/index.ts';
import { areComparable, compareScreens, haveOneSize } from './compare.ts';
import type { Difference } from './diff/index.ts';
import { CELL } from './diff/tally.ts';
import { inspect } from './screen/index.ts';
import type { Judgement, JudgeOptions, Screen } from './types.ts';

/** An error page or dialog touches at least this share of the cells, so less needs no full read. */
const MUCH_CHANGED = 0.1;

const NOTHING = { changed_ratio: 0, regions: [], changes: [] };

/** The verdict on a screen, given the one from before the edit if there is one. */
export async function judge(
  before: Screen | undefined,
  after: Screen,
  options: JudgeOptions,
): Promise<Judgement> {
  const { platform } = options;
  const comparable = before && areComparable(before, after, platform);
  const difference = comparable ? compareScreens(before, after, options) : undefined;
  const thorough = !difference || isMuch(difference);
  const { problem, loading, warnings } = await inspect(after, { before, platform, thorough });
  const seen = { loading, warnings, screen_text: textOf(after) };

  if (problem) return { ...NOTHING, ...seen, ...problem, changed_ratio: ratioOf(difference) };
  if (!before || !difference) {
    return { ...NOTHING, ...seen, verdict: 'NO_BASELINE', reason: whyNoBaseline(before, after) };
  }

  const changed = difference.changed.list.length > 0 || !haveOneSize(before, after);
  if (!changed) {
    const reason = `Nothing on the screen changed. ${adviseOnNoChange(options.files)}`.trim();
    return { ...NOTHING, ...seen, verdict: 'NO_CHANGE', reason };
  }
  const described = await describeChanges(before, after, difference);
  return { ...seen, ...described, verdict: 'PASS', changed_ratio: ratioOf(difference) };
}

const isMuch = ({ changed, after }: Difference) =>
  changed.list.length * CELL ** 2 >= MUCH_CHANGED * area(wholeOf(after));

const ratioOf = (difference?: Difference) =>
  difference
    ? Number((difference.changed.pixels / area(wholeOf(difference.after))).toPrecision(3))
    : 0;

const textOf = ({ signals }: Screen) => signals.page?.text.map(({ text }) => text).join('\n') ?? '';

function whyNoBaseline(before: Screen | undefined, after: Screen): string {
  if (!before) return 'There is no earlier shot to compare with.';
  const [was, now] = [before.pixels, after.pixels];
  const rotated = was.width === now.height && was.height === now.width;
  const cause = rotated ? 'The screen was rotated' : 'The screen is another size';
  return `${cause} (${sizeOf(was)}, now ${sizeOf(now)}), so the two shots cannot be compared.`;
}

const sizeOf = ({ width, height }: Size) => `${width}x${height}`;
