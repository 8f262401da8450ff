// Whether a component's file drew anything, by what React, Vue and Svelte say of the elements.
import path from 'node:path';
import type { Tree } from '../../shared/tree.ts';
import { SCRIPT } from '../source/languages.ts';
import { outlineOf } from '../source/script/outline.ts';
import { fileOf, pathOf } from './code-places.ts';
import { sightMarkup } from './literals.ts';
import type { Sighting } from './screens.ts';

/** Tags that draw something in a page. A canvas library has its own, of which no page tells. */
const OWN_ELEMENT =
  /<\/(?:div|span|p|a|h[1-6]|[uo]l|li|button|label|form|section|article|aside|header|footer|main|nav|dialog|table|t[rdh]|svg)>|<(?:img|input)\s/;
/** Words that are handed to another component. */
const OWN_WORDS = /[^=]>[^<>{};]*\p{L}[^<>{};]*<\/[A-Z]/u;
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
  const draws = OWN_ELEMENT.test(text) || (kindOf(file) !== '.svelte' && OWN_WORDS.test(text));
  if (!draws || STORY.test(file)) return undefined;
  const outline = SCRIPT.test(file) ? outlineOf(text, file) : undefined;
  if (outline?.exportsOther) return undefined;

  // In a bundle no place names a source file. It may lie in the project, but as plain JavaScript.
  const isSourceOfItsKind = (name: string) =>
    kindOf(pathOf(name)) === kindOf(file) &&
    !/\.m?js$/.test(pathOf(name)) &&
    fileOf(name, root, [file]);
  const isTraced =
    names.some(isSourceOfItsKind) && !trees.some(({ origins }) => origins?.isPartial);
  // Before React 19, a component that only the server ran leaves no name in the page.
  const isUnnamed = isTraced || lacksComponents(outline?.components ?? [], trees);
  const untraced = isTraced ? trees.map(untracedOf) : trees;
  return isUnnamed && sightMarkup({ file, text }, untraced) !== 'shown' ? 'unseen' : undefined;
}

const untracedOf = (tree: Tree): Tree => ({
  ...tree,
  nodes: tree.nodes.filter((_, at) => tree.origins?.ofNodes[at] === -1),
});

/** Whether no React component that drew anything has a name of the file's. A bundler may add to one. */
function lacksComponents(own: string[], trees: Tree[]): boolean {
  const drawing = trees.flatMap(({ origins }) => origins?.components ?? []).join(' ');
  const isTold = drawing.trim() !== '' && own.length > 0;
  return (
    isTold && !own.some((name) => new RegExp(`\\b(?:\\w*_)?${name}(?![a-zA-Z])`).test(drawing))
  );
}
