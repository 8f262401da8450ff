// That nothing changed on some pages says nothing of an edit which only a page with no before draws.
import { sightFiles } from '../tracing/sightings.ts';
import { type JudgedView, type JudgedViews, showsNoChange } from './judge-view.ts';
import type { Subject } from './subject.ts';

/** Puts such a page first, so that it decides the check. */
export async function withEditFirst(subject: Subject, views: JudgedViews): Promise<JudgedViews> {
  const { judged } = views;
  const unpaired = judged.filter(({ judgement }) => judgement.verdict === 'NO_BASELINE');
  if (unpaired.length === 0 || !showsNoChange(judged)) return views;
  const { root } = subject.place.project;
  const edited = [...(await subject.editedLines)].map(([file, lines]) => ({ file, root, lines }));
  const showEdit = async (some: JudgedView[]) =>
    (await sightFiles(edited, some, subject)).some(({ isShown }) => isShown);
  if (await showEdit(judged.filter((each) => !unpaired.includes(each)))) return views;
  for (const view of unpaired) {
    if (await showEdit([view]))
      return { ...views, judged: [view, ...judged.filter((each) => each !== view)] };
  }
  return views;
}
