// That nothing changed on some pages says nothing of an edit which only a page with no before may draw.
import { type FileSighting, sightFiles } from '../tracing/sightings.ts';
import { type JudgedView, type JudgedViews, showsNoChange } from './judge-view.ts';
import type { Subject } from './subject.ts';

/** Puts such a page first, so that it decides the check. */
export async function withEditFirst(subject: Subject, views: JudgedViews): Promise<JudgedViews> {
  const { judged } = views;
  const unpaired = judged.filter(({ judgement }) => judgement.verdict === 'NO_BASELINE');
  if (unpaired.length === 0 || !showsNoChange(judged)) return views;
  const { root } = subject.place.project;
  const edited = [...(await subject.editedLines)].map(([file, lines]) => ({ file, root, lines }));
  const sightOn = (some: JudgedView[]) => sightFiles(edited, some, subject);
  const paired = await sightOn(judged.filter((each) => !unpaired.includes(each)));
  if (paired.some(({ isShown }) => isShown)) return views;
  for (const view of unpaired) {
    const mayShow = ({ isShown, whyUnseen }: FileSighting) =>
      isShown ?? (!view.isUntied && !whyUnseen);
    if ((await sightOn([view])).some(mayShow))
      return { ...views, judged: [view, ...judged.filter((each) => each !== view)] };
  }
  return views;
}
