// The before of a view: a snapshot that the baseline holds, or one drawn from its recording.
import { messageOf } from '../../../shared/errors.ts';
import { parseSteps } from '../../../shared/steps.ts';
import { StepFailed } from '../../capture/index.ts';
import type { Snapshot } from '../../imaging/snapshot.ts';
import { haveSameTrouble } from '../../judge/trouble.ts';
import * as say from '../../session/sentences/in-check.ts';
import type { Baseline } from '../../session/state.ts';
import { addressOf, keyOf, type View } from '../../session/view.ts';
import { takeSnapshot } from '../views/camera.ts';
import { type ViewContext, openView } from '../views/open-view.ts';
import { type Before, loadSnapshot } from './stored-snapshots.ts';

export interface FoundBefore {
  before?: Before;
  /** It was drawn just now, and is worth keeping. */
  isDrawn?: boolean;
  /** Why there is none. */
  doubt?: string;
  /** There was no such page, so there is no before. */
  isNewPage?: boolean;
  /** The steps could not be taken, so the before is the page without them. */
  hasNewSteps?: boolean;
  /** It posted something, to which only a live page can get the answer. */
  lacksAnswers?: boolean;
}

export async function findBefore(
  context: ViewContext,
  baseline: Baseline | undefined,
  view: View,
): Promise<FoundBefore> {
  // A view's key does not say what was typed, so a stored picture may show other text.
  const types = parseSteps(view.steps ?? []).some(({ verb }) => verb === 'fill');
  const stored = types ? undefined : baseline?.snapshots[keyOf(view)];
  const before = stored && (await loadSnapshot(context.services, stored));
  if (before?.signals.page?.status === 404) return { isNewPage: true };
  if (before || !baseline?.recording) return { before };
  try {
    return await drawBefore(context, baseline.recording, view);
  } catch (error) {
    context.signal.throwIfAborted();
    context.services.log('A before could not be drawn', error);
    return { doubt: messageOf(error) };
  }
}

/**
 * Starts on a page's before while its after loads. If that goes badly it is drawn again, since by
 * then the after has had the server build what it needs and answer its queries.
 */
export function findBeforeEarly(context: ViewContext, baseline: Baseline | undefined, view: View) {
  const finding = findBefore(context, baseline, view).catch(() => undefined);
  return async (after: Snapshot): Promise<FoundBefore> => {
    const found = await finding;
    const { before, doubt, isDrawn, hasNewSteps, lacksAnswers } = found ?? {};
    const isTroubled = before && (isDrawn || hasNewSteps) && !haveSameTrouble(before, after);
    return !found || doubt || lacksAnswers || isTroubled
      ? findBefore(context, baseline, view)
      : found;
  };
}

async function drawBefore(context: ViewContext, id: string, view: View): Promise<FoundBefore> {
  const recording = context.services.targets.recordings.get(id);
  if (!recording) return { doubt: say.RECORDING_EXPIRED };
  const replay = await recording.replay(addressOf(view), context.signal);
  const draw = async (steps?: string[]) => {
    const camera = await openView(
      context,
      { ...view, steps },
      { clock: recording.clock, serve: replay.serve },
    );
    await camera.target.refresh({}, context.signal);
    return { ...(await takeSnapshot(camera)), flicker: [] };
  };

  let hasNewSteps = false;
  if (replay.missing) return { isNewPage: true };
  if (replay.doubt()) return { doubt: replay.doubt() };
  const before = await draw(view.steps).catch((error: unknown) => {
    if (!(error instanceof StepFailed)) throw error;
    hasNewSteps = true;
    return draw();
  });
  const doubt = replay.doubt();
  if (doubt) return { doubt };
  return { before, hasNewSteps, isDrawn: !hasNewSteps, lacksAnswers: replay.hasWithheld() };
}
