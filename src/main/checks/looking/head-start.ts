import { type Camera, glimpse, matches, sameTroubles } from './camera.ts';
import { type Observation, observe, type Question } from './observe.ts';
import { drawPictures, type Pictures } from './pictures.ts';
import { ScratchFiles } from '../../check/scratch-files.ts';

/** An answer nobody has asked for by now is unlikely to hold, and its files take room. */
const KEEP_MS = 5 * 60_000;

export interface Answer extends Observation {
  pictures: Pictures;
}

export async function answer(camera: Camera, question: Question): Promise<Answer> {
  const observation = await observe(camera, question);
  const { seen: after, judged: judgement } = observation;
  const subject = { before: question.before, after, judgement };
  return { ...observation, pictures: await drawPictures(camera.services, camera.scratch, subject) };
}

/**
 * A check done while the model is still thinking about its edit. It looks once and then stops:
 * the real check only has to confirm that the answer still holds.
 */
export class HeadStart {
  readonly #key: string;
  readonly #reel: ScratchFiles;
  readonly #stop = new AbortController();
  readonly #expiry = setTimeout(() => this.discard(), KEEP_MS).unref();
  readonly #answer: Promise<Answer | undefined>;

  constructor(camera: Omit<Camera, 'scratch' | 'signal'>, question: Question) {
    this.#key = keyOf(camera, question);
    this.#reel = new ScratchFiles(camera.services);
    const signal = AbortSignal.any([this.#stop.signal, AbortSignal.timeout(KEEP_MS)]);
    this.#answer = answer({ ...camera, scratch: this.#reel, signal }, question).catch((error) => {
      if (!signal.aborted) camera.services.log('Looking ahead of the check failed', error);
      return undefined;
    });
  }

  /** The answer, if it is to this very question and a frame from after the asking agrees. */
  async confirm(camera: Camera, question: Question): Promise<Answer | undefined> {
    if (this.#stop.signal.aborted || this.#key !== keyOf(camera, question)) return undefined;
    clearTimeout(this.#expiry);
    const askedAt = Date.now();
    const giveUp = () => this.#stop.abort();
    camera.signal.addEventListener('abort', giveUp, { once: true });

    const early = await this.#answer;
    if (!early || early.seen.began >= askedAt) return early;
    if (!early.settled || early.judged.loading) return undefined;
    await camera.target.refresh({ editedAt: question.editedAt }, camera.signal);
    const now = await glimpse(camera);
    const holds = sameTroubles(early.seen, now) && (await matches(camera, early.seen, now));
    return holds ? early : undefined;
  }

  discard(): void {
    clearTimeout(this.#expiry);
    this.#stop.abort();
    this.#reel.discard();
  }
}

const keyOf = (
  { target, ignore, appId }: Pick<Camera, 'target' | 'ignore' | 'appId'>,
  { before, files, editedAt, byHand }: Question,
): string =>
  JSON.stringify([target.info, ignore, appId, before?.frame.id, files, editedAt, !!byHand]);
