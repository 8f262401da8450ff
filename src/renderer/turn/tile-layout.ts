// Which part of a view its tile on a turn's page shows, and where the tile's slider starts.
import { isFault } from '../../shared/verdicts.ts';
import type { NetView } from '../../shared/views.ts';
import { isHandleHigh, largest } from '../viewer/geometry.ts';

/** The tallest part of a page that is shown, in widths: one screen of that device. */
const TALLEST = { phone: 2.2, desktop: 0.7 };

/** A narrower window, in CSS pixels, is a phone's. */
const PHONE_WIDTH = 600;

/** A change within this share of a tile's height is seen without leaving the top of the page. */
const SEEN_FROM_TOP = 0.8;

/** In hundredths of the width: room for half the slider's handle. */
const CLEARANCE = 4;

/** `width`, `height` and `top` are in the pictures' pixels, and `firstSplit` is from 0 to 100. */
export function layOutTile({ view, last }: NetView) {
  const { after_size: after, verdict, changes } = view;
  const before = view.before_png ? view.before_size : null;
  const defects = (last.check.defects ?? []).flatMap((defect) =>
    defect.view === view.key && defect.new && defect.region ? defect.region : [],
  );
  const [defect] = defects;
  const mainChange = largest(changes);
  const interest = defect ?? mainChange?.region;

  const width = Math.max(after.width, before?.width ?? 0);
  const whole = Math.max(after.height, before?.height ?? 0);
  const isPhone =
    last.check.target?.platform === 'web'
      ? (view.viewport ?? after).width < PHONE_WIDTH
      : whole > width;
  const height = Math.min(whole, width * (isPhone ? TALLEST.phone : TALLEST.desktop));
  const middle = interest
    ? interest.y * after.height + Math.min(interest.h * after.height, height / 2) / 2
    : 0;
  const top = middle < height * SEEN_FROM_TOP ? 0 : Math.min(middle - height / 2, whole - height);

  // It starts across the largest change, but left of a fault or of words, which are to be seen whole.
  const splitAt = (x: number) => (100 * x * after.width) / width;
  const across = interest ? splitAt(interest.x + interest.w / 2) : 50;
  const beside =
    interest && (defect || !isFault(verdict)) ? Math.max(splitAt(interest.x) - CLEARANCE, 0) : 0;
  const firstSplit = Math.round(isFault(verdict) || mainChange?.kind === 'text' ? beside : across);

  const high = isHandleHigh(
    (defect ? [defect] : changes.map(({ region }) => region)).map(({ y, h }) => ({
      y: (y * after.height - top) / height,
      h: (h * after.height) / height,
    })),
  );
  return { before, defects, width, height, top, firstSplit, high };
}
