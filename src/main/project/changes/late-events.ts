// The watcher's threads hand events over in batches, so one may still be on its way when a hook asks.
import { readFileSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { setImmediate as nextTick, setTimeout as sleep } from 'node:timers/promises';
import watcher from '@parcel/watcher';
import { attempt } from '../../system/attempt.ts';
import { endsWithin } from '../../system/wait.ts';

/** The library reports a first event at once, and those of the next 500 ms after 50 ms of quiet. */
const BATCHING = { lastsMs: 550, quietMs: 80 };
const LONGEST_WAIT_MS = 1500;

/** The batching is one for the whole process. */
const last = { eventAt: 0, markAt: 0 };

export const noteEvent = (): void => void (last.eventAt = Date.now());

/** Waits for the events of all that has been written so far. On a quiet Linux that takes no time. */
export async function awaitLateEvents(): Promise<void> {
  // An event that is already queued is delivered by the loop's next poll.
  await nextTick();
  await nextTick();
  const isRecent = (at: number) => Date.now() - at < BATCHING.lastsMs;
  // Only Linux queues an event before the write returns, and in one queue for all folders.
  if (process.platform !== 'linux') return awaitQuiet();
  if (isBusy() || isRecent(last.eventAt)) return awaitMark().catch(awaitQuiet);
  if (isRecent(last.markAt)) return awaitQuiet();
}

/** Whether every core is taken. The load alone stays high for minutes after a build has ended. */
function isBusy(): boolean {
  const cores = os.availableParallelism();
  if (os.loadavg()[0]! <= cores) return false;
  const runnable = attempt(() => parseInt(readFileSync('/proc/loadavg', 'utf8').split(' ')[3]!));
  return !runnable || runnable >= cores;
}

async function awaitQuiet(): Promise<void> {
  const until = Date.now() + LONGEST_WAIT_MS;
  for (let heard; heard !== last.eventAt && Date.now() < until;) {
    heard = last.eventAt;
    await sleep(BATCHING.quietMs);
  }
}

/** Writes a file in a folder of its own, whose event comes after all earlier ones. */
async function awaitMark(): Promise<void> {
  const folder = await mkdtemp(path.join(os.tmpdir(), 'glance-mark-'));
  const heard = Promise.withResolvers<void>();
  try {
    const subscription = await watcher.subscribe(folder, () => heard.resolve(), {
      backend: 'inotify',
    });
    // An event that comes while a batch is handed over waits for the next one.
    for (const until = Date.now() + LONGEST_WAIT_MS; Date.now() < until;) {
      await writeFile(path.join(folder, 'mark'), 'mark');
      if (await endsWithin(heard.promise, 2 * BATCHING.quietMs)) break;
    }
    await subscription.unsubscribe();
  } finally {
    last.markAt = Date.now();
    await rm(folder, { recursive: true, force: true });
  }
}
