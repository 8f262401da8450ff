// What the compare image shows, and how large, within a budget of pixels.
import { contains } from '../../../../judge/boxes.ts';
import { lowest } from '../../../../judge/groups.ts';
import { type Arrangement, arrange, WIDEST } from './arrange.ts';
import {
  type Crop,
  cropAround,
  enlarge,
  firstScreenful,
  joinCrops,
  loosen,
  shorten,
} from './crop.ts';
import { keepOffText } from './quiet.ts';
import type { Mark, Subject } from './subject.ts';

/** Text of 14 px can still be read at this scale. */
const LEGIBLE = 0.65;
const SCALES = [1, 0.9, 0.8, 0.72, LEGIBLE];
/** Chats and vision APIs shrink an image that is taller. */
const TALLEST = 1900;
const MOST_CROPS = 4;

/** In points: how much of a tall change shows when pixels are few. */
const TALLEST_FOCUS = 180;
/** In points. A few lines of the surroundings say where a change is. */
const SURROUNDINGS = [120, 90, 64, 48, 32, 20, 10];

export interface Budget {
  pixels: number;
  /** The image only confirms a change, so a part of a large one will do. */
  isTight: boolean;
  /** The height of what follows the panels in an image of this width. */
  footer(width: number): number;
}

/** The first subject is always shown. The others, and every further mark, are if they fit. */
export function planImage(subjects: Subject[], budget: Budget): Arrangement {
  const cost = (crops: Crop[], scale: number) => {
    const { width, height } = arrange(crops, scale);
    return width > WIDEST || height > TALLEST ? Infinity : width * (height + budget.footer(width));
  };
  const fits = (crops: Crop[], scale: number) => cost(crops, scale) <= budget.pixels;

  const [first, ...rest] = wishesOf(subjects, budget.isTight ? TALLEST_FOCUS : Infinity);
  let crops = [squeeze(first!, (crop) => fits([crop], LEGIBLE))];
  for (const wish of rest) {
    const ways = waysToAdd(crops, wish).filter((way) => fits(way, LEGIBLE));
    crops = lowest(ways, (way) => cost(way, LEGIBLE)) ?? crops;
  }
  const scale = SCALES.find((candidate) => fits(crops, candidate)) ?? LEGIBLE;
  const loosened = SURROUNDINGS.map((points) => crops.map((crop) => loosen(crop, points)));
  const roomiest = loosened.find((candidate) => fits(candidate, scale)) ?? crops;
  return arrange(arrange(roomiest, scale).crops.map(keepOffText), scale);
}

/** Every crop that would be of use, the most useful first: the views take turns. */
function wishesOf(subjects: Subject[], tallest: number): Crop[] {
  const lists = subjects.map((subject) => {
    const marks = inOrderOfUse(subject.marks);
    const around = marks.map((mark) => cropAround(subject, mark, tallest));
    const close = marks.slice(0, 2).flatMap((mark) => enlarge(subject, mark) ?? []);
    // A phone's screen is small enough to show whole, and the reader can see what else it has.
    const isWhole = !subject.isPage && subject.after.height <= subject.screenful;
    return [
      ...(isWhole || marks.length === 0 ? [firstScreenful(subject)] : []),
      ...around,
      ...close,
    ];
  });
  return lists
    .flatMap((list) => list.map((crop, turn) => ({ crop, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ crop }) => crop);
}

/** One mark of each change before a second of any. What only slid is shown if nothing else is. */
function inOrderOfUse(marks: Mark[]): Mark[] {
  const causes = marks.filter(({ kind }) => kind !== 'moved');
  const changes = [
    ...Map.groupBy(causes.length > 0 ? causes : marks, ({ number }) => number).values(),
  ];
  return [...changes.map(([first]) => first!), ...changes.flatMap((parts) => parts.slice(1))];
}

function waysToAdd(crops: Crop[], wish: Crop): Crop[][] {
  const isAlike = (crop: Crop) => crop.subject === wish.subject && crop.zoom > 1 === wish.zoom > 1;
  const joined = crops.flatMap((crop, index) => {
    const both = isAlike(crop) && joinCrops(crop, wish);
    return both && both.focus.h <= crop.subject.screenful ? [crops.with(index, both)] : [];
  });
  const isShown = crops.some((crop) => isAlike(crop) && contains(crop.focus, wish.focus));
  if (isShown || crops.length === MOST_CROPS) return joined;
  // The crops of one view stay together.
  const after = crops.findLastIndex(({ subject }) => subject === wish.subject) + 1;
  return [...joined, crops.toSpliced(after || crops.length, 0, wish)];
}

/** Of a change, less is shown. A whole screen, or a line that is too long, is drawn smaller. */
function squeeze(wish: Crop, fits: (crop: Crop) => boolean): Crop {
  const { subject } = wish;
  const canShorten = subject.isPage && subject.marks.length > 0;
  let crop = wish;
  while (!fits(crop) && crop.zoom > 0.01) {
    const isTall = (crop.focus.h * crop.zoom) / subject.density > TALLEST_FOCUS / 2;
    crop = canShorten && isTall ? shorten(crop, 0.85) : { ...crop, zoom: 0.92 * crop.zoom };
  }
  return crop;
}
