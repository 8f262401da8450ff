// What the trees of a check's views hold, for telling which code they show.
import { readFile } from 'node:fs/promises';
import type { Tree } from '../../shared/tree.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import type { SizedJudgement } from '../judge/types.ts';
import type { View } from '../views/view.ts';

/** A view that has been judged. */
export interface SeenView {
  view: View;
  before?: Snapshot;
  after: Snapshot;
  judgement: SizedJudgement;
}

/** A view's two sides. A phone has neither. */
export interface Screens {
  before?: Tree;
  after?: Tree;
}

/** `shown` and `unseen` rest on evidence. Without any, a file has no sighting. */
export type Sighting = 'shown' | 'unseen' | undefined;

const trees = new WeakMap<Snapshot, Promise<Tree | undefined>>();

export async function screensOf(view: Pick<SeenView, 'before' | 'after'>): Promise<Screens> {
  const [before, after] = await Promise.all([
    view.before && treeOf(view.before),
    treeOf(view.after),
  ]);
  return { before, after };
}

export const treesIn = (screens: Screens[]): Tree[] =>
  screens.flatMap(({ before, after }) => [after, before].flatMap((tree) => tree ?? []));

function treeOf(snapshot: Snapshot): Promise<Tree | undefined> {
  const read = async () =>
    snapshot.tree ? (JSON.parse(await readFile(snapshot.tree, 'utf8')) as Tree) : undefined;
  // A stored before may have been let go since its view was judged.
  if (!trees.has(snapshot))
    trees.set(
      snapshot,
      read().catch(() => undefined),
    );
  return trees.get(snapshot)!;
}
