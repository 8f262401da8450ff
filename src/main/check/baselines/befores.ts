// The before of a view: a snapshot that the baseline holds, or one drawn from its recording.
import { messageOf } from '../../../shared/errors.ts';
import { parseSteps } from '../../../shared/steps.ts';
import { isFault } from '../../../shared/verdicts.ts';
import { StepFailed } from '../../capture/index.ts';
import * as say from '../../session/sentences/in-check.ts';
import type { Baseline } from '../../session/state.ts';
import { addressOf, keyOf, type View } from '../../session/view.ts';
import { glimpse } from '../views/camera.ts';
import type { Judged } from '../views/observe.ts';
import { type Job, openView } from '../views/open-view.ts';
import { type Before, loadSnapshot } from './stored-snapshots.ts';

export interface FoundBefore {
  before?: Before;
  /** It was drawn just now, and is worth keeping. */
  isDrawn?: boolean;
  /** Why there is none. */
  doubt?: string;
  /** Why the view is new: its page or its steps did not exist. */
  novelty?: string;
}

export async function findBefore(
  job: Job,
  baseline: Baseline | undefined,
  view: View,
): Promise<FoundBefore> {
  // A view's key does not say what was typed, so a stored picture may show other text.
  const types = parseSteps(view.steps ?? []).some(({ verb }) => verb === 'fill');
  const stored = types ? undefined : baseline?.snapshots[keyOf(view)];
  const before = stored && (await loadSnapshot(job.services, stored));
  if (before || !baseline?.recording) return { before };
  try {
    return await drawBefore(job, baseline.recording, view);
  } catch (error) {
    job.signal.throwIfAborted();
    job.services.log('A before could not be drawn', error);
    return { doubt: messageOf(error) };
  }
}

/** Adds to a verdict what there is to say of its before, or of the lack of one. */
export function withWordOfBefore(
  judged: Judged,
  { doubt, novelty }: FoundBefore,
  failsOnDefects: boolean,
): Judged {
  const { verdict, reason } = judged;
  if (isFault(verdict)) return judged;
  if (!novelty) return verdict === 'NO_BASELINE' && doubt ? { ...judged, reason: doubt } : judged;
  if (verdict === 'PASS')
    return /\bnew page\b/.test(reason) ? judged : { ...judged, reason: `${novelty} ${reason}` };
  const hasOwnDefects = verdict === 'NO_BASELINE' && failsOnDefects && judged.defects.length > 0;
  return hasOwnDefects
    ? withDefectsFailing(judged, true)
    : { ...judged, verdict: 'PASS', reason: novelty };
}

/** With no before the judge only warns of defects. This makes them the verdict. */
export function withDefectsFailing(judged: Judged, areNew: boolean): Judged {
  const texts = judged.defects.map(({ text }) => text);
  return {
    ...judged,
    verdict: 'BROKEN',
    reason: say.describeDefects(texts),
    defects: judged.defects.map((defect) => ({ ...defect, new: areNew })),
    warnings: judged.warnings.filter((warning) => !texts.some((text) => warning.includes(text))),
  };
}

async function drawBefore(job: Job, id: string, view: View): Promise<FoundBefore> {
  const recording = job.services.targets.recordings.get(id);
  if (!recording) return { doubt: say.RECORDING_EXPIRED };
  const replay = await recording.replay(addressOf(view), job.signal);
  const draw = async (steps?: string[]) => {
    const camera = await openView(
      job,
      { ...view, steps },
      { clock: recording.clock, serve: replay.serve },
    );
    await camera.target.refresh({}, job.signal);
    return { ...(await glimpse(camera)), flicker: [] };
  };

  let novelty = replay.missing ? say.NEW_PAGE : undefined;
  let before: Before | undefined;
  if (!replay.doubt()) {
    before = await draw(novelty ? undefined : view.steps).catch((error: unknown) => {
      if (!(error instanceof StepFailed)) throw error;
      novelty = say.NEW_STEPS;
      return draw();
    });
  }
  const doubt = replay.doubt();
  if (doubt) return replay.missing ? { novelty } : { doubt };
  return { before, novelty, isDrawn: !novelty };
}
