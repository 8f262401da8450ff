// A session's login: keeping the one that steps make, and telling how it fared in a check.
import { isDeepStrictEqual } from 'node:util';
import { isTurnedAway, notAccepted, whyUnfit } from '../before/login-wall.ts';
import { loginFor } from '../capture/web/saved-login.ts';
import type { JudgedView } from '../check/judge-view.ts';
import type { Scene } from '../check/subject.ts';
import type { SignIn } from '../capture/web/sign-in.ts';
import type { Project } from '../project/project.ts';
import type { View } from '../views/view.ts';
import type { Services } from './services.ts';
import type { Session } from './session.ts';

const SIGNED_IN =
  'The steps signed in. Later checks in this session start signed in, so leave those steps out; `login: false` checks a view signed out.';

/** The steps of a view have signed in. */
export function keepSignIn(
  { logins }: Services,
  session: Session,
  project: Project,
  view: View,
  { state, steps }: SignIn,
): void {
  // A view of the project's own, or one that is to be signed out, says nothing of the others.
  const isConfigured = project.config.views?.some((each) =>
    isDeepStrictEqual(each.steps, view.steps),
  );
  if (isConfigured || view.login === false) return;
  const held = logins.of(project, session.id);
  // The same user again. A new login would lose the befores that were taken with this one.
  if (isDeepStrictEqual(held.madeBy?.steps, steps) && !held.wasRefused) return;
  logins.hold(project, session.id, state, { steps, route: view.route, from: loginFor(view, held) });
}

/** The warnings about a check's login. */
export function reviewLogin(
  { logins }: Services,
  session: Session,
  { place: { project }, app, login }: Pick<Scene, 'place' | 'app' | 'login'>,
  judged: JudgedView[],
): string[] {
  const now = logins.of(project, session.id);
  if (now.version !== login.version) return now.source === 'steps' ? [SIGNED_IN] : [];
  const used = judged.filter(({ view }) => loginFor(view, login) === login);
  if (!login.state || used.length === 0) return [];
  const refused = used.filter(({ view, after }) => isTurnedAway(view, after.signals.page));
  if (refused.length > 0) logins.noteRefused(project, session.id);
  const unfit = whyUnfit(login, app.target);
  // A page that is only looked at in case may be for another kind of user.
  if (refused.some(({ isPrecaution }) => !isPrecaution)) return [unfit ?? notAccepted(login)];
  // The setting is for all projects, so it is no news each time that it is not for this one.
  const isKnown = (text: string) =>
    login.source === 'setting' && session.apply({ type: 'hint', text }).length === 0;
  return unfit && !isKnown(unfit) ? [unfit] : [];
}
