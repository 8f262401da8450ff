// What a phone's baseline takes beyond its first frame, while no edit has come.
import type { Linking } from '../../capture/phone/dev-links.ts';
import { type Camera, settle, withDevice } from '../../check/camera.ts';
import { inScheme, isOneScreen, openRoute } from '../../check/phone/show-view.ts';
import { looksOf, withTree } from '../../check/phone/trees.ts';
import type { SessionState } from '../../session/state.ts';
import { mapStrings, withoutSecrets } from '../../system/secrets.ts';
import { isSameApp, type View } from '../../views/view.ts';
import type { CapturedView, CapturedViews } from './captured-views.ts';

const RETURN_LIMIT_MS = 10_000;

export class PhoneBefores {
  readonly #captured: CapturedViews;
  readonly #root: string;
  /** The views that were named since the last baseline, and need no step. */
  readonly #named: View[];
  readonly #editIsComing = new AbortController();
  #taking?: Promise<unknown>;
  #linking?: Linking;

  constructor(captured: CapturedViews, root: string, target: string, state: SessionState) {
    this.#captured = captured;
    this.#root = root;
    this.#named = state.watched
      .map(({ view }) => view)
      .filter((view) => isSameApp(view, { target }) && !view.steps && (view.route ?? view.scheme));
  }

  /** Takes what flickers, the tree and the named views. `edited` aborts when an edit has landed. */
  take(first: CapturedView, edited: AbortSignal): Promise<unknown> {
    const { signal, linking } = first.camera;
    this.#linking = linking;
    const idle = AbortSignal.any([signal, this.#editIsComing.signal]);
    const camera = { ...first.camera, signal: this.#named.length > 0 ? idle : signal };
    const usual = Promise.allSettled([
      this.#captured.takeBurst({ ...first, camera }),
      this.#readTree(first, camera),
    ]);
    if (this.#named.length === 0) return usual;
    const moving = { ...camera, signal: AbortSignal.any([signal, edited]) };
    const taking = usual.then(() =>
      camera.target.phone!.inTurn(() => this.#takeNamed(first, moving, idle)),
    );
    // Those views then have no before, which is no cause to give up the usual one.
    return (this.#taking = taking.catch((error: unknown) => {
      if (!moving.signal.aborted) camera.services.log('A named view has no before', error);
    }));
  }

  /** Settles when the phone shows its usual view. No tree is waited for. */
  async beforeEdit(): Promise<void> {
    this.#editIsComing.abort();
    this.noteReports();
    await this.#taking;
  }

  /** Notes the errors that the app has by now, which are no edit's. */
  noteReports(): void {
    this.#captured.reported = mapStrings(this.#linking?.link?.report(), withoutSecrets);
  }

  async #readTree(taken: CapturedView, camera: Camera): Promise<void> {
    const seen = await withTree(camera, withDevice(taken.seen, await taken.device));
    if (seen.tree) taken.described = seen;
  }

  async #takeNamed(first: CapturedView, camera: Camera, idle: AbortSignal): Promise<void> {
    // Links are opened only where one leads back: nobody has moved the phone since the last.
    const { arrival } = camera.target.phone!;
    const looks = await looksOf(camera, withDevice(first.seen, await first.device));
    const home =
      arrival && !arrival.steps && isOneScreen(arrival, looks) ? arrival.route : undefined;
    const views = this.#named.filter(({ route }) => home ?? !route);
    let at = home;
    try {
      for (const view of views.toSorted(
        (a, b) => +(a.route !== undefined) - +(b.route !== undefined),
      )) {
        await inScheme(camera, view, async () => {
          if (view.route && view.route !== at)
            await openRoute(camera, this.#root, (at = view.route));
          const { seen, settled } = await settle(camera, { limitMs: camera.services.waits.settle });
          const taken = {
            camera: first.camera,
            seen,
            device: Promise.resolve(seen.signals.device),
          };
          if (settled) this.#captured.add(view, taken);
          if (settled && !idle.aborted) await this.#readTree(taken, { ...camera, signal: idle });
        });
      }
    } finally {
      const signal = AbortSignal.timeout(RETURN_LIMIT_MS);
      if (home && at !== home) await openRoute({ ...camera, signal }, this.#root, home);
    }
  }
}
