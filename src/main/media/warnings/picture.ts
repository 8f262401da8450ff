// Faults of a picture as a whole.
import type { Measurement, MediaWarning } from '../../../shared/measurement.ts';
import { holdsOf, isGraphic } from '../picture/holds.ts';
import { difference, NEARLY_EMPTY, type Sample } from '../picture/sample.ts';
import { moves, MOVES, slotsIn, spanOf } from '../picture/samples.ts';
import { shareOf } from '../statistics.ts';
import { isSwatch } from './swatch.ts';

interface Context extends Pick<Measurement, 'kind' | 'path' | 'width' | 'height'> {
  /** There is a sound track worth hearing. */
  narrated: boolean;
}

/** A fault in this share of the frames is the file's, and in fewer a stretch's. */
const THROUGHOUT = 0.9;
const BARELY_MOVES = 0.1;
/** Fewer samples than this cannot tell a still picture from a short loop. */
const FEWEST_SAMPLES = slotsIn(2);
/** Longer than anyone holds a title without a voice over it. */
const LONGEST_CARD_S = 10;

export function pictureWarnings(samples: Sample[], context: Context): MediaWarning[] {
  if (samples.length === 0 || (context.kind === 'still' && isSwatch(samples[0]!, context)))
    return [];
  const throughout = (test: (sample: Sample) => boolean) => shareOf(samples, test) >= THROUGHOUT;
  const all = (kind: Sample['blank']) => throughout(({ blank }) => blank === kind);
  if (all('transparent')) return [{ code: 'transparent', text: 'fully transparent' }];
  if (throughout(({ noise }) => noise))
    return [{ code: 'noise', text: 'the picture is pure noise' }];
  if (context.kind === 'video' && all('green')) {
    const text = 'solid green throughout';
    const advice = 'frames that were never filled look so; check the pixel format';
    return [{ code: 'solid_green', text, advice }];
  }

  const empty = throughout(({ blank, filled }) => blank !== undefined && filled < NEARLY_EMPTY);
  const rules = [
    [all('black'), 'almost_black', 'almost black'],
    [all('white'), 'almost_white', 'almost white'],
    [empty, 'nearly_empty', 'nearly empty frame'],
    [barelyMoves(samples, empty, context), 'barely_moves', 'barely moves'],
  ] as const;
  return rules.filter(([applies]) => applies).map(([, code, text]) => ({ code, text }));
}

/** Slides and screen recordings move little too, but they get somewhere. */
function barelyMoves(samples: Sample[], empty: boolean, { narrated }: Context): boolean {
  const compared = samples.filter(({ motion }) => motion !== undefined);
  if (samples.length < FEWEST_SAMPLES || shareOf(compared, moves) >= BARELY_MOVES) return false;
  if (empty) return true;

  const first = samples[0]!;
  const oneStill = holdsOf(samples).length === 1;
  if (isGraphic(first)) return oneStill && !narrated && spanOf(samples).end_s > LONGEST_CARD_S;
  return oneStill || (!narrated && samples.every((sample) => difference(first, sample) <= MOVES));
}
