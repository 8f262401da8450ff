// What a box that the user drew on a check holds. The box is worth having without any of it.
import { readFile } from 'node:fs/promises';
import type { CheckedView, Region, Source } from '../../shared/check.ts';
import type { CheckEntry, Entry, Mark } from '../../shared/history.ts';
import type { Tree } from '../../shared/tree.ts';
import type { Imaging } from '../imaging/client.ts';
import { traceEdits } from '../tracing/edits.ts';
import { LEAST_OVERLAP, overlapOf, sourceFinder } from '../tracing/name-sources.ts';

export function viewOf(entry: Entry | undefined, key?: string): CheckedView | undefined {
  const views = entry?.kind === 'check' ? entry.check.views : undefined;
  return views?.find((one) => one.key === key) ?? views?.[0];
}

export async function elementIn(imaging: Imaging, view: CheckedView | undefined, region: Region) {
  if (!view?.after_tree) return null;
  const frame = { id: view.after_png, path: view.after_png };
  const snapshot = { frame, signals: {}, tree: view.after_tree };
  return imaging.call('elementAt', { snapshot, region }).catch(() => null);
}

/** The mark with the element in its box, and the code that drew that. */
export async function nameMark(imaging: Imaging, entry: Entry | undefined, mark: Mark) {
  const view = viewOf(entry, mark.view);
  if (entry?.kind !== 'check' || !view || !mark.region) return mark;
  const found = await elementIn(imaging, view, mark.region);
  const source =
    sourceOfFinding(entry, view, mark.region) ??
    (found && (await sourceOfNode(entry, view, found.node).catch(() => undefined)));
  return {
    ...mark,
    ...(found && { element: `${found.description} (${found.selector})` }),
    ...(source && { source }),
  };
}

/** The check knew the edit, so what it said of a change or a defect is the better answer. */
function sourceOfFinding({ check }: CheckEntry, view: CheckedView, box: Region) {
  const defects = check.defects?.filter((defect) => defect.view === view.key) ?? [];
  const changes = view.changes.flatMap(({ region, parts = [{ region }], source }) =>
    parts.map((part) => ({ ...part, source })),
  );
  const fits = [...changes, ...defects].flatMap(({ region, source }) =>
    region && source ? { source, overlap: overlapOf(region, box) } : [],
  );
  const [best] = fits
    .filter(({ overlap }) => overlap >= LEAST_OVERLAP)
    .sort((a, b) => b.overlap - a.overlap);
  return best?.source;
}

async function sourceOfNode(
  { project, files }: CheckEntry,
  { url, after_tree }: CheckedView,
  node: number,
): Promise<Source | undefined> {
  if (!project || !url) return undefined;
  const sourceOf = await sourceFinder(project, traceEdits({ target: url }, files));
  return sourceOf(JSON.parse(await readFile(after_tree!, 'utf8')) as Tree, node);
}
