// Pure: what an SVG's source says that its drawing here does not.
import type { MediaWarning } from '../../../shared/measurement.ts';

/** Parts that a browser draws, or another page uses, and that are not drawn here. */
const ACTIVE_PARTS =
  /<(?:\w+:)?(?:foreignObject|script|symbol|animate|set\b|style[^<]*(?:animation|@import))|var\(--|href\s*=\s*["'](?!#|data:)/;
/** The renderer drops these colours, and paints black or nothing in their place. */
const MODERN_COLOURS =
  /["':]\s*(?:(?:ok)?l(?:ab|ch)\(|color(?:-mix)?\(|light-dark\(|(?:rgb|hsl|hwb)a?\((?:\s*from\s|[^()]{0,80}calc\()|hsla?\([^()%]{1,80}\))/i;
const DEFINITIONS = /<(?:\w+:)?(?:defs|symbol|clipPath|mask|filter|pattern|marker|\w+Gradient)\b/;
const HIDDEN = /<(?:\w+:)?svg\b[^<>]*display\s*[:=]\s*["']?none/;
const ROOT = /<(\w+:)?svg\b(?:"[^"]*"|'[^']*'|[^"'>])*/;
/** Illustrator names it through an entity. */
const NAMESPACE = /\sxmlns\s*=\s*["'](?:http:\/\/www\.w3\.org\/2000\/svg|&\w+;)["']/;
const ADVICE: [complaint: RegExp, advice: string][] = [
  [/EntityRef/, 'write & as &amp;'],
  [/Entity .* not defined/, "XML lacks HTML's entities; write the character itself"],
  [/Namespace prefix xlink/, 'write href in place of xlink:href'],
  [/invalid element name/, 'write < as &lt;'],
];

/** A remark on what a browser would show differently, if anything. */
export function beyondRenderer(source: string): string | undefined {
  if (ACTIVE_PARTS.test(source)) return 'drawn without its scripts, animation and linked files';
  return MODERN_COLOURS.test(source) ? 'drawn without its modern CSS colours' : undefined;
}

/** Whether it takes no room on purpose, and holds shapes, gradients or filters for a page to use. */
export const isSpriteSheet = (source: string, hasArea: boolean): boolean =>
  (!hasArea || HIDDEN.test(source)) && DEFINITIONS.test(source);

/** Inside a page an SVG needs no namespace, and the renderer here asks for none either. */
export function namespaceWarnings(source: string): MediaWarning[] {
  // Blanked, not removed, so that lines keep their numbers.
  const markup = source.replace(/<!--.*?(?:-->|$)/gs, (comment) => comment.replace(/./g, ' '));
  const root = ROOT.exec(markup);
  if (!root || root[1] || NAMESPACE.test(root[0])) return [];
  const line = markup.slice(0, root.index).split('\n').length;
  const text = `no browser draws it as a file or in <img>: the <svg> on line ${line} lacks its namespace (add xmlns="http://www.w3.org/2000/svg")`;
  return [{ code: 'no_namespace', text }];
}

/** The fix, in brackets, for what the XML parser says. */
export function adviceOn(complaint: string): string {
  const [, advice] = ADVICE.find(([pattern]) => pattern.test(complaint)) ?? [];
  return advice ? ` (${advice})` : '';
}
