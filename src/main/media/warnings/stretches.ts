// Faults of one stretch of a video.
import type { MediaWarning } from '../../../shared/measurement.ts';
import { median } from '../../../shared/numbers.ts';
import { holdsOf, isGraphic } from '../picture/holds.ts';
import { ALMOST_BLACK, difference, NEARLY_EMPTY, type Sample } from '../picture/sample.ts';
import { moves, slotsIn, spanOf } from '../picture/samples.ts';
import { isTransition } from '../picture/transitions.ts';
import { runsOf, shareOf } from '../statistics.ts';
import { during } from './during.ts';

/** Black that is cut to is a dropout. Black that is faded to is a pause, until it drags. */
const BLACK = { cut: slotsIn(1), faded: slotsIn(3) };
/** At either end a short hold is a customary beat. */
const FROZEN = { within: slotsIn(1.5), atEnd: slotsIn(2) };
/** Motion that lasts this long is footage, and not a transition between slides. */
const FOOTAGE = slotsIn(3);
/** A frame this much darker than its neighbour is part of a fade. */
const FADED = 0.8;
/** A step this many times the usual motion is a cut to another picture. */
const CUT = 3;
/** With this many holds, filling most of the time, stopping may be what the video does. */
const STOP_AND_GO = 3;

export function stretchWarnings(samples: Sample[], slots: number): MediaWarning[] {
  const bySlot = new Map(samples.map((sample) => [sample.slot, sample]));
  const sidesOf = (run: Sample[]): Side[] => [
    sideOf(run[0]!, -1, bySlot, slots),
    sideOf(run.at(-1)!, 1, bySlot, slots),
  ];

  const alike = runsOf(samples, (sample, [first]) => sample.blank === first!.blank);
  // Beside a graphic it may be a green screen that waits for its subject.
  const green = alike
    .filter(([first]) => first!.blank === 'green')
    .filter((run) => sidesOf(run).some(({ beyond: [next] }) => next && !isGraphic(next)))
    .map((run) => during('green_stretch', 'solid green', spanOf(run)));
  const black = alike
    .filter(([first]) => first!.blank === 'black')
    .filter((run) => !isDarkFootage(run, samples))
    .filter((run) => run.length >= (sidesOf(run).some(isFade) ? BLACK.faded : BLACK.cut))
    .map((run) => during('black_stretch', 'black', spanOf(run)));

  const holds = holdsOf(samples).filter((run) => run.length >= FROZEN.within);
  const stopAndGo =
    holds.length >= STOP_AND_GO &&
    holds.flat().length > samples.length / 2 &&
    shareOf(holds, (run) => !isGraphic(run[0]!) && sidesOf(run).some(isLiveAction)) <= 0.5;
  const frozen = (stopAndGo ? [] : holds)
    .filter((run) => isFreeze(run, sidesOf(run)))
    .map((run) => during('frozen_stretch', run[0]!.blank ? 'blank' : 'frozen', spanOf(run)));

  return [...black, ...green, ...frozen];
}

/** A night scene drifts across the limit for black: it shows something, and is as bright as the rest. */
function isDarkFootage(run: Sample[], all: Sample[]): boolean {
  const usual = (samples: Sample[], figure: 'brightness' | 'filled') =>
    median(samples.map((sample) => sample[figure]));
  const rest = all.filter(({ blank }) => !blank);
  return (
    rest.length > 0 &&
    usual(run, 'filled') >= NEARLY_EMPTY &&
    usual(run, 'brightness') >= FADED * usual(rest, 'brightness')
  );
}

/** What lies on one side of a run. */
interface Side {
  edge: Sample;
  /** The samples that lead away from the edge, as far as they were sampled without a gap. */
  beyond: Sample[];
  /** The file ends right after them. */
  reachesEnd: boolean;
  /** How many of them keep moving, and how much. */
  steps: number[];
}

function sideOf(edge: Sample, direction: 1 | -1, bySlot: Map<number, Sample>, slots: number): Side {
  const beyond: Sample[] = [];
  let slot = edge.slot + direction;
  for (; beyond.length <= FOOTAGE && bySlot.has(slot); slot += direction)
    beyond.push(bySlot.get(slot)!);
  // A sample's motion is its difference from the earlier neighbour.
  const later = direction > 0 ? beyond : [edge, ...beyond].slice(0, beyond.length);
  const still = later.findIndex((sample) => !moves(sample));
  const steps = later.slice(0, still < 0 ? undefined : still).map(({ motion }) => motion!);
  return { edge, beyond, steps, reachesEnd: slot < 0 || slot >= slots };
}

/** The picture dims on its way to the black, or is a title on black, where pauses are black too. */
function isFade({ beyond: [next, afterNext] }: Side): boolean {
  if (!next) return false;
  return next.brightness < Math.max(ALMOST_BLACK, FADED * (afterNext?.brightness ?? 0));
}

/** Footage that stops dead or goes blank, as opposed to a cut to a card or a settled animation. */
function isFreeze(run: Sample[], sides: Side[]): boolean {
  const { blank } = run[0]!;
  const atEnd = sides.some(({ beyond }) => beyond.length === 0);
  if (blank === 'black' || blank === 'green' || (atEnd && run.length < FROZEN.atEnd)) return false;
  const footage = sides.filter(isFootage);
  if (blank) return run.length >= BLACK.faded && footage.length > 0;
  return footage.some((side) => !isCut(side)) && !isGraphic(run[0]!);
}

function isFootage({ edge, beyond, steps, reachesEnd }: Side): boolean {
  if (steps.length >= FOOTAGE) return true;
  // Shorter motion counts when the file starts or ends with it, unless it is a fade.
  if (!reachesEnd || steps.length === 0 || steps.length < beyond.length) return false;
  const [near, far] = [edge.blank ? beyond[0]! : edge, beyond.at(-1)!];
  const levels = [near.brightness, far.brightness];
  return steps.length > 1 && Math.min(...levels) > FADED * Math.max(...levels);
}

/** Lasting motion that is not how a screen recording or a slide show gets to its next stop. */
const isLiveAction = ({ beyond, steps }: Side) =>
  steps.length >= FOOTAGE && !isTransition(beyond.slice(0, FOOTAGE));

const isCut = ({ edge, beyond, steps }: Side) =>
  difference(edge, beyond[0]!) > CUT * median(steps.slice(1));
