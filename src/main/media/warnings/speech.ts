// What is a fault in speech, and may be meant in music or an effect.
import type { Measurement, MediaWarning } from '../../../shared/measurement.ts';
import { BLOCK_S, type Track } from '../sound/track.ts';
import { during } from './during.ts';
import { longSilenceIn } from './long-silence.ts';

/** Speech is published at -16 to -23 LUFS. This is about a quarter as loud as the quieter. */
const QUIET_LUFS = -40;
/** No speaker pauses this long. */
const HOLE_S = 5;
/**
 * A last word dies away, in a trimmed synthetic voice within a few blocks. If one of the last
 * `blocks` is still half as strong as the voice, it did not.
 */
const ENDING = { blocks: 2, below_db: 6 };
/** This far below the voice there is only the room. */
const ROOM_DB = 40;
/** An encoder fills its last frame with up to this much silence. */
const PADDING_BLOCKS = 3;

export function speechWarnings(
  track: Track,
  voice_db: number,
  kind: Measurement['kind'],
): MediaWarning[] {
  const { lufs = 0, end_s } = track;
  if (lufs < QUIET_LUFS) {
    const text = 'the speech is far too quiet';
    const advice = '-16 LUFS is usual; use -af loudnorm=I=-16';
    return [{ code: 'quiet_speech', text, advice }];
  }
  const long_s = longSilenceIn(track, kind, HOLE_S);
  const holes = track
    .silences()
    .filter((span) => span.start_s > 0 && span.end_s < end_s && span.end_s - span.start_s >= long_s)
    .map((span) => during('speech_gap', 'a hole in the speech', span));
  if (!endsAbruptly(track, voice_db)) return holes;

  const advice = kind === 'video' ? 'make the picture as long as the voice' : 'keep its last words';
  const span = { start_s: end_s - ENDING.blocks * BLOCK_S, end_s };
  const text = 'the speech is cut off at full level at the end';
  return [...holes, { code: 'cut_speech', text, advice, span }];
}

function endsAbruptly({ levels }: Track, voice_db: number): boolean {
  const end = levels.findLastIndex((level) => level > voice_db - ROOM_DB) + 1;
  if (levels.length - end > PADDING_BLOCKS) return false;
  // An encoder that pads also smears the cut into one more block.
  const smeared = end < levels.length ? 1 : 0;
  const ending = levels.slice(end - ENDING.blocks - smeared, end);
  return ending.some((level) => level > voice_db - ENDING.below_db);
}
