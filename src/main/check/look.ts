// `glance look`: one view as it is now, with all its defects. It needs no baseline and moves no gate.
import type { Check } from '../../shared/check.ts';
import { isFault } from '../../shared/verdicts.ts';
import { NO_DEFECTS } from '../session/sentences/in-check.ts';
import { NEW_SESSION } from '../session/state.ts';
import { deadline, within } from '../system/wait.ts';
import { appInUse, isServerDown, openApp } from './choose-app.ts';
import { drawPictures } from './pictures.ts';
import { questionOf } from './plan-check.ts';
import { entryOf, pageOf } from './record.ts';
import { type CheckRequest, noTarget, originOf } from './request.ts';
import { withScratchFiles } from './scratch-files.ts';
import type { Services } from './services.ts';
import { summarise } from './summarise.ts';
import { viewOf } from './views/choose-views.ts';
import { judgeView } from './views/judge-view.ts';
import { failingFor } from './views/new-views.ts';
import type { Judged } from './views/observe.ts';

export async function look(services: Services, request: CheckRequest): Promise<Check> {
  const { session, place, target, dueAt } = request;
  const signal = deadline(dueAt);
  const app = target
    ? await openApp(services, { target, trusted: true }, signal)
    : await appInUse(services, place, session.state, signal);
  if (!app || (await isServerDown(app))) return noTarget(services, request, app)!;
  const view = viewOf(app, place.project.config, request);

  const work = withScratchFiles(services, async (scratch) => {
    const asked = { ...questionOf(services, session, place, app), state: NEW_SESSION, files: [] };
    const question = {
      ...asked,
      scratch,
      signal,
      dueAt,
      askedAt: Date.now(),
      defects: 'warn' as const,
    };
    const seen = await judgeView(question, { view });
    const judged = [
      { ...seen, judged: withDefects(seen.judged, app.info.platform === 'web') },
    ] as const;
    const usual = place.project.config.viewport;
    const summary = summarise(
      { judged: [...judged], leftOut: [] },
      { owed: false, quiet: false, usual },
    );
    const pictures = await drawPictures(services, scratch, summary, usual);
    const found = { summary, pictures, target: pageOf(app.info, view) };
    const entry = await entryOf(services, scratch, originOf(request, []), found);
    services.store.entries.add(entry);
    return entry.check;
  });
  const activity = { kind: 'check', subject: app.info.name, session: session.id } as const;
  return services.events.during(activity, () => within({ signal }, work));
}

/** Here defects are what was asked for. A phone has no tree to find them in. */
function withDefects(judged: Judged, isWeb: boolean): Judged {
  if (isFault(judged.verdict) || !isWeb) return judged;
  return judged.defects.length > 0
    ? failingFor(judged, judged.defects)
    : { ...judged, reason: NO_DEFECTS };
}
