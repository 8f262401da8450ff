// What the compare image shows, and how large, within a budget of pixels.
import { contains } from '../../../../judge/boxes.ts';
import { interleave, lowest } from '../../../../judge/groups.ts';
import { arrange, type Arrangement, WIDEST } from './arrange.ts';
import { keepOffText } from './avoid-text.ts';
import {
  type Crop,
  cropAround,
  cropOfMuch,
  enlarge,
  firstScreenful,
  joinCrops,
  loosen,
  shorten,
} from './crop.ts';
import { isCause, type ShownView } from './shown-view.ts';

/** Text of 14 px can still be read at this scale. */
const LEGIBLE = 0.65;
const SCALES = [1, 0.9, 0.8, 0.72, LEGIBLE];
/** Chats and vision APIs shrink an image that is taller. */
const TALLEST = 1900;
/** The shares of the budget that each view's first crop is held to, until all of them fit. */
const SHARES = [1, 0.7, 0.5, 0.35, 0.25, 0.15];
const MOST_CROPS = 4;
const MOST_ENLARGED = 2;
/** One crop reads better than two, which is worth some more pixels. */
const CUT_PENALTY = 1.25;

/** In points: how much of a tall change shows when pixels are few. */
const TALLEST_FOCUS = 180;
/** In points. A few lines of the surroundings say where a change is. */
const SURROUNDINGS = [120, 90, 64, 48, 32, 20, 10];

interface Budget {
  pixels: number;
  /** The image only confirms a change, so a part of a large one will do. */
  isTight: boolean;
  /** The height of what follows the panels in an image of this width. */
  footer(width: number): number;
}

/** Every view with a fault is shown. Other views of a PASS, and further highlights, are if they fit. */
export function planImage(views: ShownView[], budget: Budget): Arrangement {
  const cost = (crops: Crop[], scale: number) => {
    const { width, height } = arrange(crops, scale);
    return width > WIDEST || height > TALLEST ? Infinity : width * (height + budget.footer(width));
  };
  const fits = (crops: Crop[], scale: number) => cost(crops, scale) <= budget.pixels;

  const add = (start: Crop[], wanted: Crop[], scale: number) =>
    wanted.reduce((crops, next) => {
      const ways = waysToAdd(crops, next).filter((way) => fits(way, scale));
      return lowest(ways, (way) => cost(way, scale) * CUT_PENALTY ** way.length) ?? crops;
    }, start);

  const tallest = budget.isTight ? TALLEST_FOCUS : Infinity;
  const wanted = interleave(views.map((view) => wantedCrops(view, tallest)));
  const firsts = wanted.splice(0, budget.isTight ? 1 : views.length);
  const shrunk = (share: number) =>
    firsts.map((one) => shrinkToFit(one, (crop) => cost([crop], LEGIBLE) <= share * budget.pixels));
  const sharings = SHARES.values().map(shrunk);
  const start = sharings.find((crops) => fits(crops, LEGIBLE)) ?? shrunk(1).slice(0, 1);
  const needed = add(start, wanted, LEGIBLE);
  const scale = SCALES.find((candidate) => fits(needed, candidate)) ?? LEGIBLE;
  // More of what changed alike is not worth smaller text.
  const repeats = views.map((view) =>
    view.highlights.filter(isCause).map((highlight) => cropAround(view, highlight, tallest)),
  );
  const crops = add(needed, interleave(repeats), scale);
  const loosened = SURROUNDINGS.map((y) =>
    crops.map((crop) => loosen(crop, { x: budget.isTight ? 0 : y, y })),
  );
  const roomiest = loosened.find((candidate) => fits(candidate, scale)) ?? crops;
  return arrange(arrange(roomiest, scale).crops.map(keepOffText), scale);
}

/** The crops that a view needs, the most useful first. What only slid needs one if nothing else does. */
function wantedCrops(view: ShownView, tallest: number): Crop[] {
  const causes = view.highlights.filter(isCause);
  const changes = Map.groupBy(causes.length > 0 ? causes : view.highlights, ({ number }) => number);
  const highlights = [...changes.values()].map(([first]) => first!);
  const around = [...changes.values()].map(
    (all, index) => (index === 0 && cropOfMuch(view, all)) || cropAround(view, all[0]!, tallest),
  );
  const close = highlights
    .slice(0, MOST_ENLARGED)
    .flatMap((highlight) => enlarge(view, highlight) ?? []);
  // A phone's screen is small enough to show whole, and the reader can see what else it has.
  const isWhole = !view.isPage && view.after.height <= view.screen.h;
  return [
    ...(isWhole || highlights.length === 0 ? [firstScreenful(view)] : []),
    ...around,
    ...close,
  ];
}

function waysToAdd(crops: Crop[], next: Crop): Crop[][] {
  const isAlike = (crop: Crop) => crop.view === next.view && crop.zoom > 1 === next.zoom > 1;
  const joined = crops.flatMap((crop, index) => {
    const both = isAlike(crop) && joinCrops(crop, next);
    return both && both.focus.h <= crop.view.screen.h ? [crops.with(index, both)] : [];
  });
  const isShown = crops.some((crop) => isAlike(crop) && contains(crop.focus, next.focus));
  if (isShown || crops.length === MOST_CROPS) return joined;
  // The crops of one view stay together.
  const after = crops.findLastIndex(({ view }) => view === next.view) + 1;
  return [...joined, crops.toSpliced(after || crops.length, 0, next)];
}

/** Of a change, less is shown. A whole screen, or a line that is too long, is drawn smaller. */
function shrinkToFit(wanted: Crop, fits: (crop: Crop) => boolean): Crop {
  const { view } = wanted;
  const canShorten = view.isPage && view.highlights.length > 0 && !wanted.isWhole;
  let crop = wanted;
  while (!fits(crop) && crop.zoom > 0.01) {
    const isTall = (crop.focus.h * crop.zoom) / view.density > TALLEST_FOCUS / 2;
    crop = canShorten && isTall ? shorten(crop, 0.85) : { ...crop, zoom: 0.92 * crop.zoom };
  }
  return crop;
}
