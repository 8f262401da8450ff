// Gives each change and defect the line of code that it comes from.
import path from 'node:path';
import type { Change, Region, Size, Source } from '../../shared/check.ts';
import type { Box } from '../../shared/signals.ts';
import { plain } from '../../shared/text.ts';
import type { Tree, TreeNode } from '../../shared/tree.ts';
import { stepOf } from '../judge/page/selector.ts';
import type { Judgement } from '../judge/types.ts';
import { MARKUP, SHEET } from '../source/languages.ts';
import { readSmall } from '../system/files.ts';
import { fileOf } from './code-places.ts';
import type { TracedEdits } from './edits.ts';
import { isInHunk } from './hunks.ts';
import { isIn } from './literals.ts';
import { screensOf, type SeenView } from './screens.ts';
import { editedRules, isRuleFor, isRuleForTag } from './style-rules.ts';
import { type Literal, literalsIn } from './written-markup.ts';

type Defect = Judgement['defects'][number];
/** The node of a `change` that removed it is the before's, whose lines have since moved. */
type SourceOf = (tree: Tree, index: number, change?: Change) => Promise<Source | undefined>;

interface Edited extends TracedEdits {
  /** The files that somebody else has changed. */
  othersFiles?: string[];
}

/** A region is an element's if they share this much of what they cover together. */
export const LEAST_OVERLAP = 0.4;

/** In the order of the view's defects. */
export async function sourcesOfDefects(root: string, edited: Edited, view: SeenView) {
  const onlyDefects = { ...view, judgement: { ...view.judgement, changes: [] } };
  const { judgement } = await nameSources(onlyDefects, await sourceFinder(root, edited));
  return judgement.defects.map(({ source }) => source);
}

export async function nameSources<T extends SeenView>(view: T, sourceOf: SourceOf): Promise<T> {
  const { judgement } = view;
  if (judgement.changes.length + judgement.defects.length === 0) return view;
  const { before, after } = await screensOf(view);
  if (!after) return view;

  const nameChange = async (change: Change): Promise<Change> => {
    const isOld = change.kind === 'removed';
    const [tree, size] = isOld ? [before, judgement.before_size] : [after, judgement.after_size];
    const at = tree && size && nodeAt(tree, boxOf((change.parts?.[0] ?? change).region, size));
    const source = typeof at === 'number' && (await sourceOf(tree!, at, change));
    return source ? { ...change, source } : change;
  };
  const nameDefect = async (defect: Defect): Promise<Defect> => {
    const { region, selector } = defect;
    if (!region || !selector) return defect;
    const steps = selector.split(/(?<= >+ )/);
    const isNamed = (node: TreeNode) => stepOf(node) === steps.at(-1)!.replace(/:nth-child.*/, '');
    const at = nodeAt(after, boxOf(region, judgement.after_size), isNamed);
    const source = at === undefined ? undefined : await sourceOf(after, at);
    if (!source?.line) return source ? { ...defect, source } : defect;
    // The sentence has as many of the selector's last steps as there was room for.
    const quoted = steps
      .flatMap((_, from) => [...'),'].map((end) => ` (${steps.slice(from).join('')}${end}`))
      .find((each) => defect.text.includes(each));
    const place = () => ` (${plain(source.file, 200)}:${source.line}${quoted!.at(-1)}`;
    return { ...defect, source, text: quoted ? defect.text.replace(quoted, place) : defect.text };
  };

  const [changes, defects] = await Promise.all([
    Promise.all(judgement.changes.map(nameChange)),
    Promise.all(judgement.defects.map(nameDefect)),
  ]);
  const reword = (said: string) =>
    defects.reduce(
      (text, now, at) => text.replace(judgement.defects[at]!.text, () => now.text),
      said,
    );
  const warnings = judgement.warnings.map((each) => ({ ...each, text: reword(each.text) }));
  const reason = reword(judgement.reason);
  return { ...view, judgement: { ...judgement, changes, defects, reason, warnings } };
}

/** The edit is the likeliest cause, so a place in an edited file comes before any other. */
export async function sourceFinder(
  root: string,
  { sourceMaps, files, editedLines, othersFiles = [] }: Edited,
): Promise<SourceOf> {
  const edits = [...(await editedLines)];
  const rules = edits
    .filter(([file]) => SHEET.test(file))
    .flatMap(([file, { addedAt }]) =>
      editedRules(readSmall(file), addedAt).map((rule) => ({ ...rule, file })),
    );
  const read = new Map<string, Literal[]>();
  const literalsOf = (file: string) =>
    read.get(file) ?? read.set(file, literalsIn(readSmall(file))).get(file)!;
  const written = edits
    .filter(([file]) => MARKUP.test(file))
    .flatMap(([file, { addedAt }]) =>
      literalsOf(file).flatMap((each) => (addedAt.includes(each.line) ? { ...each, file } : [])),
    );

  const ofOthers = othersFiles
    .filter((file) => MARKUP.test(file))
    .flatMap((file) => literalsOf(file).map((each) => ({ ...each, file })));

  const addedLines = edits.flatMap(([file, { added, addedAt }]) =>
    added.split('\n').map((text, at) => ({ file, line: addedAt[at], text })),
  );
  /** Words that the edit hands to a shared component are the edit's, though that one draws them. */
  const handedOver = ({ text: words }: TreeNode) => {
    const quoted = [...`'"\``].map((mark) => mark + words + mark);
    const found = addedLines.filter(
      ({ text }) => words && quoted.some((each) => text.includes(each)),
    );
    return found.length === 1 ? found[0] : undefined;
  };

  const drawnAt: SourceOf = async ({ origins, nodes }, index, change) => {
    const isOld = change?.kind === 'removed';
    const raw = origins?.places[origins.ofNodes[index]!];
    if (!raw) return undefined;
    const mapped = isOld ? raw : await sourceMaps.trace(raw);
    const file = fileOf((mapped ?? raw).file, root, files);
    if (!file || isOld) return file ? { file } : undefined;
    return { file, line: mapped?.line ?? onlyMatch(literalsOf(file), nodes[index]!)?.line };
  };

  return async (tree, index, change) => {
    const node = tree.nodes[index]!;
    const drawn = await drawnAt(tree, index, change);
    const styled = () =>
      rules.find((rule) => isRuleFor(rule, node)) ??
      // A tag is too slight a tie to blame a defect by.
      rules.find((rule) => change && isRuleForTag(rule, tree, index));
    const edited = () =>
      onlyMatch(written, node) ??
      handedOver(node) ??
      (change?.kind === 'text' ? undefined : styled());
    const found =
      drawn && files.includes(drawn.file) && (!change || isInHunk(drawn, edits))
        ? drawn
        : (edited() ?? drawn ?? onlyMatch(ofOthers, node));
    return found && { file: path.relative(root, found.file), line: found.line };
  };
}

/** The line that has an element's words, or else its classes, unless several have. */
function onlyMatch<T extends Literal>(literals: T[], node: TreeNode): T | undefined {
  const { words, names } = Object.groupBy(
    literals.filter((each) => isIn(each, node)),
    (each) => ('words' in each ? 'words' : 'names'),
  );
  return [words, names].find((all) => all?.every(({ line }) => line === all[0]!.line))?.[0];
}

const boxOf = ({ x, y, w, h }: Region, { width, height }: Size): Box => ({
  x: x * width,
  y: y * height,
  w: w * width,
  h: h * height,
});

/** The innermost element whose box or text fits a box best. One that `isNamed` need only touch it. */
function nodeAt({ nodes, runs }: Tree, box: Box, isNamed?: (node: TreeNode) => boolean) {
  let best: { node?: number; overlap: number } = { overlap: isNamed ? 0 : LEAST_OVERLAP };
  for (const each of [...nodes.map(({ box }, node) => ({ box, node })), ...runs]) {
    const overlap = overlapOf(box, each.box);
    if (overlap > 0 && overlap >= best.overlap && (isNamed?.(nodes[each.node]!) ?? true)) {
      best = { node: each.node, overlap };
    }
  }
  return best.node;
}

export function overlapOf(a: Box, b: Box): number {
  const w = Math.max(0, Math.min(a.x + a.w, b.x + b.w) - Math.max(a.x, b.x));
  const h = Math.max(0, Math.min(a.y + a.h, b.y + b.h) - Math.max(a.y, b.y));
  return (w * h) / (a.w * a.h + b.w * b.h - w * h);
}
