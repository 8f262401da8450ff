import { placeOf } from '../../project/place.ts';
import { appAt, appOf, uncheckedUiEdits } from '../../session/queries.ts';
import { deadline, within } from '../../system/wait.ts';
import { appInUse, isServerDown } from '../choose-app.ts';
import type { AgentRequest } from './request.ts';

/** Leaves most of a hook's time to the look or the media notes that follow. */
const LIMIT_MS = 4000;

/** The projects with UI edits that a check could not see. Asking for one only gets in the way. */
export async function projectsWithoutTarget({
  services,
  session,
  turn,
  caller,
  dueAt,
}: AgentRequest): Promise<string[]> {
  const { state } = session;
  const signal = deadline(Math.min(dueAt, Date.now() + LIMIT_MS));
  const canSee = async (file: string) => {
    const app = await appInUse(services, placeOf(caller, file), state, signal);
    // A server that has died since the baseline is itself worth seeing.
    const wasAlive = app && appAt(state, app)?.baseline && !turn.hasKilled;
    return !!app && (!!wasAlive || !(await isServerDown(app)));
  };
  const byRoot = new Map(uncheckedUiEdits(state).map(({ root, path }) => [root, path]));
  const found = [...byRoot].map(async ([root, file]) => {
    const sees = await within({ signal }, canSee(file)).catch((error) => {
      services.log('Glance could not tell whether there is a target', error);
      return appOf(state, root) !== undefined;
    });
    return sees ? [] : [root];
  });
  return (await Promise.all(found)).flat();
}
