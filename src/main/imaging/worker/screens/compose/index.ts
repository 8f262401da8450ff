import sharp from 'sharp';
import type { Layout } from '../../../../../shared/check.ts';
import { toRegion } from '../../../../judge/boxes.ts';
import type { Judgement, Pixels } from '../../../../judge/types.ts';
import { imageOf } from '../frames.ts';
import { drawCaption, drawKey, drawVerdictBar } from './captions.ts';
import { drawMarks } from './marks.ts';
import { type Panel, planImage, type Side } from './plan.ts';
import { element } from './svg.ts';
import { COLOURS, FONT } from './theme.ts';

/** Chats and vision APIs refuse images from about 4 MB. Only photographs come near this. */
const MOST_BYTES = 3_000_000;

/** Before and after side by side with the changes marked, above a bar that gives the verdict. */
export async function drawCompareImage(
  before: Pixels | undefined,
  after: Pixels,
  judgement: Judgement,
): Promise<{ png: Buffer; layout: Layout }> {
  const plan = planImage(before, after, judgement.changes);
  const pictures = await Promise.all(
    plan.panels.map((panel) => drawPanel(panel, panel.side === 'before' ? before! : after)),
  );
  const key = drawKey(judgement.changes, plan.width, plan.height);
  const bar = drawVerdictBar(judgement, plan.width, plan.height + key.height);
  const size = { width: plan.width, height: plan.height + key.height + bar.height };
  const drawing = [
    ...plan.panels.map((panel) => drawCaption(panel, !before)),
    ...plan.panels.map((panel, index) => {
      const { input, raw } = pictures[index]!;
      return drawMarks(panel, { ...raw, data: input }, judgement.changes, before ?? after, after);
    }),
    key.svg,
    bar.svg,
  ];
  const svg = element(
    'svg',
    { xmlns: 'http://www.w3.org/2000/svg', ...size, 'font-family': FONT },
    drawing.join(''),
  );
  const image = sharp({ create: { ...size, channels: 4, background: COLOURS.canvas } })
    .composite([...pictures, { input: Buffer.from(svg), left: 0, top: 0 }])
    .removeAlpha();

  let png = await image.png({ compressionLevel: 3 }).toBuffer();
  if (png.length > MOST_BYTES) png = await sharp(png).png({ effort: 1, dither: 0 }).toBuffer();

  const regionOf = (side: Side) =>
    toRegion(plan.panels.find((panel) => panel.side === side)!.place, size);
  const layout = { ...size, before: before ? regionOf('before') : null, after: regionOf('after') };
  return { png, layout };
}

async function drawPanel({ source, place }: Panel, pixels: Pixels) {
  // An enlargement shows the pixels as they are.
  const kernel = place.w > source.w ? 'nearest' : 'cubic';
  const input = await imageOf(pixels)
    .extract({ left: source.x, top: source.y, width: source.w, height: source.h })
    .resize(place.w, place.h, { fit: 'fill', kernel })
    .raw()
    .toBuffer();
  const raw = { width: place.w, height: place.h, channels: 4 as const };
  return { input, raw, left: place.x, top: place.y };
}
