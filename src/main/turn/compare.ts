// Judging two pictures that were not captured for it: two files, or two recorded shots.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { BY_HAND } from '../../shared/by-hand.ts';
import type { Check, TargetInfo } from '../../shared/check.ts';
import type { Params } from '../../shared/contract/index.ts';
import { codeOf, GlanceError, messageOf } from '../../shared/errors.ts';
import type { ShotRef } from '../../shared/history.ts';
import { withScratchFiles } from '../imaging/scratch-files.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { recordAlone } from './record-alone.ts';
import type { Origin } from './record.ts';
import type { Services } from './services.ts';

/** No picture within the pixel limit needs more. */
const MAX_FILE_BYTES = 1024 ** 3;

export function compareFiles(services: Services, request: Params<'compare'>): Promise<Check> {
  const origin = { session: BY_HAND, project: null, files: [request.before, request.after] };
  return compare(services, request, origin, null);
}

export function compareShots(services: Services, shots: Params<'compare.shots'>): Promise<Check> {
  const [before, after] = [shotOf(services, shots.before), shotOf(services, shots.after)];
  const { session, project, check } = after.entry;
  const request = { before: before.path, after: after.path, platform: check.target?.platform };
  return compare(
    services,
    request,
    { session, project, files: [] },
    check.target,
    shots.after.view ?? check.views?.[0]?.key,
  );
}

async function compare(
  services: Services,
  request: Params<'compare'>,
  origin: Omit<Origin, 'turn' | 'source'>,
  target: TargetInfo | null,
  viewKey?: string,
): Promise<Check> {
  const { imaging, store, events } = services;
  const [before, after] = await Promise.all([
    snapshotOfFile(request.before),
    snapshotOfFile(request.after),
  ]);
  const ignored = origin.project ? store.ignores.list(origin.project) : [];
  const ignore = ignored
    .filter(({ view }) => !view || view === viewKey)
    .map(({ region }) => region);
  const options = { platform: request.platform, ignore, files: [] };

  const activity = { kind: 'check', subject: request.after, session: origin.session } as const;
  return events.during(activity, () =>
    withScratchFiles(services, async (scratch) => {
      const view = {
        view: { target: 'files' },
        before: { ...before, flicker: [] },
        after: { ...after, began: 0, ended: 0 },
        judgement: await imaging.call('judgeFrames', { before, after, options }),
        settled: true,
        hadFaultBefore: false,
      };
      const whose = { ...origin, turn: null, source: 'compare' } as const;
      return recordAlone(services, scratch, whose, { view, target, mustChange: true });
    }),
  );
}

async function snapshotOfFile(path: string): Promise<Snapshot> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error('it is not a regular file');
    if (stats.size > MAX_FILE_BYTES) throw new Error('it is too large to be a screenshot');
    const hash = createHash('sha256');
    await pipeline(createReadStream(path), hash);
    // A file that someone names is shown as it is.
    return { frame: { id: hash.digest('hex'), path }, signals: {}, covers: [] };
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error);
    throw new GlanceError(`${path} cannot be read: ${cause}.`);
  }
}

function shotOf({ store }: Services, { entry_id, side, view }: ShotRef) {
  const entry = store.entries.get(entry_id);
  const check = entry?.kind === 'check' ? entry.check : undefined;
  const path = (view ? check?.views?.find(({ key }) => key === view) : check)?.[`${side}_png`];
  if (!path || entry?.kind !== 'check')
    throw new GlanceError(`The entry ${entry_id} has no ${side} shot.`);
  return { entry, path };
}
