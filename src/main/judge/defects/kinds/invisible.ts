import { quote } from '../../../../shared/text.ts';
import type { TextRun } from '../../../../shared/tree.ts';
import { area, bottom, grow, sharedArea } from '../../boxes.ts';
import { type Colour, commonest, green, hex, isGrey, red } from '../../colour.ts';
import type { Edited } from '../edited.ts';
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
import { isFade, type Surface, surfacesOver } from '../paint-order.ts';
import { type TextRow, textRowsOf } from '../texts.ts';

/** Below this contrast text is lost. Designs go down to #d1d5db on white, 1.47, for idle text. */
const LOST = 1.4;
/** Text that met the contrast asked of large text is lost, too, once it has fallen this far. */
const FADED = { from: 3, to: 1.8 };
/** A watermark, from this size in CSS pixels, is faint on purpose and still reads. */
const WATERMARK = { size: 48, lost: 1.05 };
/** So many pixels may belong to something else, such as the corner of a border. */
const STRAY_PIXELS = 3;

const isFaintOnPurpose: NodeTest = ({ disabled, busy }, { cursor }) =>
  Boolean(disabled ?? busy) || /^(?:not-allowed|wait|progress)$/.test(cursor);

/** Text that cannot be told from its background, and text that is hard to. */
export function findInvisibleText(layout: Layout, texts: TextRow[], edited?: Edited): Finding[] {
  let olds: Map<number, TextRow[]> | undefined;
  const lookBefore = ({ node }: TextRow): Look | undefined => {
    if (!edited) return undefined;
    const { before, matching } = edited;
    olds ??= Map.groupBy(textRowsOf(before, surfacesOver(before)), (row) => row.node);
    const [old] = olds.get(matching.was(node)) ?? [];
    return old && lookOf(before, old);
  };

  return texts.flatMap((text) => {
    const { node, box, inFrame } = text;
    const veiled = inFrame.some(
      (cover) => sharedArea(cover.box, box) > area(box) / 4 && !isShade(layout, cover),
    );
    if (veiled || box.h < text.band.h / 2 || box.w < text.em / 3) return [];
    if (layout.isIn(node, isFaintOnPurpose) || layout.isIn(node, isMuted)) return [];
    const look = lookOf(layout, text);
    if (look && edited && hasLostFill(edited, text)) look.ratio = 1;
    if (!look || look.ratio >= READABLE) return [];
    const { ink, ground, share } = look;
    const was = lookBefore(text);
    const wasHard = was?.ink === ink && was.ratio < READABLE;
    // Thin strokes reach another strength when they move by part of a pixel.
    const isAsBefore = wasHard && was.ground === ground;
    const ratio = isAsBefore ? Math.max(was.ratio, look.ratio) : look.ratio;

    const isWatermark = text.em >= WATERMARK.size * layout.tree.scale;
    const lost = isWatermark ? WATERMARK.lost : LOST;
    const faintness = differInHue(ink, ground) ? 0 : (lost - 1) / Math.max(0.001, ratio - 1);
    const bar = faintness >= 1 ? barOf(layout, text) : undefined;
    if (bar === 'sure') return [];
    const warns = share >= PLAIN_GROUND && !isWatermark;
    const isLoss =
      warns && faintness < 1 && !!was && (faintness > 0 ? hasFaded : wasLeftBehind)(was, look);
    const severity = bar ? NEAR_MISS : isLoss ? 1 : faintness;
    if (severity < 1 && (!warns || wasHard)) return [];
    // On a gradient, the commonest colour is the text's own.
    const under = ink === ground && ratio >= 1.05 ? 'about that colour' : hex(ground);
    const verb = faintness < 1 ? 'is hard to read on' : 'cannot be told from';
    return {
      kind: 'invisible',
      node,
      box: text.band,
      subject: text.whole,
      severity,
      warns,
      isLoss,
      needsDetail: text.inField && layout.node(node).tag !== 'input',
      who: quote(text.whole),
      what: `${verb} its background`,
      why: `it has ${stylesOf(layout, text)} on ${under}, a contrast of ${ratio.toFixed(1)}:1`,
      group: `${ink} ${ground}`,
    };
  });
}

/** A gradient that lies over whole content. A teaser's fades what goes on below it. */
function isShade(layout: Layout, { node, box }: Surface): boolean {
  const goesOn = (run: TextRun) =>
    layout.holds(layout.parent(node), run.node) && bottom(run.box) > bottom(box);
  return isFade(layout.style(node)) && !layout.tree.runs.some(goesOn);
}

const fillsText: NodeTest = (_, style) => style['background-clip'] === 'text';

/** Clear text that a gradient no longer fills. A picture behind it would pass for its ink. */
function hasLostFill({ before, after, matching, edit }: Edited, { node, paint }: TextRow): boolean {
  const was = matching.was(node);
  if (paint.alpha > 0 || was < 0) return false;
  const isOutlined = after.style(node)['text-shadow'] !== 'none' || edit?.types('stroke');
  return !isOutlined && !after.isIn(node, fillsText) && before.isIn(was, fillsText);
}

type Look = NonNullable<ReturnType<typeof lookOf>>;

/** Whether an edit took most of a text's contrast, other than by giving it a quiet grey. */
const hasFaded = (was: Look, now: Look): boolean =>
  was.ratio >= FADED.from &&
  now.ratio < FADED.to &&
  !(was.ground === now.ground && isGrey(now.ink) && green(now.ground) > green(now.ink));

/** Whether a text kept its colour on a new ground that is as bright. Its other hue is then no design. */
const wasLeftBehind = (was: Look, now: Look): boolean =>
  was.ratio >= FADED.from && now.ratio < LOST && was.ink === now.ink && was.ground !== now.ground;

/** A text's colour, the commonest one under it and that one's share, and their contrast. */
function lookOf(layout: Layout, { box, paint }: TextRow) {
  const colours = coloursIn(layout.pixels, grow(box, -0.5));
  if (colours.length <= STRAY_PIXELS) return undefined;
  const { value: ground, share } = commonest(colours);
  // The style gives the ink's true colour, which thin strokes never reach in the pixels.
  const ink = paintOver(paint, ground);
  const look = { ink, ground, share, ratio: contrast(ink, ground) };
  if (look.ratio >= READABLE) return look;
  // The pixels show what no colour tells: a shadow, an outline, a gradient or a photo.
  const drawn = Float32Array.from(colours, (colour) => contrast(colour, ground)).sort();
  return { ...look, ratio: Math.max(look.ratio, drawn.at(-1 - STRAY_PIXELS)!) };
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
