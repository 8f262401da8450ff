// One view of a check: its before, its after, and the verdict on the two.
import type { Region } from '../../../shared/check.ts';
import { withoutTypedText } from '../../../shared/steps.ts';
import { isFault } from '../../../shared/verdicts.ts';
import type { Baseline } from '../../before/baseline.ts';
import { fromBaseline } from '../../before/from-baseline.ts';
import type { Before } from '../../before/source.ts';
import type { Exchange } from '../../capture/web/traffic/exchanges.ts';
import { LiveLoad } from '../../capture/web/traffic/live-load.ts';
import type { ScratchFiles } from '../../imaging/scratch-files.ts';
import type { Snapshot } from '../../imaging/snapshot.ts';
import type { JudgeOptions } from '../../judge/types.ts';
import { appAt, failureOf, watchOf } from '../../session/queries.ts';
import type { SessionState } from '../../session/state.ts';
import { addressOf, keyOf, type View } from '../../views/view.ts';
import type { Camera } from './camera.ts';
import type { PlannedView } from './choose-views.ts';
import { asNewPage, explainBefore, withBlamed } from './new-views.ts';
import { type Observation, observe, type SizedJudgement, type Timing } from './observe.ts';
import { openView, type ViewContext } from './open-view.ts';
import { type KnownTexts, maskServerNoise } from './server-noise.ts';

/** What all the views of one check share. */
export interface CheckContext extends ViewContext, Timing, KnownTexts {
  state: SessionState;
  /** What the pages' clocks start from. */
  clock: number;
  defects: JudgeOptions['defects'];
  exchanges: Exchange[];
  /** Adds a view's before to the baseline, for the checks to come. */
  keepBefore(view: View, before: Before, scratch: ScratchFiles): Promise<void>;
}

export interface JudgedView extends Observation, PlannedView {
  before?: Before;
  /** The before had the same fault, and no check has blamed an edit for it. */
  hadFaultBefore: boolean;
}

export async function judgeView(context: CheckContext, planned: PlannedView): Promise<JudgedView> {
  const { services, state, files, app, defects } = context;
  const { baseline } = appAt(state, app) ?? {};
  const { platform } = app.info;
  const { signal, scratch } = context;
  const sourceOf = (from?: Baseline) =>
    fromBaseline({ ...services, scratch, trusted: app.trusted }, from);
  const source = sourceOf(baseline);
  // A phone's before says which apps to watch. A page's is drawn with the data of its after.
  let found = platform === 'web' ? undefined : await source.get(planned.view, signal);
  const load = platform === 'web' ? liveLoadOf(context, planned.view) : undefined;
  const camera = await cameraFor(context, planned.view, found?.before, load);
  const sight =
    load && !(await camera.target.isUsersTab?.()) ? { way: [planned.view], load } : undefined;
  const judge = (before: Snapshot | undefined, after: Snapshot, masks: Region[] = []) => {
    const ignore = [...camera.ignore, ...(found?.before?.flicker ?? []), ...masks];
    const options = { platform, files, defects, ignore, root: context.place.project.root };
    return services.imaging.call('judgeFrames', { before, after, options });
  };

  const seen = await observe(camera, context, async (after) => {
    found ??= await source.get(planned.view, signal, sight);
    return judge(found.before, after);
  });
  const { after } = seen;
  const { before } = found!;
  const isDrawn = found?.kind === 'found' && found.isDrawn;
  if (sight && !planned.view.steps)
    services.recordings
      .pagesOf(app.target, context.place.project.root)
      ?.noteVisit(addressOf(planned.view), after.signals.page!, sight.load);
  const view = asShown(planned.view, after);
  if (before && isDrawn) await context.keepBefore(view, before, context.scratch);
  const steady =
    before && !view.steps
      ? await maskServerNoise(
          await cameraFor(context, planned.view, before, load && liveLoadOf(context, planned.view)),
          before,
          seen,
          context,
          (masks) => judge(before, after, masks),
        )
      : seen.judgement;
  const defectsOfSite = async () => {
    const home = { target: view.target, viewport: view.viewport, scheme: view.scheme };
    const { before } =
      defects === 'fail' ? await source.get(home, signal, { way: [home] }) : { before: undefined };
    return before && (await judge(undefined, before)).defects;
  };
  const judgement =
    found!.kind === 'new page'
      ? asNewPage(steady, after.signals.page?.status, steady.defects[0] && (await defectsOfSite()))
      : explainBefore(steady, found!);
  const result = { ...planned, ...seen, view, before, judgement, hadFaultBefore: false };
  const { earlier } = watchOf(state, view) ?? {};
  const first = earlier
    ? (await sourceOf(earlier).get(planned.view, signal, sight)).before
    : before;
  return weighHistory(context, result, first, judge);
}

/**
 * Tells an old fault from a new one. `first` is the view's before from the last time that it was
 * sound, which is older than the baseline if the view has been failing since.
 */
async function weighHistory(
  context: CheckContext,
  result: JudgedView,
  first: Before | undefined,
  judge: (before: Snapshot | undefined, after: Snapshot) => Promise<SizedJudgement>,
): Promise<JudgedView> {
  const { state, defects } = context;
  const { view, after, judgement } = result;
  if (isFault(judgement.verdict)) {
    if (!first || judgement.verdict === 'BROKEN' || failureOf(state, view)) return result;
    return { ...result, hadFaultBefore: isSameFault(await judge(undefined, first), judgement) };
  }
  // A fault that the baseline has too is still new, if it was never seen mended.
  const since = watchOf(state, view)?.earlier && (await judge(first, after));
  if (since && isFault(since.verdict)) return { ...result, before: first, judgement: since };
  // With no before from before the failure, its defects are mended only when they are gone.
  const blamed = first || defects !== 'fail' ? [] : blamedDefects(context, view);
  return { ...result, judgement: withBlamed(judgement, blamed) };
}

/** The defects for which a view stands as BROKEN. */
function blamedDefects({ services, state }: CheckContext, view: View): SizedJudgement['defects'] {
  const failure = failureOf(state, view);
  const entry = failure?.verdict === 'BROKEN' && services.store.entries.get(failure.check_id);
  if (!entry || entry.kind !== 'check') return [];
  return (entry.check.defects ?? []).filter((defect) => defect.new && defect.view === keyOf(view));
}

/** What was typed into a password field is never stored. */
const asShown = (view: View, { signals }: Snapshot): View =>
  view.steps ? { ...view, steps: signals.page?.steps ?? withoutTypedText(view.steps) } : view;

/** A camera on the live view, which overlooks what the project, the user and the before say to. */
export async function cameraFor(
  context: CheckContext,
  view: View,
  before?: Before,
  traffic?: LiveLoad,
): Promise<Camera> {
  const { services, place, clock } = context;
  const { config, root } = place.project;
  const drawn = services.store.ignores
    .list(root)
    .filter((ignored) => !ignored.view || ignored.view === keyOf(view))
    .map(({ region, anchor }) => ({ ...region, anchor }));
  return {
    ...(await openView(context, view, { clock, traffic })),
    device: before?.signals.device,
    ignore: [
      ...config.ignore.filter((item) => typeof item !== 'string'),
      ...drawn,
      ...(before?.flicker ?? []),
    ],
  };
}

/** Steps may change data, so their page reads for itself. */
export const liveLoadOf = ({ exchanges }: CheckContext, view: View): LiveLoad =>
  new LiveLoad(addressOf(view), { shared: exchanges, readsAfresh: !!view.steps });

const isSameFault = (one: SizedJudgement, other: SizedJudgement): boolean =>
  one.verdict === other.verdict && one.error_text === other.error_text;
