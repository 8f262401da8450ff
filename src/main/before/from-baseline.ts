import { messageOf } from '../../shared/errors.ts';
import { parseSteps } from '../../shared/steps.ts';
import { loginFor } from '../capture/web/saved-login.ts';
import { responseOf } from '../capture/web/traffic/exchanges.ts';
import { digestOf } from '../capture/web/traffic/request.ts';
import { unstamp } from '../frameworks/vite/modules.ts';
import type { Imaging } from '../imaging/client.ts';
import type { Log } from '../system/log.ts';
import { keyOf, type View } from '../views/view.ts';
import type { Baseline } from './baseline.ts';
import type { PreEditCache } from './recording/pre-edit-cache.ts';
import type { Recordings } from './recording/recordings.ts';
import { Replay, type ReplayNeeds } from './replay.ts';
import { SealedLoad } from './sealed-load.ts';
import { loadSnapshot } from './snapshots.ts';
import { type Before, type BeforeSource, type Sight, type Unknown, wayKeyOf } from './source.ts';

const RECORDING_EXPIRED =
  'The recording from before the edit has expired, so there is nothing to compare with.';

export interface BaselineNeeds extends ReplayNeeds {
  recordings: Recordings;
  imaging: Imaging;
  log: Log;
}

/**
 * The befores of a baseline. A snapshot serves if the page would be given today what it was given
 * then. Otherwise the old code is replayed with the data of the after, so that data which has
 * moved on cannot pass for the edit. Where that cannot be done, any snapshot is better than none.
 */
export function fromBaseline(
  needs: BaselineNeeds,
  current: () => Baseline | undefined,
): BeforeSource {
  const baseline = current();
  const recording = baseline?.recording ? needs.recordings.get(baseline.recording) : undefined;
  const replay = recording && new Replay(needs, recording);

  async function loadStored(view: View, sight?: Sight): Promise<Before | undefined> {
    // A view's key does not say what was typed, so a stored picture may show other text.
    const types = parseSteps(view.steps ?? []).some(({ verb }) => verb === 'fill');
    const stored = types ? undefined : current()?.snapshots[keyOf(view)];
    // A phone and the user's own tab have their own logins.
    const { version } = loginFor(view, needs.login);
    const isOthers = sight && (stored?.login ?? baseline?.login ?? version) !== version;
    return stored && !isOthers ? loadSnapshot(needs, stored) : undefined;
  }

  return {
    patterns: recording?.patterns,
    sealedLoad: (view, live) =>
      recording && new SealedLoad(recording.cacheFor(loginFor(view, needs.login)), live),
    async get(view, signal, sight) {
      const before = await loadStored(view, sight);
      if (before?.signals.page?.status === 404) return { kind: 'new page' };
      const stored = before && ({ kind: 'found', before } as const);
      if (!sight || !baseline?.recording) return stored ?? { kind: 'unknown' };
      if (!replay) return stored ?? { kind: 'unknown', why: RECORDING_EXPIRED };
      const cache = recording.cacheFor(loginFor(view, needs.login));
      if (stored && !sight.order && (await hasSameInputs(stored.before, sight, cache)))
        return stored;

      const drawn = await replay.get(view, signal, sight).catch((error: unknown): Unknown => {
        signal.throwIfAborted();
        needs.log('A before could not be drawn', error);
        return { kind: 'unknown', why: messageOf(error) };
      });
      return drawn.kind === 'unknown' ? (stored ?? drawn) : drawn;
    },
  };
}

async function hasSameInputs({ inputs }: Before, sight: Sight, cache: PreEditCache) {
  if (inputs?.way !== wayKeyOf(sight.way)) return false;
  await sight.taken;
  return Object.entries(inputs.responses).every(([key, digest]) => {
    const recorded = cache.parts.responses.get(key);
    const isKept = recorded && (recorded.kind === 'document' || cache.mayHaveChanged(recorded));
    if (isKept) return digestOf(recorded.body) === digest;
    const exchange = sight.load?.log.find((each) => each.exchange.key === key)?.exchange;
    const live = (exchange && responseOf(exchange)) ?? recorded;
    return !!live && !cache.editBehind(live) && digestOf(unstamp(live).body) === digest;
  });
}
