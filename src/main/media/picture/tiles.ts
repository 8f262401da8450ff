// Pure: the frames of a video's contact sheet.
import type { MediaWarning, Span } from '../../../shared/measurement.ts';
import { SHEET_TILES, SLOT_S, type TimedPicture } from '../../imaging/media.ts';
import type { Evidence } from '../evidence.ts';
import { timeOfSample } from './frame-colours.ts';

/** The warnings that a frame can show. */
const VISIBLE = /_stretch$|^blank_|^damaged$/;
/** Pictures this close in time are the same frame. */
const SAME_FRAME_S = 0.003;
/** However many faults there are, this many tiles are left for the rest of the video. */
const SPARE_TILES = SHEET_TILES / 3;

/** The grabbed frames, one from each faulty stretch, and samples spread between them, in order. */
export function tilesOf(
  { samples, frameColours, grabbed, times }: Evidence,
  warnings: MediaWarning[],
): (TimedPicture & { flagged: boolean })[] {
  const faults = warnings.flatMap(({ code, span }) => (span && VISIBLE.test(code) ? span : []));
  const sampled = [...(samples?.pictures ?? [])]
    .map(([slot, bitmap]) => ({ at_s: timeOfSample(slot, frameColours), bitmap }))
    .sort((a, b) => a.at_s - b.at_s);
  const chosen = [...grabbed];
  for (const span of faults) {
    const inside = sampled.find((picture) => isDuring(span, picture));
    const shown = chosen.some((picture) => isDuring(span, picture));
    if (inside && !shown && chosen.length < SHEET_TILES - SPARE_TILES) chosen.push(inside);
  }

  const gapTo = ({ at_s }: TimedPicture) =>
    Math.min(...chosen.map((it) => Math.abs(it.at_s - at_s)));
  const length_s = (samples?.slots ?? 0) * SLOT_S;
  const places = Array.from({ length: SHEET_TILES }, (_, at) => ({
    at_s: (at * length_s) / (SHEET_TILES - 1),
  }));
  // Each frame that must be shown takes the even place that is nearest to it.
  for (const picture of chosen) places.splice(places.indexOf(nearest(places, picture.at_s)), 1);
  for (const { at_s } of grabbed.length === times?.length ? [] : places) {
    const free = sampled.filter((picture) => gapTo(picture) > SAME_FRAME_S);
    if (free.length > 0) chosen.push(nearest(free, at_s));
  }
  return chosen
    .sort((a, b) => a.at_s - b.at_s)
    .map(({ at_s, bitmap }) => ({
      at_s: Math.round(at_s * 1000) / 1000,
      bitmap,
      flagged: faults.some((span) => isDuring(span, { at_s })),
    }));
}

const nearest = <T extends { at_s: number }>(among: T[], wanted: number) =>
  among.reduce((a, b) => (Math.abs(b.at_s - wanted) < Math.abs(a.at_s - wanted) ? b : a));

const isDuring = ({ start_s, end_s }: Span, { at_s }: { at_s: number }) =>
  at_s > start_s - SAME_FRAME_S && at_s < end_s - SAME_FRAME_S;
