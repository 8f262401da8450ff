// `glance look`: one view as it is now, with all its defects. It needs no baseline and moves no gate.
import type { Check } from '../../shared/check.ts';
import { isFault } from '../../shared/verdicts.ts';
import { Comparison } from '../check/compare-views.ts';
import { failingFor } from '../check/new-views.ts';
import { viewOf } from '../check/plan.ts';
import { NO_DEFECTS } from '../check/sentences.ts';
import { withScratchFiles } from '../imaging/scratch-files.ts';
import type { SizedJudgement } from '../judge/types.ts';
import { deadline, within } from '../system/wait.ts';
import { traceEdits } from '../tracing/edits.ts';
import { appInUse, isServerDown, openApp } from './choose-app.ts';
import { recordAlone } from './record-alone.ts';
import { pageOf } from './record.ts';
import { type CheckRequest, originOf, recordNoTarget } from './request.ts';
import type { Services } from './services.ts';
import { reviewLogin } from './session-login.ts';
import { ignoredIn } from './subject.ts';

export async function look(services: Services, request: CheckRequest): Promise<Check> {
  const {
    turn: { session },
    place,
    target,
    dueAt,
  } = request;
  const signal = deadline(dueAt);
  const app = target
    ? await openApp(services, { target, trusted: true }, signal)
    : await appInUse(services, place, session.state, signal);
  if (!app || (await isServerDown(app))) return recordNoTarget(services, request, app)!;
  const view = viewOf(app, place.project.config, request);

  const login = services.logins.of(place.project, session.id);

  const work = withScratchFiles(services, async (scratch) => {
    const comparison = new Comparison({
      ...{ services, place, app, scratch, login, exchanges: [], askedAt: Date.now() },
      ...traceEdits(app, []),
      defects: 'warn',
      before: { get: () => Promise.resolve({ kind: 'unknown' }) },
      ignoredIn: () => ignoredIn(services, place.project.root, view),
      ignoredDefects: services.store.ignores.defects(place.project.root),
    });
    signal.addEventListener('abort', () => comparison.discard());
    const [seen] = (await comparison.judge([{ view }], { dueAt: dueAt - 1000, signal })).judged;
    const judgement = withDefects(seen.judgement, seen.after.tree !== undefined);
    const notes = reviewLogin(services, session, comparison.subject, [seen]);
    judgement.warnings.push(...notes.map((text) => ({ code: 'login' as const, text })));
    return recordAlone(services, scratch, originOf(request, []), {
      view: { ...seen, judgement },
      target: pageOf(app.info, view),
      mustChange: false,
      usual: place.project.config.viewport,
    });
  });
  const activity = { kind: 'check', subject: app.info.name, session: session.id } as const;
  return services.events.during(activity, () => within({ signal }, work));
}

/** Here defects are what was asked for. A phone may have no tree to find them in. */
function withDefects(judgement: SizedJudgement, hasTree: boolean): SizedJudgement {
  if (isFault(judgement.verdict) || !hasTree) return judgement;
  return judgement.defects.length > 0
    ? failingFor(judgement, judgement.defects)
    : { ...judgement, reason: NO_DEFECTS };
}
