import { isFault } from '../../shared/verdicts.ts';
import { type JudgedView, type JudgedViews, showsNoChange } from '../check/judge-view.ts';
import { whyNotShown } from '../check/no-change.ts';
import { TAKEN_BACK } from '../check/sentences.ts';
import type { OpenApp, Subject } from '../check/subject.ts';
import { type Circumstances, gateReason } from '../check/summarise.ts';
import { editsOf, failureOf, hasUnchecked } from '../session/queries.ts';
import type { SessionState } from '../session/state.ts';
import type { Origin } from './record.ts';

/** What a check's views mean for whoever asked. */
export function circumstancesOf(
  state: SessionState,
  { app, place, files }: Subject,
  { judged }: JudgedViews,
  source: Origin['source'],
) {
  const { mustChange, onlyNews } = demandsOf(state, app, source);
  const isUnchanged = showsNoChange(judged);
  const wasFaulty = ({ view }: JudgedView) => {
    const failure = failureOf(state, view);
    return failure?.turn === state.turn && isFault(failure.verdict);
  };
  const whyUnchanged = () =>
    judged.some(wasFaulty) ? TAKEN_BACK : whyNotShown(judged, place.project.root, files);
  return {
    mustChange,
    onlyNews,
    isOfAgent: source !== 'manual',
    usual: place.project.config.viewport,
    cause: isUnchanged ? whyUnchanged() : undefined,
    isOld(judged) {
      const failure = failureOf(state, judged.triedOn ?? judged.view);
      const reason = gateReason(judged, judged.judgement.reason);
      return (
        !!failure &&
        failure.turn !== state.turn &&
        withoutPlaces(failure.reason) === withoutPlaces(reason)
      );
    },
  } satisfies Circumstances;
}

/** A defect's line moves with any edit above it. */
const withoutPlaces = (reason: string): string => reason.replace(/(?<=\.\w+):\d+(?=[),])/g, '');

/** Whether the screen has to have changed, and whether Glance looks only for what is new. */
export function demandsOf(state: SessionState, app: OpenApp, source: Origin['source']) {
  const hasUiEdit = editsOf(state, app).some(({ isUiFile }) => isUiFile);
  const onlyNews = source === 'finish' && !(hasUiEdit && hasUnchecked(state, app));
  return { onlyNews, mustChange: !onlyNews && (hasUiEdit || source === 'manual') };
}
