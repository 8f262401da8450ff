import type { TimedSnapshot } from '../imaging/scratch-files.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { haveSameTrouble } from '../judge/trouble.ts';
import type { SizedJudgement } from '../judge/types.ts';
import { pause } from '../system/wait.ts';
import { type Camera, settle } from './camera.ts';
import type { Subject } from './subject.ts';

export interface Observation {
  after: TimedSnapshot;
  settled: boolean;
  judgement: SizedJudgement;
  /** It differs from its before only in what keeps moving, and so says nothing of the edit. */
  isOnlyMotion?: boolean;
}

/** Waits for a phone's screen, or the user's own tab, to show the edit and come to rest, then has it judged. */
export async function observe(
  camera: Camera,
  { editedAt, askedAt }: Pick<Subject, 'editedAt' | 'askedAt'>,
  judge: (after: Snapshot) => Promise<SizedJudgement>,
  /** Adds what is worth reading only from a screen at rest. */
  complete?: (after: TimedSnapshot) => Promise<TimedSnapshot>,
): Promise<Observation> {
  const { services, target, signal } = camera;
  const { waits } = services;
  const start = Date.now();
  // A phone has been given the edit before it was brought to its view.
  if (!target.phone) await target.refresh({ editedAt, waitMs: waits.reload }, signal);

  let last: Observation | undefined;
  for (;;) {
    const { seen, settled } = await settle(camera, {
      limitMs: waits.settle,
      after: last?.after,
    });
    const isSame = last?.after.frame.id === seen.frame.id && haveSameTrouble(last.after, seen);
    const after: TimedSnapshot = isSame
      ? { ...seen, tree: last?.after.tree }
      : (settled && (await complete?.(seen))) || seen;
    const judgement = last && isSame ? last.judgement : await judge(after);
    last = { after, settled, judgement };
    // A page's refresh has waited for its server, and its picture is final.
    if (target.info.platform === 'web') return last;

    const mayBeEarly = judgement.verdict === 'NO_CHANGE' || judgement.verdict === 'BLANK';
    const patientUntil = mayBeEarly ? (askedAt ?? editedAt ?? 0) + waits.phonePatience : 0;
    const waitUntil = judgement.loading ? start + waits.loading : patientUntil;
    if (after.began >= waitUntil) return last;
    await pause(Math.min(waits.lookAgain, waitUntil - Date.now()), signal);
  }
}
