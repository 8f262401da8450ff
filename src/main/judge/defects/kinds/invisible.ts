import { quote } from '../../../../shared/text.ts';
import { area, grow, sharedArea } from '../../boxes.ts';
import { type Colour, commonest, green, hex, red } from '../../colour.ts';
import { type Finding, NEAR_MISS } from '../finding.ts';
import { isControl, isMuted } from '../harmless.ts';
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

const isFaintOnPurpose: NodeTest = ({ disabled, busy }, { cursor }) =>
  Boolean(disabled ?? busy) || /^(?:not-allowed|wait|progress)$/.test(cursor);

/** Text that cannot be told from its background, and text that is hard to. */
export function findInvisibleText(layout: Layout, texts: TextRow[]): Finding[] {
  return texts.flatMap((text) => {
    const { node, box, covers, paint } = text;
    const veiled = covers.some((cover) => sharedArea(cover.box, box) > area(box) / 4);
    if (veiled || box.h < text.band.h / 2 || box.w < text.em / 3) return [];
    if (layout.isIn(node, isFaintOnPurpose) || layout.isIn(node, isMuted)) return [];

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
    const faintness = differInHue(ink, ground) ? 0 : (lost - 1) / Math.max(0.001, ratio - 1);
    const bar = faintness >= 1 ? barOf(layout, text) : undefined;
    if (bar === 'sure') return [];
    const severity = bar ? NEAR_MISS : faintness;
    const warns = ratio < READABLE && share >= PLAIN_GROUND && !isWatermark;
    if (severity < 1 && !warns) return [];
    const verb = faintness < 1 ? 'is hard to read on' : 'cannot be told from';
    return {
      kind: 'invisible',
      node,
      box: text.band,
      subject: text.whole,
      severity,
      warns,
      needsDetail: text.inField && layout.node(node).tag !== 'input',
      who: quote(text.whole),
      what: `${verb} its background`,
      why: `it has ${stylesOf(layout, text)} on ${hex(ground)}, a contrast of ${ratio.toFixed(1)}:1`,
      group: `${ink} ${ground}`,
    };
  });
}

/** Whether text is blanked out by a bar of its own, as a spoiler or a skeleton is. */
function barOf(layout: Layout, { node, inField }: TextRow): 'sure' | 'maybe' | undefined {
  const bar = layout.closest(node, hasGround);
  if (inField || bar === undefined || /^(?:html|body)$/.test(layout.node(bar).tag))
    return undefined;
  const style = layout.style(bar);
  const isInline = style.display === 'inline' && layout.node(bar).role !== 'link';
  if (!isInline && layout.isIn(node, isControl)) return undefined;
  const [own, fill] = [layout.style(node), paintOf(style['background-color'])];
  const ink = paintOf(own['-webkit-text-fill-color']);
  const isClear = ink.alpha === 0;
  const hugs = layout.ends[bar]! - bar <= 2;
  if (!hugs || (!isClear && ink.colour !== fill.colour)) return undefined;
  const reveals = layout.tree.idleRules.some(({ state, nodes }) => state && nodes.includes(bar));
  if (isInline && (style.cursor === 'pointer' || reveals)) return 'sure';
  // Nobody is to select or click dummy text, and a label has padding that a bar lacks.
  const isDummy = own['user-select'] === 'none' || own['pointer-events'] === 'none';
  const isBare = !/[1-9]/.test(style.padding);
  if (isDummy && (isClear || isBare)) return 'sure';
  return isClear || (isInline && isBare) ? 'maybe' : undefined;
}

const hasGround: NodeTest = (_, style) =>
  paintOf(style['background-color']).alpha > 0 || style['background-image'] !== 'none';

const differInHue = (a: Colour, b: Colour): boolean =>
  Math.abs(red(a) - green(a) - (red(b) - green(b))) >= OTHER_HUE;

function stylesOf(layout: Layout, { node }: TextRow): string {
  const css = layout.style(node)['-webkit-text-fill-color'];
  const { colour, alpha } = paintOf(css);
  const opacity = layout.opacity[node]!;
  const color = `color: ${alpha === 1 ? hex(colour) : alpha === 0 ? 'transparent' : css}`;
  return opacity < 1 ? `${color} and opacity: ${Number(opacity.toFixed(2))}` : color;
}
