// Pure: from the verdicts on a check's views to the one verdict of the check.
import type { Finding, Size, TriedControl } from '../../shared/check.ts';
import type { CheckOptions } from '../../shared/contract/agent.ts';
import { plain } from '../../shared/text.ts';
import { forAgent } from '../../shared/user-wording.ts';
import { isFault, type Verdict } from '../../shared/verdicts.ts';
import { locate, nameView } from '../views/names.ts';
import { keyOf, type View } from '../views/view.ts';
import type { JudgedView, JudgedViews } from './judge-view.ts';
import { whyAnotherPage } from './no-change.ts';
import * as say from './sentences.ts';

export interface Circumstances extends Pick<CheckOptions, 'expect' | 'reason'> {
  /** An unchanged screen is a failure: a UI file was edited, or a person asked. */
  mustChange: boolean;
  /** Glance looks by itself, after edits that need not show, so old faults do not count. */
  onlyNews: boolean;
  /** An agent is being judged, so no view fails for a fault that it had before the edit. */
  isOfAgent?: boolean;
  /** The viewport of the usual view. */
  usual?: Size;
  /** Whether a view fails just as it did in an earlier turn. */
  isOld?: (view: JudgedView) => boolean;
  /** Why nothing changed, if the check as a whole can tell. */
  cause?: string;
  warnings?: string[];
}

/** What a check concluded. */
export interface CheckResult {
  verdict: Verdict;
  reason: string;
  failing: boolean;
}

export interface ViewResult extends CheckResult {
  view: View;
  advice?: string;
  /** It fails just as it did in an earlier turn, which the user knows of. */
  isOld?: boolean;
}

export interface Summary {
  verdict: Exclude<Verdict, 'NO_TARGET'>;
  reason: string;
  /** The reason in its parts, if it has advice. */
  finding?: Finding;
  failing: boolean;
  expected?: string;
  warnings: string[];
  /** The view that decided comes first. */
  views: [JudgedView, ...JudgedView[]];
  results: [ViewResult, ...ViewResult[]];
  controls?: TriedControl[];
}

/** What the deciding view found. `cause` is a warning of its own that the reason has taken up. */
interface Said {
  reason: string;
  advice?: string;
  cause?: string;
}

const FAULTS_WORST_FIRST: Verdict[] = ['ERROR_SCREEN', 'BLANK', 'BROKEN'];

/** A check fails if any view is broken, or if one had to change and none did. */
export function summarise(
  { judged, leftOut, controls, untried = [], spared = [] }: JudgedViews,
  given: Circumstances,
): Summary {
  const { expect, mustChange, onlyNews, usual } = given;
  const isExcused = (each: JudgedView) =>
    each.hadFaultBefore && (onlyNews || !!given.isOfAgent || !!each.isPrecaution);
  const isOld = (each: JudgedView) => onlyNews && !!given.isOld?.(each);
  const counted = judged.filter((each) => !isExcused(each) && !isOld(each));
  const lead = decidingView(counted, judged[0]) ?? judged[0];
  const { verdict } = lead.judgement;

  const isKept = (each: Verdict) => each === 'BROKEN' && expect === 'as_is';
  const needNotShow = expect === 'no_change' || expect === 'unseen';
  const isExpected = isKept(verdict) || (verdict === 'NO_CHANGE' && needNotShow);
  const expected = isExpected ? plain(given.reason ?? '') : undefined;
  const fails = (each: JudgedView) =>
    isFault(each.judgement.verdict)
      ? !isExcused(each) && !isKept(each.judgement.verdict)
      : each === lead && verdict === 'NO_CHANGE' && mustChange && !expected;
  const views: Summary['views'] = [lead, ...judged.filter((each) => each !== lead)];
  const name = ({ view }: Pick<JudgedView, 'view'>) => nameView(view, usual);

  const own: Said = verdict === 'NO_CHANGE' ? whyUnchanged(lead, expected, given) : lead.judgement;
  const late = leftOut.filter(({ cause }) => !cause);
  const found = locate(own.reason, lead.view, usual);
  const lateNote = late.length > 0 && say.leftOutForTime(late.map(name));
  const { advice } = own;
  const others = counted.filter((each) => each !== lead);
  const alsoFailing = others.filter(fails);
  const unpaired = others.filter((each) => each.judgement.verdict === 'NO_BASELINE');
  const warnings = [
    ...warningsOf(views, usual).filter((warning) => warning !== own.cause),
    ...judged
      .filter(isExcused)
      .map(({ view, judgement }) => locate(say.wasSoBefore(judgement.reason), view, usual)),
    alsoFailing.length > 0 && say.alsoFailing(alsoFailing.map(name)),
    verdict !== 'NO_BASELINE' && unpaired.length > 0 && say.withoutBefore(unpaired.map(name)),
    ...leftOut.map((each) => each.cause && say.leftOut(name(each), each.cause)),
    untried.length > 0 && say.notTried(untried),
    expect === 'no_change' && verdict === 'PASS' && say.UNEXPECTED_CHANGE,
    ...(given.warnings ?? []),
  ];
  const resultOf = (each: JudgedView): ViewResult => {
    const { reason, advice } = each === lead ? own : each.judgement;
    return {
      view: each.triedOn ?? each.view,
      verdict: each.judgement.verdict,
      failing: fails(each),
      isOld: isOld(each),
      reason: gateReason(each, reason),
      advice,
    };
  };
  // A view fails with any of its controls, and is mended only when they all are.
  const results = [...Map.groupBy(views.map(resultOf), ({ view }) => view).values()].map(
    (same) => same.find(({ failing }) => failing) ?? same[0]!,
  ) as Summary['results'];
  for (const view of spared)
    results.push({ view, verdict: 'NO_CHANGE', reason: say.UNCHANGED, failing: false });
  const behind =
    verdict === 'PASS'
      ? others.filter(
          ({ triedOn, judgement, view }) =>
            triedOn &&
            judgement.verdict === 'PASS' &&
            controls?.some((it) => it.shown_in === keyOf(view) && it.outcome === 'changed'),
        )
      : [];
  const more = behind.map(({ judgement, view }) => locate(judgement.reason, view, usual));
  const failing = counted.includes(lead) && fails(lead);
  return {
    verdict,
    failing,
    expected,
    views,
    results,
    controls,
    reason: texts([found, ...more, advice, lateNote]).join(' '),
    ...(advice && { finding: { code: verdict, text: texts([found, lateNote]).join(' '), advice } }),
    warnings: texts(warnings),
  };
}

/** The gate knows a control's failure as that of the view that has it, so the reason names the steps. */
export const gateReason = ({ view, triedOn }: JudgedView, reason: string): string =>
  triedOn ? say.afterSteps(view.steps!, reason) : reason;

/** With no before for the page that shows the edit, the others' lack of change says nothing. */
function decidingView(views: JudgedView[], first: JudgedView): JudgedView | undefined {
  const withVerdict = (verdict: Verdict) =>
    views.find(({ judgement }) => judgement.verdict === verdict);
  return (
    FAULTS_WORST_FIRST.map(withVerdict).find(Boolean) ??
    withVerdict('PASS') ??
    views.find((each) => each === first && each.judgement.verdict === 'NO_BASELINE') ??
    views.find(({ judgement }) => judgement.explained) ??
    views[0]
  );
}

function whyUnchanged(
  lead: JudgedView,
  expected: string | undefined,
  { expect, cause }: Circumstances,
): Said {
  const asExpected = expect === 'unseen' ? say.unchangedAsUnseen : say.unchangedAsExpected;
  if (expected) return { reason: asExpected(expected) };
  // The advice on a splash screen says how to see a page that leads elsewhere after a while.
  const isOwn = lead.judgement.explained ?? lead.after.signals.page?.splashMs;
  const known = isOwn ? undefined : (whyAnotherPage(lead) ?? cause);
  return known ? { reason: `${say.UNCHANGED} ${known}`, cause: known } : lead.judgement;
}

/** A warning that several views have is given once, for the first. */
function warningsOf(views: JudgedView[], usual?: Size): string[] {
  const said = new Set<string>();
  return views.flatMap((each, index) => {
    const { cut } = each.after.signals.page ?? {};
    const all = [
      ...each.judgement.warnings.map(forAgent),
      cut,
      !each.settled && say.UNSETTLED,
      each.isEarly && say.STILL_BUILDING,
    ];
    const fresh = texts([...all, !each.isPrecaution && whyAnotherPage(each)]).filter(
      (text) => !said.has(text),
    );
    for (const text of fresh) said.add(text);
    return fresh.map((text) => (index === 0 ? text : locate(text, each.view, usual)));
  });
}

const texts = (parts: Array<string | false | undefined>): string[] => [
  ...new Set(parts.filter((part) => typeof part === 'string')),
];
