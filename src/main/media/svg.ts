// Pure: what an SVG's source says that its drawing here does not.

/** Parts that a browser draws, or another page uses, and that are not drawn here. */
const ACTIVE_PARTS =
  /<(?:\w+:)?(?:foreignObject|script|symbol|animate|set\b|style[^<]*(?:animation|@import))|var\(--|href\s*=\s*["'](?!#|data:)/;
/** The renderer drops these colours, and paints black or nothing in their place. */
const MODERN_COLOURS =
  /["':]\s*(?:(?:ok)?l(?:ab|ch)\(|color(?:-mix)?\(|light-dark\(|(?:rgb|hsl|hwb)a?\((?:\s*from\s|[^()]{0,80}calc\()|hsla?\([^()%]{1,80}\))/i;
const DEFINITIONS = /<(?:\w+:)?(?:defs|symbol|clipPath|mask|filter|pattern|marker|\w+Gradient)\b/;
const HIDDEN = /<(?:\w+:)?svg\b[^<>]*display\s*[:=]\s*["']?none/;

/** A remark on what a browser would show differently, if anything. */
export function beyondRenderer(source: string): string | undefined {
  if (ACTIVE_PARTS.test(source)) return 'drawn without its scripts, animation and linked files';
  return MODERN_COLOURS.test(source) ? 'drawn without its modern CSS colours' : undefined;
}

/** Whether it takes no room on purpose, and holds shapes, gradients or filters for a page to use. */
export const isSpriteSheet = (source: string, hasArea: boolean): boolean =>
  (!hasArea || HIDDEN.test(source)) && DEFINITIONS.test(source);
