// `check.base`: a work tree against its base, each on a server. It needs no baseline and moves no gate.
import path from 'node:path';
import type { Handlers, Params, Response } from '../../shared/contract/index.ts';
import { GlanceError } from '../../shared/errors.ts';
import { count } from '../../shared/text.ts';
import { type Alias, rename } from '../before/aliases.ts';
import { Comparison } from '../check/compare-views.ts';
import type { JudgedViews } from '../check/judge-view.ts';
import { summarise } from '../check/summarise.ts';
import { withSources } from '../check/with-sources.ts';
import { Controls } from '../controls/index.ts';
import { placeAt } from '../project/place.ts';
import { findProject } from '../project/project.ts';
import type { Site } from '../project/routes/index.ts';
import { hideSecretsInRoutes } from '../system/secrets.ts';
import { entryOf, noTargetEntry, type Origin, pageOf } from '../turn/record.ts';
import type { Services } from '../turn/services.ts';
import { restBrowser, type Sessions } from '../turn/sessions.ts';
import { assertSeen, gapsOf } from './gaps.ts';
import { judgePages } from './judge-pages.ts';
import { subjectOfDiff } from './subject.ts';

type Request = Params<'check.base'>;
type Result = Response<'check.base'>;

const NO_SCREEN = 'The diff changes no screen: it has no file that a page is made from.';

export const pullRequestHandlers = (
  services: Services,
  sessions: Sessions,
): Handlers<'check.base'> => ({
  'check.base': (request, signal = new AbortController().signal) =>
    checkAgainstBase(services, request, signal)
      .finally(() => void restBrowser(services, sessions))
      .then(hideSecretsInRoutes),
});

async function checkAgainstBase(
  services: Services,
  request: Request,
  signal: AbortSignal,
): Promise<Result> {
  const { servers, session, diff, expect, reason } = request;
  const place = placeAt(request.cwd);
  const { root, problem } = place.project;
  if (problem) throw new GlanceError(problem);
  if (expect && expect !== 'change' && !reason?.trim())
    throw new GlanceError('--expect needs a --reason, which the report will show.');
  const origin: Origin = {
    session,
    turn: null,
    project: root,
    files: diff?.files ?? [],
    source: 'manual',
  };
  if (!servers) {
    const entry = noTargetEntry(origin, NO_SCREEN);
    entry.check.verdict = 'NO_CHANGE';
    services.store.entries.add(entry);
    return { check: entry.check };
  }

  const served = asServed({ ...request, servers });
  const places = { place: placeAt(served.cwd), own: place.project };
  const { subject, site } = await subjectOfDiff(services, places, served, signal);
  const comparison = new Comparison(subject, Controls);
  const activity = { kind: 'check', subject: subject.app.info.name, session } as const;
  return services.events
    .during(activity, async () => {
      const views = await judgePages(comparison, site, request, signal);
      const { entry, trouble } = await entryFor(services, comparison, views, site(), {
        ...served,
        origin,
      });
      const stored = diff && servers.folder ? renameIn(entry, [[servers.folder, diff.top]]) : entry;
      services.store.entries.add(stored);
      return { check: stored.check, trouble };
    })
    .finally(() => comparison.discard());
}

/** The request with the paths of the copy that is served, since its pages and errors name those. */
function asServed<R extends Request>(request: R): R {
  const { cwd, diff, servers: { folder } = {} } = request;
  if (!diff || !folder) return request;
  const moved = (file: string) => path.join(folder, path.relative(diff.top, file));
  return {
    ...request,
    cwd: moved(cwd),
    diff: { ...diff, top: folder, files: diff.files.map(moved) },
  };
}

const renameIn = <T>(value: T, aliases: Alias[]): T =>
  JSON.parse(JSON.stringify(value), (_, each: unknown) =>
    typeof each === 'string' ? rename(each, aliases) : each,
  ) as T;

async function entryFor(
  services: Services,
  comparison: Comparison,
  views: JudgedViews,
  site: Site,
  { origin, expect, reason, diff, servers }: Request & { origin: Origin },
) {
  const { subject } = comparison;
  const { app, scratch } = subject;
  const { config, root } = site.project;
  assertSeen(views);
  const baseRoot =
    diff && servers?.base_folder && path.join(servers.base_folder, path.relative(diff.top, root));
  const base = baseRoot ? { ...findProject(baseRoot), config } : undefined;
  const { unseen, warnings, trouble } = await gapsOf(subject, views, site, base);
  const given = {
    expect,
    reason,
    warnings,
    mustChange: false,
    onlyNews: true,
    usual: config.viewport,
  };
  const summary = summarise(await withSources(subject, views), given);
  const counted = views.judged.filter(({ judgement }) => judgement.verdict === 'NO_CHANGE');
  if (summary.verdict === 'NO_CHANGE' && !summary.expected) {
    // An agent's advice on why its edit may not show is of no use here.
    summary.reason = `Nothing changed in ${count(counted.length, 'view')}.`;
    summary.finding = undefined;
  }
  const entry = await entryOf(services, scratch, origin, {
    summary,
    unseen,
    pictures: await comparison.pictures(summary),
    target: pageOf(app.info, summary.views[0].view),
  });
  return { entry, trouble };
}
