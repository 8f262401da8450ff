import { isFault } from '../../shared/verdicts.ts';
import { editsOf, failureOf } from '../session/queries.ts';
import { whyNotShown } from './no-change.ts';
import type { Origin } from './record.ts';
import { TAKEN_BACK } from './sentences.ts';
import type { Circumstances } from './summarise.ts';
import type { CheckContext, JudgedView } from './views/judge-view.ts';
import type { JudgedViews } from './views/judge-views.ts';

/** What a check's views mean for whoever asked. */
export function circumstancesOf(
  context: CheckContext,
  { judged }: JudgedViews,
  source: Origin['source'],
) {
  const { state, app, place } = context;
  const uiFiles = editsOf(state, app).flatMap(({ sure, path }) => (sure ? [path] : []));
  const onlyNews = source === 'finish' && !(uiFiles.length > 0 && hasUnchecked(context));
  const isUnchanged = judged.every((view) => view.judgement.verdict === 'NO_CHANGE');
  const wasFaulty = ({ view }: JudgedView) => {
    const failure = failureOf(state, view);
    return failure?.turn === state.turn && isFault(failure.verdict);
  };
  const whyUnchanged = () =>
    judged.some(wasFaulty) ? TAKEN_BACK : whyNotShown(judged, place.project.root, context.files);
  return {
    mustChange: !onlyNews && (uiFiles.length > 0 || source === 'manual'),
    onlyNews,
    usual: place.project.config.viewport,
    cause: isUnchanged ? whyUnchanged() : undefined,
    isOld({ view, judgement: { reason } }) {
      const failure = failureOf(state, view);
      return !!failure && failure.turn !== state.turn && failure.reason === reason;
    },
  } satisfies Circumstances;
}

export const hasUnchecked = ({ state, app }: CheckContext): boolean =>
  editsOf(state, app).some((edit) => !edit.checked);
