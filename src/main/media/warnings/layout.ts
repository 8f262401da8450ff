// A picture that does not fill its frame.
import type { Region, Size } from '../../../shared/check.ts';
import type { MediaWarning } from '../../../shared/measurement.ts';
import type { Sample } from '../picture/sample.ts';
import { shareOf } from '../statistics.ts';

/** A smaller picture is an icon, which can be a square in any corner. */
export const ICON_SIDE = 128;
/** In shares of the frame: a margin thinner than `bar` is a border, and than `none` is nothing. */
const MARGIN = { corner: 0.1, bar: 0.04, none: 0.01 };
/** A smaller box is a badge or a cursor, and no picture. */
const LEAST_AREA = 0.04;
/** Padding stays put through this share of a video, and a shape that is animated does not. */
const STEADY = 0.8;
const SAME_PLACE = 0.02;

export function layoutWarnings(samples: Sample[], size?: Size): MediaWarning[] {
  const shown = samples.filter(({ blank }) => !blank);
  const insets = shown.flatMap(({ content }) => (content?.inset ? content : []));
  const usual = insets[insets.length >> 1];
  if (!usual || !size || Math.min(size.width, size.height) < ICON_SIDE) return [];
  const { x, y, w, h } = usual.box;
  const steady = shareOf(shown, ({ content }) => !!content && isSamePlace(content.box, usual.box));
  if (steady < STEADY || insets.length < shown.length / 2 || w * h < LEAST_AREA) return [];

  const [across, down] = [
    [x, 1 - x - w],
    [y, 1 - y - h],
  ];
  const toOneSide = (margins: number[]) =>
    Math.min(...margins) <= MARGIN.none && Math.max(...margins) >= MARGIN.corner;
  if (toOneSide(across) && toOneSide(down)) {
    const corner = `${y <= MARGIN.none ? 'top' : 'bottom'} ${x <= MARGIN.none ? 'left' : 'right'}`;
    const text = `the picture fills only the ${corner} corner`;
    const advice = 'make the canvas the size of its content';
    return [{ code: 'in_corner', text, advice }];
  }
  // A margin of any other colour was put there on purpose.
  if (!usual.onBlack || Math.min(...across, ...down) < MARGIN.bar) return [];
  return [
    {
      code: 'boxed',
      text: 'black bars on all four sides',
      advice: 'crop them, or scale before padding',
    },
  ];
}

const isSamePlace = (a: Region, b: Region) =>
  (['x', 'y', 'w', 'h'] as const).every((key) => Math.abs(a[key] - b[key]) <= SAME_PLACE);
