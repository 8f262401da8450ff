// Leads each of a check's changes and defects to the code that it comes from.
import path from 'node:path';
import { isNoSource, NOTE } from '../source/served-files.ts';
import { causeOf, type Edits, isInHunk } from '../tracing/hunks.ts';
import { nameSources, sourceFinder } from '../tracing/name-sources.ts';
import type { JudgedView, JudgedViews } from './judge-view.ts';
import type { Subject } from './subject.ts';

export async function withSources(subject: Subject, views: JudgedViews): Promise<JudgedViews> {
  const sourceOf = await sourceFinder(subject.place.project.root, subject);
  const edits = await editsOf(subject);
  const judged = await Promise.all(
    views.judged.map(async (view) => withCauses(subject, await nameSources(view, sourceOf), edits)),
  );
  return { ...views, judged: judged as JudgedViews['judged'] };
}

/** Every file that may have changed the screen, named as a source is. */
async function editsOf({ place, files, othersFiles = [], editedLines }: Subject): Promise<Edits> {
  const lines = await editedLines;
  return [...files, ...othersFiles]
    .filter((file) => !isNoSource(file) && !NOTE.test(file))
    .map((file) => [path.relative(place.project.root, file), lines.get(file)]);
}

/** A change leads to the edit that made it, where its element's own code is as it was. */
function withCauses(subject: Subject, view: JudgedView, own: Edits): JudgedView {
  // A view that is compared with an earlier baseline also shows the edits of earlier turns.
  const hasOlder = subject.historyOf?.(view.triedOn ?? view.view).earlier;
  const edits: Edits = hasOlder ? [...own, ['', undefined]] : own;
  const changes = view.judgement.changes.map((change) => {
    const cause =
      change.source && isInHunk(change.source, edits) ? undefined : causeOf(change, edits);
    return cause ? { ...change, source: cause } : change;
  });
  return { ...view, judgement: { ...view.judgement, changes } };
}
