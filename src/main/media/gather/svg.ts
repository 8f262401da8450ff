// Pure: what an SVG's source says that its drawing here does not.
import type { MediaWarning } from '../../../shared/measurement.ts';

/** Parts that a browser shows, or another page uses, and that are never drawn here. */
const ACTIVE_PARTS =
  /<(?:\w+:)?(?:script|symbol|animate|set\b|style[^<]*(?:animation|@import))|(?:href|src)\s*=\s*["'](?!#|data:)/;
/** librsvg skips HTML, in which Mermaid and draw.io set their labels, and CSS variables. */
const HTML_OR_VARIABLES = /<(?:\w+:)?foreignObject|var\(--/;
/** It also drops these colours, and paints black or nothing in their place. */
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

export const hasActiveParts = (source: string): boolean => ACTIVE_PARTS.test(source);

export const needsBrowser = (source: string): boolean =>
  HTML_OR_VARIABLES.test(source) || MODERN_COLOURS.test(source);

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
  const text = `no browser draws it as a file or in <img>: the <svg> on line ${line} lacks its namespace`;
  const advice = 'add xmlns="http://www.w3.org/2000/svg"';
  return [{ code: 'no_namespace', text, advice }];
}

/** The fix for what the XML parser says. */
export const adviceOn = (complaint: string): string | undefined =>
  ADVICE.find(([pattern]) => pattern.test(complaint))?.[1];
