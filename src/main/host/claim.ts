import { setTimeout as sleep } from 'node:timers/promises';
import { GlanceError } from '../../shared/errors.ts';
import { makePrivateFolder } from '../store/disk.ts';
import { Link } from '../rpc/link.ts';
import { removeSocket } from '../rpc/listener.ts';
import { type Lock, tryLock } from './lock.ts';
import { type AppRecord, readRecord, removeRecord } from '../rpc/record.ts';
import { closeOrKill, DRAIN_MS } from './stop.ts';
import { POLL_MS } from '../system/wait.ts';

const TAKEOVER_MS = 3 * DRAIN_MS.handover;

/** Takes the data folder. A window takes it from a windowless app; otherwise its owner keeps it. */
export async function claim(dataDir: string, host: AppRecord['host']): Promise<Lock | undefined> {
  makePrivateFolder(dataDir);
  const lock = host === 'window' ? await takeOver(dataDir) : tryLock(dataDir);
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

async function takeOver(dataDir: string): Promise<Lock | undefined> {
  const deadline = performance.now() + TAKEOVER_MS;
  while (performance.now() < deadline) {
    const lock = tryLock(dataDir);
    if (lock) return lock;
    // With no link, the owner is just starting or just closing.
    const link = await Link.open(dataDir);
    if (link?.record.host === 'window') return void link.close();
    await (link ? closeOrKill(dataDir, link, { handover: true }) : sleep(POLL_MS));
  }
  throw new GlanceError(`Another Glance process holds ${dataDir} and does not let go; end it.`);
}
