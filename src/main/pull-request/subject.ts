// What a comparison is told of a diff and its two servers.
import { DESKTOP } from '../../shared/check.ts';
import type { Params } from '../../shared/contract/index.ts';
import { GlanceError } from '../../shared/errors.ts';
import { plain, withoutCredentials } from '../../shared/text.ts';
import { KnownPages } from '../before/recording/pages.ts';
import { SecondServer } from '../before/second-server.ts';
import { isDown } from '../capture/loopback.ts';
import { parseAddress } from '../capture/web/address.ts';
import { avoidsOf } from '../check/camera.ts';
import type { OpenApp, Subject } from '../check/subject.ts';
import { ScratchFiles } from '../imaging/scratch-files.ts';
import { linesSince } from '../project/changes/turn-texts.ts';
import type { Place } from '../project/place.ts';
import type { Project } from '../project/project.ts';
import type { Site } from '../project/routes/index.ts';
import { revealRoute } from '../system/secrets.ts';
import { traceEdits } from '../tracing/edits.ts';
import { openApp } from '../turn/choose-app.ts';
import type { Services } from '../turn/services.ts';
import { ignoredIn } from '../turn/subject.ts';
import { nameView } from '../views/names.ts';
import { addressOf } from '../views/view.ts';
import { loginAt } from './login.ts';

type Request = Params<'check.base'>;

/**
 * `own` is the user's project, of which `place` may be a copy. `site` gives what is known of the
 * pages so far, which grows as they are shown.
 */
export async function subjectOfDiff(
  services: Services,
  { place, own }: { place: Place; own: Project },
  { diff, servers, session }: Request & Required<Pick<Request, 'servers'>>,
  signal: AbortSignal,
): Promise<{ subject: Subject; site: () => Site }> {
  const { project } = place;
  const usual = project.config.viewport ?? DESKTOP;
  const app = await openServer(services, servers.target, signal);
  const base = await openServer(services, servers.base_url, signal);
  if (base.target === app.target)
    throw new GlanceError('--base-url and --target name the same page, so nothing could differ.');

  const scratch = new ScratchFiles(services);
  const clock = services.now();
  const login = loginAt(services.logins.of(own, session), [app.target, base.target]);
  const pages = new KnownPages([]);
  const named = services.store.routes.list(own.root).map(revealRoute);
  const subject: Subject = {
    ...{ services, place, app, scratch, clock, login, exchanges: [] },
    ...traceEdits(app, diff?.files ?? [], diff && (await linesSince(diff))),
    defects: services.store.settings.get().defects,
    triesControls: services.store.settings.get().try_controls,
    before: new SecondServer({
      ...{ targets: services.targets, scratch, login, clock, trusted: true },
      avoids: avoidsOf(project),
      urls: { base: base.target, head: app.target },
      folders: diff && servers.base_folder ? [servers.base_folder, diff.top] : undefined,
    }),
    ignoredIn: (view) => ignoredIn(services, own.root, view),
    ignoredDefects: services.store.ignores.defects(own.root),
    onShown(view, page, load) {
      const line = `Looking at ${nameView(view, usual)}`;
      services.events.emit({ type: 'check.progress', target: servers.target, line });
      // A narrow page hides links and text.
      if (!view.scheme && view.viewport?.width === usual.width)
        pages.noteVisit(addressOf(view), page, load);
    },
  };
  const site = () => ({ project, target: app.target, named, seen: pages.all(), hasTime: true });
  return { subject, site };
}

async function openServer(
  services: Services,
  address: string,
  signal: AbortSignal,
): Promise<OpenApp> {
  const url = parseAddress(address);
  const name = plain(withoutCredentials(address), 200);
  if (!url)
    throw new GlanceError(`${name} is not a web address; use one like http://localhost:5173.`);
  if (await isDown(url))
    throw new GlanceError(`Glance could not look: nothing answers at ${name}.`);
  return (await openApp(services, { target: address, trusted: true }, signal))!;
}
