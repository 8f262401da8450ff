import { isDown } from '../../capture/loopback.ts';
import { deadline, within } from '../deadline.ts';
import { targetOf } from '../plan.ts';
import { placeOfWork, type Visit } from './visit.ts';

const LIMIT_MS = 4000;

/** Whether a check would find anything to look at. If not, asking for one only gets in the way. */
export async function canLook(visit: Visit): Promise<boolean> {
  const { services, session, dueAt } = visit;
  const signal = deadline(Math.min(dueAt, Date.now() + LIMIT_MS));
  const find = async () => {
    const request = { session, place: placeOfWork(visit), source: 'finish' } as const;
    const open = await targetOf(services, request, signal);
    if (!open) return false;
    // A server that has died since the baseline is itself worth seeing.
    if (open.target.info.platform !== 'web' || session.baseline(open.view.id)) return true;
    return !(await isDown(new URL(open.view.id)));
  };
  return within(signal, find()).catch((error) => {
    services.log('Glance could not tell whether there is a target', error);
    return session.state.primary !== undefined;
  });
}
