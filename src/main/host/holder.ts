import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { attempt } from '../system/attempt.ts';

const LSOF_LIMIT_MS = 10_000;

export const lockFileIn = (dataDir: string): string => path.resolve(dataDir, 'app.lock');

/**
 * Whether the process that has this pid here keeps the data folder's lock file open. A recorded
 * pid alone proves nothing: in a container it is the number of some other process outside.
 */
export async function holdsFolder(pid: number, dataDir: string): Promise<boolean> {
  const lockFile = lockFileIn(dataDir);
  if (process.platform === 'linux') {
    const lock = attempt(() => statSync(lockFile));
    const descriptors = `/proc/${pid}/fd`;
    return (attempt(() => readdirSync(descriptors)) ?? []).some((name) => {
      const open = attempt(() => statSync(path.join(descriptors, name)));
      return !!lock && open?.ino === lock.ino && open.dev === lock.dev;
    });
  }
  // A pipe is not shared with a container, so there the pid of an app that listens is its own.
  if (process.platform === 'win32') return attempt(() => process.kill(pid, 0)) ?? false;
  // Loaded late, as every command loads this file.
  const { run } = await import('../system/run.ts');
  const args = ['-t', '-a', '-p', String(pid), '--', lockFile];
  return run('/usr/sbin/lsof', args, { timeout: LSOF_LIMIT_MS }).then(Boolean, () => false);
}
