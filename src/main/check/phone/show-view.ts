// Brings a phone to a view's scheme and its deep link.
import path from 'node:path';
import { GlanceError, messageOf } from '../../../shared/errors.ts';
import { quote } from '../../../shared/text.ts';
import type { Looks } from '../../capture/phone/phone.ts';
import { moveBetween } from '../../judge/phone/places.ts';
import { attempt } from '../../system/attempt.ts';
import { readSmall } from '../../system/files.ts';
import { assertRevealed, hideSecretsInRoute, revealRoute } from '../../system/secrets.ts';
import { OutOfTime, pause } from '../../system/wait.ts';
import { isDeepLink, type View } from '../../views/view.ts';
import type { Camera } from '../camera.ts';

/** Does `work` while the device has the view's scheme, and puts its own back. */
export function inScheme<T>(camera: Camera, { scheme }: View, work: () => Promise<T>): Promise<T> {
  const { services, target, signal } = camera;
  const { schemes } = services.targets;
  if (!scheme || !schemes) return work();
  const { transition } = services.waits;
  return schemes
    .during(target.info, scheme, signal, async (hasSwitched) => {
      if (hasSwitched) await pause(transition, signal);
      return work();
    })
    .finally(() => pause(transition, signal).catch(() => {}));
}

/** Opens a deep link. A path takes the scheme in the project's `app.json`. */
export async function openRoute({ services, target, signal }: Camera, root: string, route: string) {
  assertRevealed(route);
  const url = revealRoute(route.startsWith('/') ? `${schemeOf(root, route)}:/${route}` : route);
  await target.phone!.controls.openLink(url, signal).catch((error: unknown) => {
    if (error instanceof OutOfTime) throw error;
    const cause = hideSecretsInRoute(messageOf(error));
    throw new GlanceError(`The link ${shown(url)} could not be opened. ${cause} ${IN_EXPO_GO}`);
  });
  await pause(services.waits.transition, signal);
}

/** Whether two looks are of one screen, which an edit may have changed a little. */
export const isOneScreen = (a: Looks, b: Looks): boolean =>
  a.digest === b.digest || (!!a.tree && !!b.tree && !moveBetween(a.tree, b.tree));

const IN_EXPO_GO = 'In Expo Go a link is exp://HOST:PORT/--/PATH.';
const shown = (url: string) => quote(hideSecretsInRoute(url), 200);

function schemeOf(root: string, route: string): string {
  type Settings = { expo?: Settings; scheme?: unknown } | null;
  const settings = attempt(() => JSON.parse(readSmall(path.join(root, 'app.json'))) as Settings);
  const [scheme] = [(settings?.expo ?? settings)?.scheme].flat();
  if (typeof scheme === 'string' && isDeepLink(`${scheme}://`)) return scheme;
  throw new GlanceError(
    `No app.json names a scheme for ${shown(route)}, so give the whole deep link, such as myapp://cart. ${IN_EXPO_GO}`,
  );
}
