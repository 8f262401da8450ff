// The verdict on one control, from what it did on both sides.
import type { TriedControl } from '../../shared/check.ts';
import { type Click, type ControlOutcome, didNothing, TAKES_INPUT } from '../../shared/controls.ts';
import { routeOfLink } from '../../shared/links.ts';
import { isFault } from '../../shared/verdicts.ts';
import { writtenDefects } from '../check/blame.ts';
import { type JudgedView, judgeOf } from '../check/judge-view.ts';
import { withBlamed } from '../check/new-views.ts';
import * as say from '../check/sentences.ts';
import type { Subject } from '../check/subject.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { findControlFault, findOpenedOutOfSight, withControlFault } from '../judge/dead-control.ts';
import { addsCondition, dropsMarkup, writesConfirm } from '../judge/defects/edit-text.ts';
import { placeControl } from '../judge/page/controls.ts';
import type { SizedJudgement } from '../judge/types.ts';
import { dropsName } from '../tracing/edited-code.ts';
import { someEdit } from '../tracing/edits.ts';
import { screensOf } from '../tracing/screens.ts';
import { keyOf } from '../views/view.ts';
import { type Choice, logsNewError } from './choose.ts';
import { withDeadLinks } from './dead-links.ts';
import { findEmptyTab } from './empty-tab.ts';
import { findLostHook } from './lost-hooks.ts';
import { findOpenerFault } from './new-opener.ts';
import { ownErrorsOf } from './own-errors.ts';
import { controlsOf, nameOf, pageNumberOf } from './page-controls.ts';
import { findSendingFault } from './sending.ts';
import { findSubmitFault } from './submitting.ts';
import type { Clicked } from './trial-page.ts';

const MAX_TOLD = 4;
const GARBLED = ['junk_text', 'distorted'];
const OUT_OF_REACH = ['clipped', 'unreachable'];

export interface Trial {
  choice: Choice;
  tried: TriedControl;
  /** The page after the click. */
  view: JudgedView;
  /** What the control did, before the edit and after it. */
  was?: Click;
  now?: Click;
  /** The page's other widths and themes at which what it opened seems to be broken. */
  suspects?: JudgedView[];
}

/** `seen` are the views that the same page has shown already, whose findings are no news. */
export async function judgeTrial(
  subject: Subject,
  choice: Choice,
  { before: replayed, after: clicked }: { before?: Clicked; after: Clicked },
  seen: JudgedView[],
): Promise<Trial> {
  const { on, control, steps, failure } = choice;
  // A before that has the failure too is no measure of whether it is mended.
  const earlier = replayed?.snapshot.signals.page!.click;
  const old =
    failure && (!earlier || earlier.thrown.length > 0 || isIdle(earlier)) ? undefined : replayed;
  const home = on.triedOn ?? on.view;
  const was = old?.snapshot.signals.page!.click;
  const { click: now, ...page } = clicked.snapshot.signals.page!;
  const exceptions = await ownErrorsOf(subject, page, was, failure?.outcome === 'throws');
  const after = { ...clicked.snapshot, signals: { page: { ...page, exceptions } } };
  const before = old && !isReversed(was, now) ? { ...old.snapshot, flicker: [] } : on.before;
  // A picture that neither side was given makes no difference between them.
  const isWaiting = clicked.isWaiting || (clicked.lacksPicture && !old?.lacksPicture);
  // With no click to compare with, or with data missing, what the page looks like proves nothing.
  // Nor does another page than the before showed, whose faults may be old.
  const isElsewhere = pathOf(old?.snapshot ?? on.after) !== pathOf(after);
  const isComparable = !!old && !isWaiting && !isElsewhere;
  const defects = isComparable || subject.defects === 'off' ? subject.defects : 'warn';
  const view = { ...home, steps: steps.after };
  const shown = {
    view,
    before,
    after,
    settled: true,
    hadFaultBefore: false,
    triedOn: home,
    noise: on.noise,
  };
  const judged = {
    ...shown,
    judgement: await judgeOf({ ...subject, defects }, home, on.noise)(before, after),
  };
  // What a new control opens has no before, so a defect in what the agent wrote there is its own.
  const isAllNew = !old && !isWaiting && subject.defects === 'fail';
  const written = isAllNew ? await writtenDefects(subject, judged) : [];
  // A click may well empty or cover something, but none is meant to garble what was there.
  // Nor is a list meant to have an empty page.
  const turnsPage = pageNumberOf(control) ?? saysSecondPage(on, now);
  const unmeant = turnsPage ? [...GARBLED, 'emptied'] : GARBLED;
  if (isAllNew && !control.isField)
    written.push(...judged.judgement.defects.filter(({ kind }) => unmeant.includes(kind)));
  // Data that neither side was given does not decide whether a box still shows all that it holds.
  if (old?.isWaiting && clicked.isWaiting && subject.defects === 'fail')
    written.push(...judged.judgement.defects.filter(({ kind }) => OUT_OF_REACH.includes(kind)));
  const { judgement: whole } = await withDeadLinks(subject, {
    ...judged,
    before: isElsewhere ? undefined : before,
    judgement: isFault(judged.judgement.verdict)
      ? judged.judgement
      : withBlamed(
          judged.judgement,
          written.filter((each) => each.new),
        ),
  });

  const hasCrashed = exceptions.length > 0 || !!page.hung;
  const hasNewFault =
    whole.verdict !== 'BROKEN' && isFault(whole.verdict) && !old?.snapshot.signals.page!.hung;
  let judgement =
    hasNewFault && (hasCrashed || (isComparable && now?.result !== was?.result))
      ? whole
      : onlyNews(whole, seen, { was, now, isField: control.isField });
  const place = placeOf(choice);
  const once = now &&
    failure?.before && { ...now, effects: failure.before, thrown: [], fields: [] };
  const worked = was ?? once ?? undefined;
  // An input goes on showing its new value when nothing listens to it any more.
  const isUnheard = worked && now?.effects.length && isIdle(now) && !isIdle(worked);
  const click = isUnheard
    ? { ...now, effects: [], hasStirred: now.hasStirred || (await mayBeMeant(subject, choice)) }
    : now;
  const intent = {
    dropsMarkup: await someEdit(subject, dropsMarkup),
    addsCondition: await someEdit(subject, addsCondition),
    writesConfirm: await someEdit(subject, writesConfirm),
  };
  const fault =
    (isUnheard ? await findLostHook(subject, choice) : undefined) ??
    findControlFault(
      worked && didNothing(now) ? withOwnWords(worked, on) : worked,
      { ...page, click },
      intent,
    ) ??
    (await findSubmitFault(subject, choice, was, now)) ??
    (await findSendingFault(subject, choice, was, now)) ??
    (await findOpenerFault(choice, clicked.snapshot)) ??
    (await findEmptyTab(subject, choice, now)) ??
    (old || (!steps.before && on.before && !control.isField)
      ? await outOfSight(old, clicked)
      : undefined);
  const other = was && now && whatElse(was, now);
  if (other && judgement.verdict === 'NO_CHANGE')
    judgement = { ...judgement, verdict: 'PASS', reason: `${place.who} ${other}.` };
  judgement = withControlFault(judgement, fault, place, subject);

  const outcomes: Array<[boolean | undefined, ControlOutcome]> = [
    [judgement.verdict === 'ERROR_SCREEN' && hasCrashed, 'throws'],
    [fault?.isSure, 'dead'],
    [isFault(judgement.verdict), 'broken'],
    [!old, 'new'],
    [judgement.verdict === 'PASS', 'changed'],
  ];
  const outcome = outcomes.find(([holds]) => holds)?.[1] ?? 'same';
  const isShown = (outcome !== 'same' && outcome !== 'new') || (!!before && !!now?.shown.length);
  return {
    choice,
    view: { ...shown, judgement },
    was,
    now,
    tried: {
      name: nameOf(control),
      steps: steps.after,
      view: keyOf(on.view),
      region: place.region,
      outcome,
      before: was?.effects ?? failure?.before ?? null,
      after: now?.effects ?? [],
      shown_in: isShown ? keyOf(view) : undefined,
    },
  };
}

function pathOf({ signals }: Snapshot): string | undefined {
  const url = URL.parse(signals.page?.url ?? '');
  return url ? routeOfLink(url) : undefined;
}

/** A toggle that now starts the other way round leads to what the page used to begin with. */
function isReversed(was?: Click, now?: Click): boolean {
  const isAmong = (some: string[] = [], others: string[] = []) =>
    some.length > 0 && some.every((each) => others.includes(each));
  return now?.shown.length ? isAmong(now.shown, was?.hidden) : isAmong(now?.hidden, was?.shown);
}

/** Words that the page had anyway, as a row's in its dialog, do not prove that the dialog now starts out open. */
function withOwnWords(was: Click, { before }: JudgedView): Click {
  const page = before?.signals.page?.text.map(({ text }) => text).join(' ') ?? '';
  const shown = was.shown.filter((words) => !page.includes(words));
  return shown.length > 0 ? { ...was, shown } : was;
}

/** Whether a click made words such as "1 of 3" into "2 of 3". */
function saysSecondPage({ after }: JudgedView, now?: Click): boolean {
  const lines = after.signals.page?.text.map(({ text }) => text) ?? [];
  return !!now?.shown.some((words) => {
    const [, start, end, last] = /^(\D*)2(\D+(\d+)\D*)$/.exec(words) ?? [];
    return Number(last) >= 2 && lines.some((line) => line.includes(`${start}1${end}`));
  });
}

const placeOf = ({ control, on }: Choice) => ({
  ...placeControl(control.tree, control.node, on.judgement.after_size),
  who: `The ${nameOf(control)}`,
});

/** A trial whose control has turned out to be dead. `what` is the rest of a sentence about it. */
export function withFault(subject: Subject, trial: Trial, what: string): Trial {
  const { view, tried, choice } = trial;
  const fault = { what, isSure: true };
  const judgement = withControlFault(view.judgement, fault, placeOf(choice), subject);
  const shown_in = keyOf(view.view);
  return { choice, view: { ...view, judgement }, tried: { ...tried, outcome: 'dead', shown_in } };
}

async function outOfSight(old: Clicked | undefined, { snapshot: after }: Clicked) {
  const trees = await screensOf({ before: old?.snapshot, after });
  if (!trees.after || (old && !trees.before)) return undefined;
  return findOpenedOutOfSight(old && { page: old.snapshot.signals.page!, tree: trees.before! }, {
    page: after.signals.page!,
    tree: trees.after,
  });
}

const isIdle = ({ effects }: Click): boolean =>
  effects.every(({ text }) => text === TAKES_INPUT.text);

/**
 * Whether an input may have been meant to lose its effect. A text may wait for Enter, and a choice
 * for a new button. What it brought up may be gone, and a wider filter may let every row pass.
 */
async function mayBeMeant(subject: Subject, { control, on, failure }: Choice): Promise<boolean> {
  if (logsNewError(on)) return false;
  const isUnwired = failure?.outcome === 'dead' || (await someEdit(subject, dropsName));
  if (control.isField || !isUnwired || (await someEdit(subject, dropsMarkup))) return true;
  return controlsOf(await screensOf(on)).some(
    ({ was, option, isLink }) => !was && !option && !isLink,
  );
}

/** Whether an input only showed what it was given. A field's frame may light up too. */
const onlyTakesInput = (click: Click, isField?: boolean): boolean =>
  click.effects.length > 0 &&
  (isField ? click.effects.every(({ kind }) => kind === 'changes') : isIdle(click));

/** Leaves of a verdict only what the click brought to light. A search, or a filter that is newly wired, may well empty a list. */
function onlyNews(
  whole: SizedJudgement,
  seen: JudgedView[],
  { was, now, isField }: { was?: Click; now?: Click; isField?: boolean },
): SizedJudgement {
  const isNewlyWired = was && onlyTakesInput(was, isField);
  const isNewSearch = !was && isField && whole.verdict !== 'BROKEN';
  const mayNarrow = isNewlyWired || isNewSearch;
  const differs = !was || was.result !== now?.result;
  const said = seen.map(({ judgement }) => judgement);
  const changes = (differs ? whole.changes : []).filter(
    ({ text }) => !said.some((each) => each.changes.some((known) => known.text === text)),
  );
  const defects = whole.defects.filter(
    ({ kind, selector }) =>
      !(mayNarrow && kind === 'emptied') &&
      !said.some((each) => each.defects.some((it) => it.kind === kind && it.selector === selector)),
  );
  const warnings = whole.warnings.filter(
    ({ code, text }) => code !== 'defect' || defects.some((each) => each.text === text),
  );
  const rest = {
    ...whole,
    changes,
    defects,
    warnings,
    advice: undefined,
    explained: undefined,
    isHidden: undefined,
  };
  const fresh = defects.filter((each) => each.new).map(({ text }) => text);
  if (whole.verdict === 'BROKEN' && fresh.length > 0)
    return { ...rest, reason: say.describeDefects(fresh) };
  if (changes.length === 0)
    return { ...rest, verdict: 'NO_CHANGE', reason: say.CLICK_AS_BEFORE, regions: [] };
  const isWhole = whole.verdict === 'PASS' && changes.length === whole.changes.length;
  const told = changes.flatMap(({ text }) => text ?? []).slice(0, MAX_TOLD);
  return { ...rest, verdict: 'PASS', reason: isWhole ? whole.reason : told.join(' ') };
}

/** Says so if a control does something else than it did, where no picture would show that. */
function whatElse(was: Click, now: Click): string | undefined {
  const unseen = ({ effects }: Click) =>
    effects
      .filter(({ kind }) => /^(?:sends|goes|opens|throws)$/.test(kind))
      .map(({ text }) => text);
  const [olds, news] = [unseen(was), unseen(now)];
  const gained = news.find((text) => !olds.includes(text));
  const lost = olds.find((text) => !news.includes(text));
  const told = [gained && `now ${gained}`, lost && `no longer ${lost}`].filter(Boolean);
  return told.join(', and ') || undefined;
}
