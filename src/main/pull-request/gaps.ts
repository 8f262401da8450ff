// What a check against a base did not see, so that its silence is never taken for a pass.
import { existsSync } from 'node:fs';
import type { Unseen } from '../../shared/check.ts';
import { GlanceError } from '../../shared/errors.ts';
import { hasCrashed } from '../../shared/signals.ts';
import { isFault } from '../../shared/verdicts.ts';
import { Avoided } from '../capture/web/address.ts';
import type { JudgedView, JudgedViews } from '../check/judge-view.ts';
import { notOpened } from '../check/sentences.ts';
import type { Subject } from '../check/subject.ts';
import type { Project } from '../project/project.ts';
import { pageKeyOf, routeOfUrl } from '../project/routes/address.ts';
import type { Site } from '../project/routes/index.ts';
import { isStorybook } from '../project/routes/stories.ts';
import { fileKindsOf } from '../project/ui-files.ts';
import { hideSecretsInRoute } from '../system/secrets.ts';
import { accountOf, listUnseen } from '../turn/account.ts';
import { withDoubts } from '../turn/doubts.ts';
import { pagesFor, routesOf } from '../turn/pages.ts';
import { listSome, nameView } from '../views/names.ts';
import { shownRouteOf } from '../views/view.ts';

const BASE_FAILS = 'The base shows an error there, so the page had nothing to be compared with.';
const UNFILLED =
  'The diff reaches it, but no value is known for ":". Name one under "routes" in .glance.json.';

/** Two sides that fail alike everywhere are set up wrongly, and say nothing of the diff. */
export function assertSeen({ judged }: JudgedViews): void {
  const [{ judgement, after }] = judged;
  if (judged.every((each) => each.after.signals.page?.unreachable))
    throw new GlanceError(`Glance could not look. ${judgement.reason}`);
  if (judged.every(isRefusedByBoth)) {
    const { status } = after.signals.page!;
    throw new GlanceError(`Glance could not look: both servers answer with status ${status}.`);
  }
  if (judged.every(({ hadFaultBefore }) => hadFaultBefore))
    throw new GlanceError(`Glance could not look, as the base fails too. ${judgement.reason}`);
}

/** `trouble` names the views that should have been compared and were not. */
export async function gapsOf(subject: Subject, views: JudgedViews, site: Site, base?: Project) {
  const { root, config } = site.project;
  const kindOf = fileKindsOf(site.project);
  const files = subject.files.filter((file) => existsSync(file)).map((path) => ({ path, root }));
  const owed = files.filter(({ path }) => kindOf(path) === 'ui');
  const account = await withDoubts(
    await accountOf(owed, subject, views, () => site),
    files,
    subject,
    views,
  );
  const { offered, unfilled, pages } = await pagesFor(site, subject.files);
  const mended = views.judged.filter((each) => hadError(each) && !isFault(each.judgement.verdict));
  const routes = new Set(mended.map(({ view }) => shownRouteOf(view)));
  const unseen: Unseen[] = [
    ...listUnseen(account, views),
    ...unfilled.map((route) => ({ route, why: UNFILLED })),
    ...[...routes].map((route) => ({ route, why: BASE_FAILS })),
  ];

  const isTied = subject.files.length > 0 && pages.every(({ reach }) => reach === 'shows');
  const missed = [
    ...views.leftOut.filter(({ error }) => !(error instanceof Avoided)),
    ...views.judged.filter(({ judgement }) => judgement.verdict === 'NO_BASELINE'),
  ].map(({ view }) => nameView(view, config.viewport));
  return {
    unseen,
    warnings: [
      ...(offered.length > 0 && !isTied ? [notOpened(offered.map(hideSecretsInRoute))] : []),
      ...(base ? await removedPages(site, base) : []),
    ],
    trouble: missed.length > 0 ? `Glance could not compare ${listSome(missed, 5)}.` : undefined,
  };
}

/** Only the base's source knows of these. They are not opened, as they may well be meant to go. */
async function removedPages(site: Site, base: Project): Promise<string[]> {
  if (isStorybook(site)) return [];
  const kept = new Set(routesOf(await pagesFor(site, [])));
  const known = routesOf(await pagesFor({ ...site, project: base }, []));
  const gone = known.filter((route) => !kept.has(route));
  const links = site.seen.flatMap((page) => page.links.map(({ url }) => routeOfUrl(url)));
  const linked = gone.filter((route) => links.some((to) => pageKeyOf(to) === pageKeyOf(route)));
  const list = (routes: string[]) => listSome(routes.map(hideSecretsInRoute), 8);
  const still = linked.length > 0 ? ` Links still lead to ${list(linked)}.` : '';
  return gone.length > 0 ? [`The diff takes away ${list(gone)}.${still}`] : [];
}

/** A page that the base lacks has no before. */
function isRefusedByBoth({ before, after }: JudgedView): boolean {
  const { status = 200 } = after.signals.page!;
  return status >= 400 && status < 500 && status === (before?.signals.page?.status ?? 404);
}

function hadError({ before, after }: JudgedView): boolean {
  const page = before?.signals.page;
  if (!page) return false;
  const { overlay, hung, status = 200 } = page;
  const isRefused = status >= 400 && status !== after.signals.page?.status;
  return !!(overlay ?? hung) || isRefused || hasCrashed(page);
}
