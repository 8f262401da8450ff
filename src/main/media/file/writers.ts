import { constants, lstatSync, readlinkSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { attempt } from '../../system/attempt.ts';
import { namesIn } from '../../system/files.ts';
import { runForText } from '../../system/run.ts';

/**
 * Whether a process has the file open for writing. Encoders buffer, so a slow render can leave
 * size and time unchanged for many seconds. Where this cannot be told, the answer is no.
 */
export function hasWriter(realPath: string): Promise<boolean> {
  if (process.platform === 'linux') return askProc(realPath);
  return process.platform === 'darwin' ? askLsof(realPath) : Promise.resolve(false);
}

// procfs is memory, so synchronous calls are ten times cheaper than the thread pool's.
async function askProc(realPath: string): Promise<boolean> {
  const writes = (link: string) =>
    readlinkSync(link) === realPath && (lstatSync(link).mode & constants.S_IWUSR) !== 0;
  // Processes come and go, and other users' are closed to us.
  for (const pid of namesIn('/proc')) {
    if (!/^\d+$/.test(pid)) continue;
    const descriptors = namesIn(`/proc/${pid}/fd`);
    if (descriptors.some((fd) => attempt(() => writes(`/proc/${pid}/fd/${fd}`)))) return true;
    await setImmediate();
  }
  return false;
}

const askLsof = (realPath: string) =>
  runForText('/usr/sbin/lsof', ['-nP', '-F', 'a', '--', realPath], { timeout: 1500 }).then(
    (output) => /^a[wu]$/m.test(output),
    // It also fails when no one has the file open.
    () => false,
  );
