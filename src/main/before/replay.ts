import type { Targets } from '../capture/index.ts';
import { StepFailed } from '../capture/web/steps.ts';
import type { ScratchFiles } from '../imaging/scratch-files.ts';
import { within } from '../system/wait.ts';
import { addressOf, type View } from '../views/view.ts';
import { findPageBefore } from './recording/missing-page.ts';
import type { Recording } from './recording/recording.ts';
import { SealedLoad } from './sealed-load.ts';
import {
  type BeforeSource,
  type FoundBefore,
  type Sight,
  type Unknown,
  wayKeyOf,
} from './source.ts';

export interface ReplayNeeds {
  targets: Targets;
  scratch: ScratchFiles;
  /** The user named the app, not the agent or a repository. */
  trusted: boolean;
}

/** Draws befores in sealed pages, from a recording. */
export class Replay implements BeforeSource {
  readonly #needs: ReplayNeeds;
  readonly #recording: Recording;

  constructor(needs: ReplayNeeds, recording: Recording) {
    this.#needs = needs;
    this.#recording = recording;
  }

  async get(view: View, signal: AbortSignal, sight: Sight = { way: [view] }): Promise<FoundBefore> {
    const { isMissing, untrustedReason } = await within(
      { signal },
      findPageBefore(this.#recording, addressOf(view)),
    );
    if (isMissing) return { kind: 'new page' };
    if (untrustedReason) return cannotDraw(untrustedReason);
    try {
      return await this.#draw(view, sight, signal);
    } catch (error) {
      if (!(error instanceof StepFailed)) throw error;
      const bare = await this.#draw({ ...view, steps: undefined }, sight, signal);
      return bare.kind === 'found' ? { ...bare, hasNewSteps: true, isDrawn: false } : bare;
    }
  }

  async #draw(view: View, { way, load }: Sight, signal: AbortSignal): Promise<FoundBefore> {
    const { targets, scratch, trusted } = this.#needs;
    const { cache, clock } = this.#recording;
    const traffic = new SealedLoad(cache, load);
    const target = await targets.open(
      addressOf(view),
      { ...view, trusted, clock, traffic },
      signal,
    );
    await target!.refresh({}, signal);
    const snapshot = await scratch.capture(target!, signal);
    if (traffic.untrustedReason) return cannotDraw(traffic.untrustedReason);
    const inputs = { way: wayKeyOf(way), responses: { ...traffic.inputs } };
    return { kind: 'found', before: { ...snapshot, flicker: [], inputs }, isDrawn: true };
  }
}

const cannotDraw = (reason: string): Unknown => ({
  kind: 'unknown',
  why: `The page cannot be drawn as it was: ${reason}.`,
});
