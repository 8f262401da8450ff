import { quote } from '../../../../shared/text.ts';
import { area, grow, sharedArea } from '../../boxes.ts';
import { type Colour, commonest, green, hex, red } from '../../colour.ts';
import type { Finding } from '../finding.ts';
import { isNamedLike } from '../harmless.ts';
import {
  coloursIn,
  contrast,
  OTHER_HUE,
  paintOf,
  paintOver,
  PLAIN_GROUND,
  READABLE,
} from '../ink.ts';
import type { Layout, NodeTest } from '../layout.ts';
import type { TextRow } from '../texts.ts';

/** Below this contrast text is lost. Designs go down to #d1d5db on white, 1.47, for idle text. */
const LOST = 1.4;
/** A watermark, from this size in CSS pixels, is faint on purpose and still reads. */
const WATERMARK = { size: 48, lost: 1.05 };
/** So many pixels may belong to something else, such as the corner of a border. */
const STRAY_PIXELS = 3;

const isSkeleton = isNamedLike('skeleton|placeholder|shimmer|loading|spoiler|disabled');
const isFaintOnPurpose: NodeTest = (node) => node.disabled === true || isSkeleton(node);
const isDecoration: NodeTest = (node) => node.muted === true;

/** Text that cannot be told from its background, and text that is hard to. */
export function findInvisibleText(layout: Layout, texts: TextRow[]): Finding[] {
  return texts.flatMap((text) => {
    const { node, box, covers, paint } = text;
    const veiled = covers.some((cover) => sharedArea(cover.box, box) > area(box) / 4);
    if (veiled || box.h < text.band.h / 2 || box.w < text.em / 3) return [];
    if (layout.isIn(node, isFaintOnPurpose) || layout.isIn(node, isDecoration)) return [];

    const colours = coloursIn(layout.pixels, grow(box, -0.5));
    const { value: ground, share } = commonest(colours);
    // The style gives the ink's true colour, which thin strokes never reach in the pixels.
    const ink = paintOver(paint, ground);
    if (colours.length <= STRAY_PIXELS || contrast(ink, ground) >= READABLE) return [];
    // The pixels show what no colour tells: a shadow, an outline, a gradient or a photo.
    const drawn = Float32Array.from(colours, (colour) => contrast(colour, ground)).sort();
    const ratio = Math.max(contrast(ink, ground), drawn.at(-1 - STRAY_PIXELS)!);

    const isWatermark = text.em >= WATERMARK.size * layout.tree.scale;
    const lost = isWatermark ? WATERMARK.lost : LOST;
    const severity = differInHue(ink, ground) ? 0 : (lost - 1) / Math.max(0.001, ratio - 1);
    const warns = ratio < READABLE && share >= PLAIN_GROUND && !isWatermark;
    if (severity < 1 && !warns) return [];
    const verb = severity < 1 ? 'is hard to read on' : 'cannot be told from';
    return {
      kind: 'invisible',
      node,
      box: text.band,
      subject: text.whole,
      severity,
      warns,
      who: quote(text.whole),
      what: `${verb} its background`,
      why: `it has ${stylesOf(layout, text)} on ${hex(ground)}, a contrast of ${ratio.toFixed(1)}:1`,
      group: `${ink} ${ground}`,
    };
  });
}

const differInHue = (a: Colour, b: Colour): boolean =>
  Math.abs(red(a) - green(a) - (red(b) - green(b))) >= OTHER_HUE;

function stylesOf(layout: Layout, { node }: TextRow): string {
  const css = layout.style(node)['-webkit-text-fill-color'];
  const { colour, alpha } = paintOf(css);
  const opacity = layout.opacity[node]!;
  const color = `color: ${alpha === 1 ? hex(colour) : alpha === 0 ? 'transparent' : css}`;
  return opacity < 1 ? `${color} and opacity: ${Number(opacity.toFixed(2))}` : color;
}
