// The verdict on a view that has no before of its own.
import { isFault } from '../../shared/verdicts.ts';
import type { FoundBefore } from '../before/source.ts';
import type { SizedJudgement } from '../judge/types.ts';
import * as say from './sentences.ts';

type Defects = SizedJudgement['defects'];

/** Adds to a verdict what there is to say of its before, or of the lack of one. */
export function explainBefore(judgement: SizedJudgement, found: FoundBefore): SizedJudgement {
  const { verdict, reason } = judgement;
  if (found.kind === 'unknown' && found.why && verdict === 'NO_BASELINE')
    return { ...judgement, reason: found.why };
  if (found.kind !== 'found' || !found.hasNewSteps || isFault(verdict)) return judgement;
  const changes = verdict === 'PASS' ? ` ${reason}` : '';
  return { ...judgement, verdict: 'PASS', reason: say.NEW_STEPS + changes, advice: undefined };
}

/**
 * A page that was not there is a change, unless it still is not. Its defects are new, but for
 * those that it shares with the `rest` of the site. If that is not known, they stay warnings.
 */
export function asNewPage(
  judgement: SizedJudgement,
  status: number | undefined,
  rest?: Defects,
): SizedJudgement {
  if (isFault(judgement.verdict)) return judgement;
  if (status === 404) return { ...judgement, verdict: 'NO_CHANGE', reason: say.UNCHANGED };
  const own = rest ? judgement.defects.filter((defect) => !isAmong(rest, defect)) : [];
  return withBlamed({ ...judgement, verdict: 'PASS', reason: say.NEW_PAGE }, own);
}

/** Turns a fault into a warning, where nothing says that the edit brought it. */
export const asUnblamed = (judgement: SizedJudgement, why = say.NO_BEFORE): SizedJudgement => ({
  ...judgement,
  verdict: 'NO_BASELINE',
  reason: why,
  advice: undefined,
  error_text: undefined,
  warnings: [{ code: 'defect', text: say.mayBeOld(judgement.reason) }, ...judgement.warnings],
});

/** Makes a view BROKEN if it has any of the defects that an edit is `blamed` for. */
export function withBlamed(judgement: SizedJudgement, blamed: Defects): SizedJudgement {
  const own = judgement.defects.filter((defect) => isAmong(blamed, defect));
  if (own.length === 0) return judgement;
  const defects = judgement.defects.map((defect) => ({ ...defect, new: own.includes(defect) }));
  return failingFor(
    { ...judgement, defects },
    defects.filter((defect) => defect.new),
  );
}

export const isAmong = (defects: Defects, { kind, selector, text }: Defects[number]): boolean =>
  defects.some((each) => each.kind === kind && (each.text === text || each.selector === selector));

/** With no before the judge only warns of defects. This makes some of them the verdict. */
export function failingFor(judgement: SizedJudgement, defects: Defects): SizedJudgement {
  const texts = defects.map(({ text }) => text);
  const warnings = judgement.warnings.filter(
    ({ code, text }) => code !== 'defect' || !texts.includes(text),
  );
  return {
    ...judgement,
    verdict: 'BROKEN',
    reason: say.describeDefects(texts),
    advice: undefined,
    warnings,
    defects: judgement.defects.map((one) => (one === defects[0] ? { ...one, quoted: true } : one)),
  };
}
