import { setTimeout as sleep } from 'node:timers/promises';
import { GlanceError } from '../../shared/errors.ts';
import { makePrivateFolder } from '../store/disk.ts';
import { Link } from '../rpc/link.ts';
import { removeSocket } from '../rpc/listener.ts';
import { isNewer, isOutdated } from '../system/build.ts';
import { type Lock, tryLock } from './lock.ts';
import { type AppRecord, readRecord, removeRecord } from '../rpc/record.ts';
import { closeOrKill, DRAIN_MS, NEWER_RUNS } from './stop.ts';
import { POLL_MS } from '../system/wait.ts';

const TAKEOVER_MS = 3 * DRAIN_MS.handover;

/** Takes the data folder. A newer build takes it from an older, and a window from a windowless app. */
export async function claim(dataDir: string, host: AppRecord['host']): Promise<Lock | undefined> {
  makePrivateFolder(dataDir);
  const owner = readRecord(dataDir);
  const mayTake = host === 'window' || (owner && isOutdated(owner));
  const lock = mayTake ? await takeOver(dataDir, host) : tryLock(dataDir);
  const stale = lock && readRecord(dataDir);
  if (stale) {
    // A copied record that does not name its folder may lead to the original's live socket.
    const live = await Link.open(dataDir).catch(() => undefined);
    if (live) live.close();
    else removeSocket(stale.socket);
    removeRecord(dataDir);
  }
  return lock;
}

async function takeOver(dataDir: string, host: AppRecord['host']): Promise<Lock | undefined> {
  const deadline = performance.now() + TAKEOVER_MS;
  while (performance.now() < deadline) {
    const lock = tryLock(dataDir);
    if (lock) return lock;
    // With no link, the owner is just starting or just closing.
    const link = await Link.open(dataDir);
    if (link && !isOutdated(link.record)) {
      if (host === 'headless' || link.record.host === 'window') return void link.close();
      if (isNewer(link.record)) {
        link.close();
        throw new GlanceError(NEWER_RUNS);
      }
    }
    await (link ? closeOrKill(dataDir, link, { handover: true }) : sleep(POLL_MS));
  }
  throw new GlanceError(`Another Glance process holds ${dataDir} and does not let go; end it.`);
}
