// `glance login` and `glance logout`.
import { BY_HAND } from '../../shared/by-hand.ts';
import type { Handlers } from '../../shared/contract/index.ts';
import { GlanceError } from '../../shared/errors.ts';
import { plain } from '../../shared/text.ts';
import { hasGained } from '../capture/web/saved-login.ts';
import { type Place, placeAt } from '../project/place.ts';
import { appInUse, isServerDown, openApp, whyNoTarget } from '../turn/choose-app.ts';
import type { Services } from '../turn/services.ts';
import type { Sessions } from '../turn/sessions.ts';
import { addressOf } from '../views/view.ts';
import { askToSignIn } from './login-window.ts';

const FIND_APP_MS = 30_000;

/** `closed` ends a browser that is still open when the app is. */
export function loginHandlers(
  services: Services,
  sessions: Sessions,
  closed: AbortSignal,
): Handlers<'login' | 'logout' | 'login.status'> {
  const { logins, store, targets, log } = services;

  async function findSite(place: Place, target?: string): Promise<URL> {
    const signal = AbortSignal.timeout(FIND_APP_MS);
    const named = target ? { target, trusted: true } : undefined;
    const { state } = (await sessions.turnOf(BY_HAND)).session;
    const app = await (named
      ? openApp(services, named, signal)
      : appInUse(services, place, state, signal));
    if (!app || (await isServerDown(app)))
      throw new GlanceError(`There is no app to sign in to. ${whyNoTarget(place, app ?? named)}`);
    if (!/^https?:/.test(app.target))
      throw new GlanceError(
        `A login needs a web app, and ${app.info.name} is none; name one with --target.`,
      );
    return new URL(addressOf(app));
  }

  return {
    async login({ cwd, target, display }, signal = closed) {
      const place = placeAt(cwd);
      const { project } = place;
      const url = await findSite(place, target);
      const held = logins.of(project);
      const before = held.source === 'project' ? held.state : undefined;
      const { browser } = store.settings.get();
      const httpCredentials = targets.web.credentialsOf(url);
      const state = await askToSignIn(
        { url, state: before, httpCredentials, browser, display, log },
        AbortSignal.any([signal, closed]),
      );
      if (!state || !hasGained(before, state))
        return {
          saved: false,
          reason: 'The browser was closed with no new login, so nothing was saved.',
        };
      logins.save(project, state);
      return { saved: true, reason: `Saved the login to ${url.host} for ${plain(project.root)}.` };
    },

    logout({ cwd }) {
      const { project } = placeAt(cwd);
      const forgotten = logins.forget(project);
      const root = plain(project.root);
      const done = forgotten ? `Forgot the login for ${root}.` : `No login is saved for ${root}.`;
      const hasSetting = logins.of(project).source === 'setting';
      return {
        forgotten,
        reason: hasSetting ? `${done} The storage_state setting still applies.` : done,
      };
    },

    'login.status': ({ cwd }) => ({ saved_at: logins.savedAt(placeAt(cwd).project) ?? null }),
  };
}
