import type { Size } from '../../../shared/check.ts';
import type { Platform } from '../../../shared/verdicts.ts';
import type { Snapshot } from '../../imaging/snapshot.ts';
import type { Judgement } from '../../judge/types.ts';
import { type Camera, sameTroubles, settle, sleepUntil } from './camera.ts';
import type { Seen } from '../../check/scratch-files.ts';

const SETTLE_LIMIT_MS = 5000;

/** Reloads can be slow, so until this long after an edit NO_CHANGE and BLANK only mean "not yet". */
const PATIENCE_MS: Record<Platform, number> = { ios: 5000, android: 5000, web: 2000 };

/** Metro's banner can stay for about this long on a cold bundle. */
const LOADING_LIMIT_MS = 15_000;

const LOOK_AGAIN_MS = 400;

export type Judged = Judgement & { before_size: Size | null; after_size: Size };

/** What a check is to find out. */
export interface Question {
  before?: Snapshot;
  files: string[];
  editedAt?: number;
  /** A person asked, who may have just saved a file that Glance knows nothing of. */
  byHand?: boolean;
  /** When an answer is due, even if the screen is still loading. */
  dueAt: number;
}

export interface Observation {
  seen: Seen;
  settled: boolean;
  judged: Judged;
}

/** Waits for the screen to show the edit and come to rest, then judges it. */
export async function observe(camera: Camera, question: Question): Promise<Observation> {
  const { services, target, ignore, signal } = camera;
  const { before, files, editedAt, byHand, dueAt } = question;
  const { platform } = target.info;
  const start = Date.now();
  const patientUntil = (byHand ? start : (editedAt ?? 0)) + PATIENCE_MS[platform];
  await target.refresh({ editedAt, reload: byHand }, signal);

  let last: Observation | undefined;
  for (;;) {
    const limitMs = Math.min(SETTLE_LIMIT_MS, dueAt - Date.now());
    const { seen, settled } = await settle(camera, { limitMs, after: last?.seen });
    const judged =
      last?.seen.frame.id === seen.frame.id && sameTroubles(last.seen, seen)
        ? last.judged
        : await services.imaging.call('judgeFrames', {
            before,
            after: seen,
            options: { platform, ignore, files },
          });
    last = { seen, settled, judged };

    const waitUntil = judged.loading
      ? start + LOADING_LIMIT_MS
      : judged.verdict === 'NO_CHANGE' || judged.verdict === 'BLANK'
        ? patientUntil
        : 0;
    if (seen.began >= Math.min(waitUntil, dueAt)) return last;
    await sleepUntil(Math.min(Date.now() + LOOK_AGAIN_MS, waitUntil), signal);
  }
}
