import { GlanceError } from '../../shared/errors.ts';
import { Forbidden, Link } from '../rpc/link.ts';
import { type AppRecord, readRecord } from '../rpc/record.ts';
import { attempt } from '../system/attempt.ts';
import { endsWithin, until } from '../system/wait.ts';
import { holdsFolder } from './holder.ts';

/** How long a closing app waits for its work, at each of its two stages. */
export const DRAIN_MS = { stop: 1500, handover: 30_000 };
/** How long it then gives its browser and worker to close. */
export const CLEAN_UP_MS = 5000;

/** A live app acknowledges at once, even on a loaded machine. */
const ACKNOWLEDGE_MS = 5000;
const EXIT_MS = 1000;

/** An older window that took the folder would be closed again by the next hook. */
export const NEWER_RUNS = 'A newer Glance is running; open its window, or upgrade this one.';

/** Stops the app and returns once it has gone. False if none was running. */
export async function stopApp(dataDir: string): Promise<boolean> {
  const record = readRecord(dataDir);
  const link = await Link.open(dataDir).catch((error: unknown) => {
    if (error instanceof Forbidden) throw error;
    return 'frozen' as const;
  });
  if (!link) return false;
  if (link !== 'frozen') await closeOrKill(dataDir, link, { handover: false });
  else if (record) await kill(dataDir, record);
  const pid = link === 'frozen' ? record?.pid : link.record.pid;
  if (pid && pid !== process.pid) await until(() => !signal(pid, 0), EXIT_MS);
  return true;
}

/** Returns once the app has let go of its data folder. A handover lets it finish its work first. */
export async function closeOrKill(dataDir: string, link: Link, params: { handover: boolean }) {
  const drainMs = params.handover ? DRAIN_MS.handover : DRAIN_MS.stop;
  const gone =
    (await endsWithin(link.request('stop', params), ACKNOWLEDGE_MS)) &&
    (await endsWithin(link.closed, 2 * drainMs + CLEAN_UP_MS + ACKNOWLEDGE_MS));
  try {
    if (gone) return;
    await kill(dataDir, link.record);
    await endsWithin(link.closed, ACKNOWLEDGE_MS);
  } finally {
    link.close();
  }
}

/** Ends an app that does not answer, unless another run has the folder by now. */
async function kill(dataDir: string, { pid, token }: AppRecord): Promise<void> {
  if (readRecord(dataDir)?.token !== token) return;
  if (pid !== process.pid && (await holdsFolder(pid, dataDir)) && signal(pid, 'SIGKILL')) return;
  const link = await Link.open(dataDir).catch(() => 'frozen' as const);
  if (!link) return;
  if (link !== 'frozen') link.close();
  throw new GlanceError(
    `The Glance app on ${dataDir} is not answering, and its process (pid ${pid}) cannot be ended ` +
      'from here. If it runs in a container or a sandbox, end it there.',
  );
}

const signal = (pid: number, name: 'SIGKILL' | 0): boolean =>
  attempt(() => process.kill(pid, name)) ?? false;
