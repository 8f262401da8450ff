// Whether a component's file drew anything, by what React, Vue and Svelte say of the elements.
import path from 'node:path';
import type { Tree } from '../../../shared/tree.ts';
import { fileOf, pathOf } from './code-places.ts';
import type { Sighting } from './screens.ts';

/** Tags that draw something in a page. A canvas library has its own, of which no page tells. */
const OWN_ELEMENT =
  /<\/(?:div|span|p|a|h[1-6]|[uo]l|li|button|label|form|section|article|aside|header|footer|main|nav|dialog|table|t[rdh]|svg)>|<(?:img|input)\s/;
/** Words that are handed to another component. */
const OWN_WORDS = /[^=]>[^<>{};]*\p{L}[^<>{};]*<\/[A-Z]/u;
/** A hook, a constant or a helper can show through another file's elements. */
const OTHER_EXPORT =
  /^export (?:default )?(?:async )?(?:const|let|var|function|enum) (?![A-Z][A-Z\d]*[a-z])|^export \{[^}]*(?<=[{,]\s*)(?!type\b)(?:[a-z]|[A-Z_]+\b(?![a-z]))/m;
/** Only a tool of its own draws a story. */
const STORY = /\.stor(?:y|ies)\.\w+$/;

const kindOf = (file: string): string => path.extname(file).replace(/^\.m?[jt]sx?$/, '.js');

export function sightComponent(
  { file, root, text }: { file: string; root: string; text: string },
  trees: Tree[],
): Sighting {
  const places = trees.flatMap(({ origins }) => origins?.places ?? []);
  const names = [...new Set(places.map((place) => place.file))];
  const own = pathOf(path.relative(root, file));
  if (names.map(pathOf).some((name) => pathOf(file).endsWith(name) || name.endsWith(own))) {
    return 'shown';
  }
  const isDeclared = (name: string) =>
    /^\w*$/.test(name) && new RegExp(`\\b(?:function|class|const)\\s+${name}\\b`).test(text);
  const untraced = new Set(trees.flatMap(({ origins }) => origins?.untraced ?? []));
  const draws = OWN_ELEMENT.test(text) || (kindOf(file) !== '.svelte' && OWN_WORDS.test(text));
  // In a bundle no place names a source file.
  const namesItsKind = names.some(
    (name) => kindOf(pathOf(name)) === kindOf(file) && isSource(name, file, root),
  );
  const mayShowOtherwise =
    OTHER_EXPORT.test(text) || STORY.test(file) || [...untraced].some(isDeclared);
  return draws && namesItsKind && !mayShowOtherwise ? 'unseen' : undefined;
}

/** A bundle may lie in the project too, but it is plain JavaScript, and not beside the sources. */
function isSource(name: string, edited: string, root: string): boolean {
  const file = fileOf(name, root, [edited]);
  return !!file && (!/\.m?js$/.test(file) || path.dirname(file) === path.dirname(edited));
}
