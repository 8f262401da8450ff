// Turning the frames in hand into baselines, now that an edit has landed.
import { chooseTarget } from '../choose-target.ts';
import { owesChange, wantsBaseline } from '../gate/state.ts';
import type { Place } from '../place.ts';
import type { UiFile } from '../../project/ui-files.ts';
import type { Services } from '../../check/services.ts';
import type { Session } from '../session.ts';
import { needsBaseline } from './due.ts';
import type { Standby } from './standby.ts';

const CHOOSE_LIMIT_MS = 3000;

/** Counts an edit, and stores the frames from before it as baselines if it is the first. */
export function recordEdit(
  services: Services,
  session: Session,
  place: Place,
  { files, firstAt, lastAt }: { files: UiFile[]; firstAt: number; lastAt: number },
): Promise<void> {
  const { state, gate } = session;
  const wanted = needsBaseline(session, place);
  const afresh = wantsBaseline(gate) && !state.on_request;
  const owed = !afresh && owesChange(gate);
  const leads = files.some((file) => file.sure) || !owed;
  session.apply(
    { type: 'edit', files, at: lastAt },
    {
      on_request: false,
      projects: [...new Set([...(afresh ? [] : state.projects), place.project.root])],
      ...(leads && { lead_file: place.file }),
      ...(afresh && { baselines: [] }),
      ...(wanted && !owed && { primary: undefined }),
    },
  );
  return storeStandby(services, session, place, { before: wanted ? firstAt : undefined, leads });
}

/**
 * The agent wants a check after writing only files that Glance takes for no UI, such as a
 * translation. A baseline that has already passed would show the earlier change again.
 */
export async function renewForOtherEdit(services: Services, session: Session, place: Place) {
  const { otherEditAt, gate, state } = session;
  if (otherEditAt === undefined || state.on_request || !wantsBaseline(gate)) return;
  if (gate.last?.failing || gate.last?.verdict === 'NO_BASELINE') return;
  session.update({ baselines: [], primary: undefined });
  await storeStandby(services, session, place, { before: otherEditAt, leads: true });
}

/** Uses up the frames in hand. Those from `before` a time are stored; with no time, none is. */
function storeStandby(
  services: Services,
  session: Session,
  place: Place,
  { before, leads }: { before?: number; leads: boolean },
): Promise<void> {
  const { standby } = session;
  session.standby = session.otherEditAt = undefined;

  const store = async () => {
    if (!standby || before === undefined || !(await suits(standby))) return;
    // Frames that an edit waited for ended with that wait.
    const taken = await standby.store(standby.released.ready ? Infinity : before);
    const primary = taken.find((baseline) => baseline.view.id === standby.primary);
    if (!primary) return;
    // An older frame of the same screen is from before more of the unchecked edits.
    const added = taken.filter((baseline) => !session.baseline(baseline.view.id));
    session.update({
      baselines: [...session.state.baselines, ...added],
      ...((leads || !session.state.primary) && { primary: primary.view.id }),
    });
    if (added.length > 0) session.tell('baseline', `Took a baseline of ${primary.target.name}`);
  };

  /** Frames taken for one project are no baseline for another that has its own target. */
  const suits = async ({ root, primary }: Standby) => {
    if (root === place.project.root) return true;
    const signal = AbortSignal.timeout(CHOOSE_LIMIT_MS);
    return (await chooseTarget(services, place, session.state, signal))?.view.id === primary;
  };

  return (session.storing = session.storing
    .then(store)
    .catch((error) => services.log('A baseline could not be stored', error))
    .finally(() => standby?.discard()));
}
