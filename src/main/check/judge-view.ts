// The verdict on one view, from its before and its after.
import type { Region, TriedControl } from '../../shared/check.ts';
import { withoutTypedText } from '../../shared/steps.ts';
import { isFault } from '../../shared/verdicts.ts';
import type { Before, FoundBefore, Sight } from '../before/source.ts';
import { loginFor } from '../capture/web/saved-login.ts';
import { LiveLoad } from '../capture/web/traffic/live-load.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import type { SizedJudgement } from '../judge/types.ts';
import { storyAt } from '../project/routes/stories.ts';
import { fit, isForAnyAddress, pathIn } from '../source/pattern.ts';
import { addressOf, isSite, routeOf, type View } from '../views/view.ts';
import { othersDefects, writtenDefects } from './blame.ts';
import { openCamera } from './camera.ts';
import { asNewPage, asUnblamed, explainBefore, withBlamed } from './new-views.ts';
import { type Observation, observe } from './observe.ts';
import type { PlannedView } from './plan.ts';
import { onlyThrows } from './race.ts';
import * as say from './sentences.ts';
import type { Subject, ViewHistory } from './subject.ts';

export interface JudgedView extends Observation, PlannedView {
  before?: Before;
  /** How Glance's own browser came to it. */
  sight?: Sight;
  /** Where it differs from load to load. */
  noise?: Region[];
  /** The before had the same fault, and no check has blamed an edit for it. */
  hadFaultBefore: boolean;
  /** A watcher may still have been building the edit when it was loaded. */
  isEarly?: boolean;
  /** Glance took its steps by itself, on this view, which answers for it at the gate. */
  triedOn?: View;
}

export interface JudgedViews {
  /** In the order of the plan. */
  judged: [JudgedView, ...JudgedView[]];
  /** With no `cause`, it is still being looked at. */
  leftOut: Array<{ view: View; cause?: string; error?: unknown }>;
  /** Their server shows that the edit leaves them as they were, so no browser did. */
  spared?: View[];
  controls?: TriedControl[];
  /** The names of the edit's controls that could not be tried. */
  untried?: string[];
  /** The names of its new buttons that did nothing, which may take other steps first. */
  idle?: string[];
  /** Its new forms, which a trial kept from the server, with the names of the fields that a person fills. */
  unsent?: Array<{ button: string; fields: string[] }>;
}

/** Whether the edit left a view with an error or with nothing, and so with none of the app to see. */
export const isNewCrash = ({ judgement: { verdict }, hadFaultBefore }: JudgedView): boolean =>
  isFault(verdict) && verdict !== 'BROKEN' && !hadFaultBefore;

/** Whether the first of some views is unchanged, and so is every other that has a before. */
export const showsNoChange = ([first, ...others]: JudgedView[]): boolean =>
  first?.judgement.verdict === 'NO_CHANGE' &&
  others.every(
    ({ judgement: { verdict } }) => verdict === 'NO_CHANGE' || verdict === 'NO_BASELINE',
  );

export type Judge = (
  before: Snapshot | undefined,
  after: Snapshot,
  masks?: Region[],
) => Promise<SizedJudgement>;

/** Judges pairs of a view's snapshots, overlooking what the project, the user and the before say to. */
export function judgeOf(subject: Subject, view: View, flicker: Region[] = []): Judge {
  const { services, app, files, defects, ignoredDefects, place } = subject;
  const { root, config } = place.project;
  const configured = config.ignore.filter((item) => typeof item !== 'string');
  const fitting = subject.before.patterns?.filter((each) => fit(each, pathIn(routeOf(view))) > 0);
  return async (before, after, masks = []) => {
    const lines = [...(await subject.editedLines).values()];
    const joined = (side: 'removed' | 'added') => lines.map((each) => each[side]).join('\n');
    const edit =
      lines.length > 0 ? { removed: joined('removed'), added: joined('added') } : undefined;
    const noise = [...flicker, ...masks].map((region) => ({ ...region, isNoise: true }));
    const ignore = [...configured, ...subject.ignoredIn(view), ...noise];
    const options = {
      platform: app.info.platform,
      files,
      defects,
      ignore,
      ignoredDefects,
      root,
      edit,
      isWrongAddress: !!fitting?.length && fitting.every(isForAnyAddress),
      isDarkPart: view.scheme === 'dark' && isSite(view.target) && !!storyAt(addressOf(view)),
    };
    return services.imaging.call('judgeFrames', { before, after, options });
  };
}

/** What the server told one visitor is no answer for another. */
export const exchangesFor = ({ login, exchanges }: Subject, view: View) =>
  loginFor(view, login).version === login.version ? exchanges : [];

/** A camera on a view that cannot be replayed. A phone's before says which apps to watch. */
export async function cameraFor(
  subject: Subject,
  view: View,
  signal: AbortSignal,
  before?: Before,
) {
  const ignore = [...subject.ignoredIn(view), ...(before?.flicker ?? [])];
  const traffic = isSite(view.target)
    ? new LiveLoad(addressOf(view), { shared: exchangesFor(subject, view), readsAfresh: true })
    : undefined;
  return {
    ...(await openCamera(subject, view, signal, { ignore, traffic })),
    device: before?.signals.device,
    editedAt: subject.editedAt,
  };
}

/** Judges the user's own tab against its snapshot. */
export async function judgeScreen(subject: Subject, planned: PlannedView, signal: AbortSignal) {
  const found = await subject.before.get(planned.view, signal);
  const camera = await cameraFor(subject, planned.view, signal, found.before);
  const judge = judgeOf(subject, planned.view, found.before?.flicker);
  const seen = await observe(camera, subject, (after) => judge(found.before, after));
  return conclude(subject, { ...planned, ...seen, found }, signal);
}

/** Adds to the judge's verdict what is known of the view's before and of its history. */
export async function conclude(
  subject: Subject,
  { found, ...seen }: Omit<JudgedView, 'before' | 'hadFaultBefore'> & { found: FoundBefore },
  signal: AbortSignal,
): Promise<JudgedView> {
  const { after, sight } = seen;
  const view = asShown(seen.view, after);
  const judge = judgeOf(subject, view, found.before?.flicker);
  if (found.kind === 'found' && found.isDrawn) await subject.onDrawn?.(view, found.before);

  const defectsOfSite = async () => {
    if (subject.isNewProject) return [];
    const home = { ...view, route: undefined, steps: undefined };
    const { before } = await subject.before.get(home, signal, { way: [home] });
    return before && (await judge(undefined, before)).defects;
  };
  const hasDefects = subject.defects === 'fail' && seen.judgement.defects.length > 0;
  const judgement =
    found.kind === 'new page'
      ? asNewPage(
          seen.judgement,
          after.signals.page?.status,
          hasDefects ? await defectsOfSite() : undefined,
        )
      : explainBefore(seen.judgement, found);
  let result: JudgedView = {
    ...seen,
    view,
    before: found.before,
    judgement,
    hadFaultBefore: false,
  };
  const hasNoBefore = judgement.verdict === 'NO_BASELINE' || found.kind === 'new page';
  if (hasDefects && hasNoBefore && !isFault(judgement.verdict))
    result.judgement = withBlamed(judgement, await writtenDefects(subject, result));
  else result = await withoutOthersDefects(subject, result, judge);

  const history = subject.historyOf?.(view) ?? {};
  const { before: first } = (await history.earlier?.get(seen.view, signal, sight)) ?? found;
  const weighed = await weighHistory(
    result,
    subject.defects === 'fail' ? history : { ...history, blamed: [] },
    first,
    judge,
  );
  const status = found.kind === 'unknown' ? (found.status ?? 0) : 0;
  if (status >= 500 && status === after.signals.page?.status && !history.isFailing)
    return { ...weighed, hadFaultBefore: true };
  const isDoubtful =
    (seen.isBlameless && status === 0 && isNewCrash(weighed)) ||
    (seen.isPrecaution && onlyThrows(weighed));
  if (found.kind === 'unknown' && isDoubtful && !history.isFailing)
    return { ...weighed, judgement: asUnblamed(weighed.judgement, found.why) };
  if (!hasDefects || isFault(weighed.judgement.verdict)) return weighed;

  // An earlier edit of this turn may have brought a defect to a view that no check then looked at.
  const { before } = (await history.atTurnStart?.get(seen.view, signal, sight)) ?? {};
  const sinceStart = before && (await judge(before, after));
  return sinceStart?.verdict === 'BROKEN' ? { ...weighed, before, judgement: sinceStart } : weighed;
}

/** What the user's own edit or another branch brought is a warning, and sends nobody back. */
async function withoutOthersDefects(subject: Subject, result: JudgedView, judge: Judge) {
  const theirs = (await othersDefects(subject, result)).filter(({ region }) => region);
  if (theirs.length === 0) return result;
  const masks = theirs.map(({ region }) => region!);
  const judgement = await judge(result.before, result.after, masks);
  const told = theirs.map(({ text }) => ({
    code: 'defect' as const,
    text: say.notTheAgents(text),
  }));
  return { ...result, judgement: { ...judgement, warnings: [...told, ...judgement.warnings] } };
}

/**
 * Tells an old fault from a new one. `first` is the view's before from the last time that it was
 * sound, which is older than the baseline if the view has been failing since.
 */
async function weighHistory(
  result: JudgedView,
  { earlier, isFailing, blamed = [] }: ViewHistory,
  first: Before | undefined,
  judge: Judge,
): Promise<JudgedView> {
  const { after, judgement } = result;
  if (isFault(judgement.verdict)) {
    // A before is taken only of a server that answers, though its replay finds the server gone too.
    const isDown = !!after.signals.page?.unreachable;
    if (!first || judgement.verdict === 'BROKEN' || isFailing || isDown) return result;
    return { ...result, hadFaultBefore: isSameFault(await judge(undefined, first), judgement) };
  }
  // A fault that the baseline has too is still new, if it was never seen mended.
  const since = earlier && (await judge(first, after));
  if (since && isFault(since.verdict)) return { ...result, before: first, judgement: since };
  // With no before from before the failure, its defects are mended only when they are gone.
  return { ...result, judgement: withBlamed(judgement, first ? [] : blamed) };
}

/** What was typed into a password field is never stored. */
const asShown = (view: View, { signals }: Snapshot): View =>
  view.steps ? { ...view, steps: signals.page?.steps ?? withoutTypedText(view.steps) } : view;

/** An error page also has the time, and the addresses of objects and lines, which differ at each load. */
function isSameFault(one: SizedJudgement, other: SizedJudgement): boolean {
  const [a, b] = [one, other].map(({ error_text }) => error_text?.replace(/\w*\d\w*/g, '0'));
  return one.verdict === other.verdict && a === b;
}
