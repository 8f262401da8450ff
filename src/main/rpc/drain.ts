import type { Events } from '../events.ts';
import type { Dispatcher } from './dispatcher.ts';
import { until } from '../system/wait.ts';

/**
 * Winds work down in two stages. The app serves on while the work in hand finishes, so that one
 * long job shuts no one out. Then it refuses new requests, and finishes those it took meanwhile.
 */
export async function drain(dispatcher: Dispatcher, events: Events, patienceMs: () => number) {
  const stage = (done: () => boolean) => {
    const start = performance.now();
    return until(() => done() || performance.now() - start >= patienceMs(), Infinity);
  };
  const running = () => new Set<unknown>([...dispatcher.running, ...events.activityIds]);
  const inHand = [...running()];
  await stage(() => {
    const now = running();
    return !inHand.some((work) => now.has(work));
  });
  dispatcher.accepting = false;
  await stage(() => running().size === 0);
}
