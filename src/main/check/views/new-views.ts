// The verdict on a view that has no before of its own.
import { isFault } from '../../../shared/verdicts.ts';
import * as say from '../../session/sentences/in-check.ts';
import type { FoundBefore } from '../baselines/befores.ts';
import type { Judged } from './observe.ts';

type Defects = Judged['defects'];

/** Adds to a verdict what there is to say of its before, or of the lack of one. */
export function withWordOfBefore(judged: Judged, { doubt, hasNewSteps }: FoundBefore): Judged {
  const { verdict, reason } = judged;
  if (verdict === 'NO_BASELINE' && doubt) return { ...judged, reason: doubt };
  if (!hasNewSteps || isFault(verdict)) return judged;
  const changes = verdict === 'PASS' ? ` ${reason}` : '';
  return { ...judged, verdict: 'PASS', reason: say.NEW_STEPS + changes };
}

/**
 * A page that was not there is a change, unless it still is not. Its defects are new, but for
 * those that it shares with the `rest` of the site. If that is not known, they stay warnings.
 */
export function asNewPage(judged: Judged, status: number | undefined, rest?: Defects): Judged {
  if (isFault(judged.verdict)) return judged;
  if (status === 404) return { ...judged, verdict: 'NO_CHANGE', reason: say.UNCHANGED };
  const own = rest ? judged.defects.filter((defect) => !isAmong(rest, defect)) : [];
  return withBlamed({ ...judged, verdict: 'PASS', reason: say.NEW_PAGE }, own);
}

/** Makes a view BROKEN if it has any of the defects that an edit is `blamed` for. */
export function withBlamed(judged: Judged, blamed: Defects): Judged {
  const own = judged.defects.filter((defect) => isAmong(blamed, defect));
  if (own.length === 0) return judged;
  const defects = judged.defects.map((defect) => ({ ...defect, new: own.includes(defect) }));
  return { ...failingFor(judged, own), defects };
}

const isAmong = (defects: Defects, { kind, selector, text }: Defects[number]): boolean =>
  defects.some((each) => each.kind === kind && (each.text === text || each.selector === selector));

/** With no before the judge only warns of defects. This makes some of them the verdict. */
export function failingFor(judged: Judged, defects: Defects): Judged {
  const texts = defects.map(({ text }) => text);
  const warnings = judged.warnings.filter(
    (warning) => !texts.some((text) => warning.includes(text)),
  );
  return { ...judged, verdict: 'BROKEN', reason: say.describeDefects(texts), warnings };
}
