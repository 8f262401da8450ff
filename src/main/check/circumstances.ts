import { isFault } from '../../shared/verdicts.ts';
import { editsOf, failureOf } from '../session/queries.ts';
import { TAKEN_BACK } from '../session/sentences/in-check.ts';
import { whyNotShown } from './no-change.ts';
import type { Origin } from './record.ts';
import type { Circumstances } from './summarise.ts';
import type { Question } from './views/judge-view.ts';
import type { JudgedViews } from './views/judge-views.ts';

/** What a check's views mean for whoever asked. */
export function circumstancesOf(
  question: Question,
  { judged }: JudgedViews,
  source: Origin['source'],
) {
  const { state, app, place } = question;
  const uiFiles = editsOf(state, app).flatMap(({ sure, path }) => (sure ? [path] : []));
  const quiet = source === 'finish' && !(uiFiles.length > 0 && hasUnchecked(question));
  const isUnchanged = judged.every((view) => view.judged.verdict === 'NO_CHANGE');
  const wasFaulty = judged.some(({ view }) => {
    const failure = failureOf(state, view);
    return failure?.turn === state.turn && isFault(failure.verdict);
  });
  const whyUnchanged = () =>
    wasFaulty ? TAKEN_BACK : whyNotShown(judged, place.project.root, question.files);
  return {
    owed: !quiet && (uiFiles.length > 0 || source === 'manual'),
    quiet,
    usual: place.project.config.viewport,
    cause: isUnchanged ? whyUnchanged() : undefined,
    isOld({ view, judged: { reason } }) {
      const failure = failureOf(state, view);
      return !!failure && failure.turn !== state.turn && failure.reason === reason;
    },
  } satisfies Circumstances;
}

export const hasUnchecked = ({ state, app }: Question): boolean =>
  editsOf(state, app).some((edit) => !edit.checked);
