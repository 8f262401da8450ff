// A check's way to a view by its link and its steps, and what that means for the checks after it.
import { isDeepStrictEqual } from 'node:util';
import { parseStep, parseSteps } from '../../../shared/steps.ts';
import type { Arrival } from '../../capture/phone/phone.ts';
import { canBegin, takeStep } from '../../capture/phone/steps.ts';
import type { Snapshot } from '../../imaging/snapshot.ts';
import type { View } from '../../views/view.ts';
import { type Camera, takeSnapshot } from '../camera.ts';
import type { Observation } from '../observe.ts';
import { isOneScreen, openRoute } from './show-view.ts';
import { looksOf, withTree } from './trees.ts';

/** Opens the view's link, takes its steps and looks, and remembers where that has left the phone. */
export async function travel(
  camera: Camera,
  root: string,
  view: View,
  look: () => Promise<Observation>,
) {
  const { route, steps } = view;
  if (!route && !steps) return look();
  const { services, target, signal } = camera;
  const phone = target.phone!;
  /** A move that is refused leaves the phone where it was. One that is cut short may not. */
  const move = async (moving: Promise<void>) => {
    const moved = () => void (phone.arrival = { at: Date.now(), digest: '' });
    await moving.then(moved).finally(() => signal.aborted && moved());
  };
  if (!(await isStillThere(camera, view, phone.arrival))) {
    if (route) await move(openRoute(camera, root, route));
    const walk = { phone, transitionMs: services.waits.transition, signal };
    for (const step of parseSteps(steps ?? [])) await move(takeStep(walk, step));
  }
  const seen = await look();
  phone.arrival = { ...phone.arrival!, route, steps, ...(await looksOf(camera, seen.after)) };
  return seen;
}

/**
 * A phone stays where steps left it, also through a reload, so the same steps cannot be taken again
 * from there. Where the first of them could be, as with "click Add", they are meant to be.
 */
async function isStillThere(camera: Camera, { route, steps }: View, last?: Arrival) {
  if (route || !steps || !last || last.route || !isDeepStrictEqual(last.steps, steps)) return false;
  const now = await looksOf(camera, await withTree(camera, await takeSnapshot(camera)));
  return isOneScreen(last, now) && !!now.tree && !canBegin(now.tree, steps);
}

/** Whether the usual view differs from its before by what Glance's own link or steps have done. */
export function isDisplaced(
  { after, judgement }: Observation,
  before: Snapshot,
  { at, steps }: Arrival,
) {
  const { verdict, isElsewhere } = judgement;
  if (at === before.signals.device?.movedAt || (verdict !== 'PASS' && verdict !== 'BROKEN'))
    return false;
  // Without trees it cannot be told whether the phone has come back.
  if (isElsewhere || !before.tree || !after.tree) return true;
  // Steps may have typed or toggled something on this very screen.
  return verdict === 'PASS' && !!steps && !/^(?:back|wait)$/.test(parseStep(steps.at(-1)!).verb);
}
