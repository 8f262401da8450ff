import { isDeepStrictEqual } from 'node:util';
import { DESKTOP } from '../../../shared/check.ts';
import { GlanceError } from '../../../shared/errors.ts';
import type { OpenOptions } from '../../capture/target.ts';
import type { ScratchFiles } from '../../imaging/scratch-files.ts';
import { bundleIdOf } from '../../project/app-id.ts';
import type { Place } from '../../project/place.ts';
import { isAvoided, routeOfUrl } from '../../project/routes/address.ts';
import { assertRevealed } from '../../system/secrets.ts';
import { addressOf, type View } from '../../views/view.ts';
import { type OpenApp, whyNoTarget } from '../choose-app.ts';
import type { Services } from '../services.ts';
import type { Camera } from './camera.ts';

/** What the views of one piece of work have in common. */
export interface ViewContext {
  services: Services;
  place: Place;
  app: OpenApp;
  scratch: ScratchFiles;
  signal: AbortSignal;
}

/** Points a camera at a view. */
export async function openView(
  { services, place, app, scratch, signal }: ViewContext,
  view: View,
  options: Pick<OpenOptions, 'clock' | 'traffic'>,
): Promise<Camera> {
  assertRevealed(addressOf(view));
  const { scheme, steps } = view;
  // With no size asked for, the user's own tab will do.
  const viewport = isDeepStrictEqual(view.viewport, DESKTOP) ? undefined : view.viewport;
  const avoids = (url: URL) => isAvoided(place.project.config, routeOfUrl(url.href));
  const wanted = { ...options, avoids, trusted: app.trusted, viewport, scheme, steps };
  const target = await services.targets.open(addressOf(view), wanted, signal);
  if (!target) throw new GlanceError(whyNoTarget(place, app));
  const { project, remote } = place;
  const appId =
    project.config.appId ??
    (app.info.platform === 'ios' && !remote ? bundleIdOf(project) : undefined);
  return { services, target, scratch, signal, appId, ignore: [] };
}
