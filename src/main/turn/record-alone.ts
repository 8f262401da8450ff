import type { Check, Size, TargetInfo } from '../../shared/check.ts';
import type { JudgedView } from '../check/judge-view.ts';
import { drawPictures } from '../check/pictures.ts';
import { summarise } from '../check/summarise.ts';
import type { ScratchFiles } from '../imaging/scratch-files.ts';
import { entryOf, type Origin } from './record.ts';
import type { Services } from './services.ts';

interface LoneView {
  view: JudgedView;
  target: TargetInfo | null;
  /** Whether an unchanged screen is a failure. */
  mustChange: boolean;
  /** The viewport of the usual view. */
  usual?: Size;
}

/** Adds one judged view to the history, as a check that moves no gate. */
export async function recordAlone(
  services: Services,
  scratch: ScratchFiles,
  origin: Origin,
  { view, target, mustChange, usual }: LoneView,
): Promise<Check> {
  const summary = summarise(
    { judged: [view], leftOut: [] },
    { mustChange, onlyNews: false, usual },
  );
  const pictures = await drawPictures(services, scratch, summary, usual);
  const entry = await entryOf(services, scratch, origin, { summary, pictures, target });
  services.store.entries.add(entry);
  return entry.check;
}
