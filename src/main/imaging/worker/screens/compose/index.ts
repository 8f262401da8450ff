// The compare image: before and after, cropped round what matters, above a bar with the verdict.
import sharp from 'sharp';
import type { Layout } from '../../../../../shared/check.ts';
import { clamp } from '../../../../../shared/numbers.ts';
import type { Signals } from '../../../../../shared/signals.ts';
import { area, clip, shift, toRegion, wholeOf } from '../../../../judge/boxes.ts';
import { imageOf } from '../frames.ts';
import { MARGIN, type Panel } from './arrange.ts';
import { drawBar, drawCaption, heightOfBar, type Outcome } from './captions.ts';
import { drawHighlights, highlightsIn } from './highlights.ts';
import { planImage } from './plan.ts';
import { type ShownView, type Side, viewportOf } from './shown-view.ts';
import { element } from './svg.ts';
import { COLOURS, FONT } from './theme.ts';

/** Chats and vision APIs refuse images from about 4 MB. Only photographs come near this. */
const MOST_BYTES = 3_000_000;

/** A model pays for pixels. A web PASS costs this share of a screenshot of each view looked at. */
const PASS_SHARE = 0.2;
/** That share of one desktop view. A phone's share alone would hold nothing that can be read. */
const FEWEST_PIXELS = PASS_SHARE * 1280 * 800;
/** A page that stayed as it was is shown once, at about four fifths of its size. */
const SINGLE_PIXELS = 750_000;
/** About what vision models take in without shrinking it. */
const MOST_PIXELS = 1_200_000;

/** `views` starts with the view that decided. `lookedAt` has every view of the check. */
export async function drawCompareImage(
  views: ShownView[],
  lookedAt: Signals[],
  said: Omit<Outcome, 'lines'>,
): Promise<{ png: Buffer; layout: Layout }> {
  const deciding = views[0]!;
  const isTight = deciding.isPage && said.verdict === 'PASS';
  const outcome = isTight ? { ...said, warnings: [], lines: 2 } : { ...said, lines: 5 };
  const { width, height, panels } = planImage(views, {
    pixels: isTight ? budgetOfPass(lookedAt) : deciding.before ? MOST_PIXELS : SINGLE_PIXELS,
    isTight,
    footer: (width) => heightOfBar(outcome, width),
  });
  const size = { width, height: height + heightOfBar(outcome, width) };
  const drawn = await Promise.all(panels.map(drawPanel));
  const drawing = drawn.map(({ panel, source, picture }, index) => {
    const next = panels[index + 1]?.place;
    const end = (next?.y === panel.place.y ? next.x : width) - MARGIN;
    return (
      drawCaption(panel, highlightsIn(panel, source), end) + drawHighlights(panel, source, picture)
    );
  });
  const svg = element(
    'svg',
    { xmlns: 'http://www.w3.org/2000/svg', ...size, 'font-family': FONT },
    drawing.join('') + drawBar(outcome, width, height),
  );
  const layers = drawn.map(({ panel: { place }, picture: { data, ...raw } }) => {
    return { input: data, raw: { ...raw, channels: 4 as const }, left: place.x, top: place.y };
  });
  const image = sharp({ create: { ...size, channels: 4, background: COLOURS.canvas } })
    .composite([...layers, { input: Buffer.from(svg), left: 0, top: 0 }])
    .removeAlpha();

  let png = await image.png({ compressionLevel: 3 }).toBuffer();
  if (png.length > MOST_BYTES) png = await sharp(png).png({ effort: 1, dither: 0 }).toBuffer();

  const regionOf = (side: Side) =>
    toRegion(drawn.find(({ panel }) => panel.side === side)!.panel.place, size);
  const after = regionOf('after');
  const alone = deciding.isUnchanged ? after : null;
  return { png, layout: { ...size, before: deciding.before ? regionOf('before') : alone, after } };
}

function budgetOfPass(views: Signals[]): number {
  const screenshots = views.reduce((sum, view) => sum + area(wholeOf(viewportOf(view))), 0);
  return clamp(PASS_SHARE * screenshots, FEWEST_PIXELS, MOST_PIXELS);
}

/** Where a frame ends inside the window, its panel ends too. Nothing is stretched. */
async function drawPanel(planned: Panel) {
  const { view, window, beforeOffset } = planned.crop;
  const pixels = view[planned.side]!;
  const wanted = shift(window, 0, planned.side === 'before' ? beforeOffset : 0);
  // Past its end, the shorter page shows its last rows.
  const y = wanted.y < pixels.height ? wanted.y : pixels.height - wanted.h;
  const x = wanted.x < pixels.width ? wanted.x : pixels.width - wanted.w;
  const source = clip({ ...wanted, x, y: Math.max(0, y) }, pixels);
  const w = Math.max(1, Math.round((planned.place.w * source.w) / window.w));
  const h = Math.max(1, Math.round((planned.place.h * source.h) / window.h));
  const data = await imageOf(pixels)
    .extract({ left: source.x, top: source.y, width: source.w, height: source.h })
    // An enlargement shows the pixels as they are.
    .resize(w, h, { fit: 'fill', kernel: w > source.w ? 'nearest' : 'lanczos3' })
    .raw()
    .toBuffer();
  const panel = { ...planned, place: { ...planned.place, w, h } };
  return { panel, source, picture: { data, width: w, height: h } };
}
