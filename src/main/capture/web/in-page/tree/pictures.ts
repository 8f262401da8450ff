// What an image or a drawing shows in its box.

/** In pixels. A smaller image is a spacer or a strip that is made to be stretched. */
const SMALLEST_PICTURE = 16;
/** In CSS pixels. A smaller drawing is an icon, and has no data to show. */
const SMALLEST_CHART = 49;
const MAX_SHAPES = 400;
/** An axis or a rule is no thicker than its ticks, and far longer. */
const RULE = { thickness: 8, aspect: 12 };
const SHAPES = 'rect, circle, ellipse, path, polygon, polyline, line, image, use';

/** How many times too wide an image is drawn, or under 1 too narrow. Nothing if it is true. */
export function stretchOf(image: HTMLImageElement, style: CSSStyleDeclaration): number | undefined {
  const { naturalWidth, naturalHeight, clientWidth, clientHeight, currentSrc } = image;
  if (style.objectFit !== 'fill' || Math.min(naturalWidth, naturalHeight) < SMALLEST_PICTURE)
    return;
  // A vector image keeps its own ratio in any box.
  if (/^data:image\/svg|\.svg(?:$|[?#])/i.test(currentSrc)) return;
  const w = clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
  const h = clientHeight - parseFloat(style.paddingTop) - parseFloat(style.paddingBottom);
  if (Math.min(w, h) < SMALLEST_PICTURE / 2) return;
  const stretch = Number((w / h / (naturalWidth / naturalHeight)).toFixed(2));
  return Math.abs(stretch - 1) < 0.05 ? undefined : stretch;
}

/** How many shapes a large drawing paints, less its ground, its axes and its grid. */
export function marksOf(drawing: Element): number | undefined {
  const whole = drawing.getBoundingClientRect();
  const shapes = drawing.querySelectorAll(SHAPES);
  if (Math.max(whole.width, whole.height) < SMALLEST_CHART) return undefined;
  if (shapes.length > MAX_SHAPES) return shapes.length;
  return [...shapes].filter((shape) => {
    const { width, height } = shape.getBoundingClientRect();
    const [short, long] = [Math.min(width, height), Math.max(width, height)];
    const isGround =
      shape.localName === 'rect' && width * height > (whole.width * whole.height) / 2;
    if (short < 1 || isGround || (short <= RULE.thickness && long > RULE.aspect * short)) {
      return false;
    }
    const { fill, stroke, fillOpacity } = getComputedStyle(shape);
    const paints = (paint: string) => !/^none$|^rgba\(.*, 0\)$/.test(paint);
    return (
      ((paints(fill) && fillOpacity !== '0') || paints(stroke)) &&
      shape.checkVisibility({ opacityProperty: true, visibilityProperty: true })
    );
  }).length;
}
