import { hasCrashed } from '../../shared/signals.ts';
import type { Targets } from '../capture/index.ts';
import type { Capture } from '../capture/target.ts';
import { loginFor, type SavedLogin } from '../capture/web/saved-login.ts';
import { StepFailed } from '../capture/web/steps.ts';
import type { LiveLoad } from '../capture/web/traffic/live-load.ts';
import type { Visitor } from '../capture/web/visitor.ts';
import type { ScratchFiles } from '../imaging/scratch-files.ts';
import { nameOfUrl } from '../source/served-files.ts';
import { within } from '../system/wait.ts';
import { addressOf, pageViewOf, type View } from '../views/view.ts';
import { inOrder } from './in-order.ts';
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
  login: SavedLogin;
}

/** A sealed page that has shown the views of `way`, with the data of `load`. */
interface KeptPage {
  visitor: Visitor;
  traffic: SealedLoad;
  way: string;
  load?: LiveLoad;
}

/** Draws befores in sealed pages, from a recording. A page stays open until its caller's signal. */
export class Replay implements BeforeSource {
  readonly #needs: ReplayNeeds;
  readonly #recording: Recording;
  /** For each caller the page that it had last, which its next view may be moved on from. */
  readonly #kept = new WeakMap<AbortSignal, KeptPage>();

  constructor(needs: ReplayNeeds, recording: Recording) {
    this.#needs = needs;
    this.#recording = recording;
  }

  async get(view: View, signal: AbortSignal, sight: Sight = { way: [view] }): Promise<FoundBefore> {
    const login = loginFor(view, this.#needs.login);
    const cache = this.#recording.cacheFor(login);
    const { isMissing, untrustedReason, status } = await within(
      { signal },
      findPageBefore(this.#recording, addressOf(view), cache),
    );
    if (isMissing) return { kind: 'new page' };
    if (untrustedReason)
      return cannotDraw(
        cache === this.#recording.cache ? untrustedReason : `with this login, ${untrustedReason}`,
      );
    try {
      const drawn = await this.#draw(sight, signal, login);
      return drawn.kind === 'unknown' && !view.steps ? { ...drawn, status } : drawn;
    } catch (error) {
      if (!(error instanceof StepFailed)) throw error;
      const bare = await this.#draw(
        { ...sight, way: [{ ...view, steps: undefined }] },
        signal,
        login,
      );
      return bare.kind === 'found' ? { ...bare, hasNewSteps: true, isDrawn: false } : bare;
    }
  }

  async #draw(
    { way, load, order }: Sight,
    signal: AbortSignal,
    login: SavedLogin,
  ): Promise<FoundBefore> {
    const began = Date.now();
    const kept = this.#kept.get(signal);
    this.#kept.delete(signal);
    const isNext = !order && kept?.load === load && kept?.way === wayKeyOf(way.slice(0, -1));
    if (!isNext) kept?.visitor.close();
    const { visitor, traffic } = isNext ? kept : this.#open(login, load, signal);

    let capture: Capture | undefined;
    for (const [index, view] of way.entries()) {
      const page = pageViewOf(view, login);
      if (index === 0 && !isNext)
        capture = await visitor.load(page, order ? inOrder(traffic, order) : traffic, signal);
      else if (!isNext || index === way.length - 1)
        capture = await visitor.move(page, signal, true);
    }
    this.#kept.get(signal)?.visitor.close();
    this.#kept.set(signal, { visitor, traffic, load, way: wayKeyOf(way) });

    if (traffic.untrustedReason)
      return { ...cannotDraw(traffic.untrustedReason), click: capture?.page?.click };
    const page = capture?.page;
    // Such a crash may come of mixing old and new code, and it would excuse one after the edit.
    if (traffic.lateBundle && page && (page.overlay || hasCrashed(page)))
      return cannotDraw(`${nameOfUrl(traffic.lateBundle)} was not recorded before the edit`);
    const snapshot = await this.#needs.scratch.keep(capture!, began);
    const inputs = { way: wayKeyOf(way), responses: { ...traffic.inputs } };
    return { kind: 'found', before: { ...snapshot, flicker: [], inputs }, isDrawn: true };
  }

  #open(login: SavedLogin, load: LiveLoad | undefined, signal: AbortSignal) {
    signal.throwIfAborted();
    const { clock } = this.#recording;
    const visitor = this.#needs.targets.web.visitor({ trusted: this.#needs.trusted, clock });
    signal.addEventListener('abort', () => visitor.close());
    return { visitor, traffic: new SealedLoad(this.#recording.cacheFor(login), load) };
  }
}

const cannotDraw = (reason: string): Unknown => ({
  kind: 'unknown',
  why: `The page cannot be drawn as it was: ${reason}.`,
});
