// Blank frames that are too brief to be a stretch.
import type { MediaWarning, Span } from '../../../shared/measurement.ts';
import { count } from '../../../shared/text.ts';
import { SLOT_S, timestamp } from '../../imaging/media.ts';
import { TIME_SLACK_S } from '../ffmpeg/packets.ts';
import type { FrameColour } from '../picture/frame-colours.ts';
import { isGraphic } from '../picture/holds.ts';
import type { Sample } from '../picture/sample.ts';
import { runsOf, shareOf } from '../statistics.ts';

/** Nobody cuts to black for so short a time on purpose. At either end, a second is a stretch. */
const LONGEST = { within_s: 0.25, atEnd_s: 1 };
/** Frames this close are neighbours, though a sampled video's B-frames between them were skipped. */
const NEAR_S = 0.3;
/** A frame is lit from this brightness. A graphic takes more, as a dark terminal clears to black. */
const LIT = { footage: 24, graphic: 60 };
/** A frame this much darker than those beyond it is part of a fade. */
const FADED = 0.7;
/** With this share of blank frames, blinking is what the picture does. */
const BLINKING = 0.25;

interface Frames {
  frameColours: FrameColour[];
  /** When each frame of the file begins, in order. */
  times: number[];
  end_s: number;
}

export function flashWarnings(frames: Frames, samples: Sample[]): MediaWarning[] {
  // What is transparent has any colour under it.
  if (samples.some(({ transparent }) => transparent > 0.5)) return [];
  const frameColours = frames.frameColours.toSorted((a, b) => a.at_s - b.at_s);
  const runs = runsOf(
    frameColours,
    (next, run) => next.blank === run[0]!.blank && next.at_s - run.at(-1)!.at_s <= NEAR_S,
  );
  const flashes = runs.flatMap((run, index): MediaWarning | [] => {
    const { blank, at_s: start_s } = run[0]!;
    if (!blank) return [];
    const before = beyond(run[0]!, runs[index - 1]?.toReversed());
    const after = beyond(run.at(-1)!, runs[index + 1]);
    const span = { start_s, end_s: after[0]?.at_s ?? frames.end_s };
    const length_s = span.end_s - span.start_s;
    const number = framesIn(span, frames);

    const isFirst = start_s <= frames.times[0]! + TIME_SLACK_S;
    if (isFirst || run.at(-1)!.at_s >= frames.times.at(-1)! - TIME_SLACK_S) {
      const cut = isCut(isFirst ? after : before, samples, Infinity);
      if (!cut || length_s >= LONGEST.atEnd_s) return [];
      const which = `the ${isFirst ? 'first' : 'last'} ${number > 1 ? `${number} frames are` : 'frame is'}`;
      const harm = isFirst
        ? 'a player shows that as the poster'
        : 'it blinks when it ends or loops';
      return { code: 'blank_end', text: `${which} ${blank}`, advice: harm, span };
    }
    const cut = [before, after].every((side) => isCut(side, samples, LIT.graphic));
    if (!cut || length_s > LONGEST.within_s + TIME_SLACK_S) return [];
    const text = `${count(number, `${blank} frame`)} at ${timestamp(start_s, 2)}`;
    return { code: 'blank_frames', text, span };
  });
  const blinks = flashes.length > 2 && shareOf(frameColours, ({ blank }) => !!blank) >= BLINKING;
  return blinks ? [] : flashes;
}

/** The frames that lead away from the edge of a run, the nearest first. */
const beyond = (edge: FrameColour, next: FrameColour[] = []) =>
  next.filter(({ at_s }) => Math.abs(at_s - edge.at_s) <= NEAR_S);

function framesIn({ start_s, end_s }: Span, { times }: Frames): number {
  const inside = times.filter((at) => at > start_s - TIME_SLACK_S && at < end_s - TIME_SLACK_S);
  return Math.max(1, inside.length);
}

/** Whether a lit picture stands right beside the blank, with no fade between them. */
function isCut(side: FrameColour[], samples: Sample[], litGraphic: number): boolean {
  const [nearest] = side;
  if (!nearest || nearest.blank) return false;
  if (side.some(({ brightness }) => nearest.brightness < FADED * brightness)) return false;
  const slot = nearest.at_s / SLOT_S;
  const shown = samples.filter((sample) => !sample.blank && Math.abs(sample.slot - slot) <= 2);
  const footage = shown.some((sample) => !isGraphic(sample));
  return nearest.brightness >= (footage ? LIT.footage : litGraphic);
}
