import { stat } from 'node:fs/promises';
import { setImmediate as nextTick } from 'node:timers/promises';
import type { Handlers, Method } from '../../shared/contract/index.ts';
import { GlanceError } from '../../shared/errors.ts';
import type { Entry, StoryEvent } from '../../shared/history.ts';
import type { Measurement } from '../../shared/measurement.ts';
import { quote } from '../../shared/text.ts';
import type { Store } from '../store/index.ts';

/** Between batches the app answers its agents, however large the backlog. */
const PRUNE_BATCH = 200;

type Area = 'history' | 'review' | 'ignore' | 'settings' | 'storage';
type HistoryMethod = Exclude<Extract<Method, `${Area}.${string}`>, 'history.report'>;

/** The methods that read the history and record what the user makes of it. */
export function historyHandlers({ store }: { store: Store }): Handlers<HistoryMethod> {
  const find = (id: string): Entry => {
    const entry = store.entries.get(id);
    if (!entry) throw new GlanceError(`The history has no entry ${quote(id)}.`);
    return entry;
  };
  const tell = (entry: Entry, kind: StoryEvent['kind'], text: string) =>
    store.story.add(entry.session, entry.turn, { at: Date.now(), kind, text, entry_id: entry.id });

  return {
    'history.list': (query) => store.entries.list(query),
    async 'history.get'({ id }) {
      const entry = find(id);
      const found = { entry, story: store.story.of(entry), feedback: store.feedback.of(id) };
      if (entry.kind !== 'media') return found;
      return { ...found, source: await sourceOf(entry.measurement) };
    },
    'history.projects': () => ({ projects: store.entries.projects() }),
    'history.pin'({ id, pinned }) {
      store.entries.pin(find(id).id, pinned);
      return {};
    },
    'history.delete'({ id }) {
      store.entries.remove(id);
      return {};
    },

    'review.approve': ({ id }) =>
      store.transaction(() => {
        const entry = find(id);
        if (entry.reviewed) return {};
        store.entries.markReviewed(id);
        tell(entry, 'approved', 'You approved it.');
        return {};
      }),
    'review.send_back': ({ id, comment, region }) =>
      store.transaction(() => {
        const entry = find(id);
        tell(entry, 'feedback', comment);
        return store.feedback.add(entry, comment, region && [{ region }]);
      }),

    'ignore.add': ({ project, region }) => store.ignores.add(project, region),
    'ignore.list': ({ project }) => ({ regions: store.ignores.list(project) }),
    'ignore.remove'({ id }) {
      store.ignores.remove(id);
      return {};
    },

    'settings.get': () => store.settings.get(),
    'settings.set': (changes) => store.settings.set(changes),
    'storage.usage': () => store.usage(),
    'storage.prune': ({ dry_run }) => (dry_run ? store.prune({ dryRun: true }) : prune(store)),
  };
}

async function prune(store: Store) {
  const total = { entries: 0, files: 0, bytes: 0, dry_run: false };
  for (;;) {
    const batch = store.prune({ dryRun: false, maxEntries: PRUNE_BATCH });
    for (const key of ['entries', 'files', 'bytes'] as const) total[key] += batch[key];
    if (batch.entries < PRUNE_BATCH) return total;
    await nextTick();
  }
}

async function sourceOf({ path, bytes, modified_at }: Measurement) {
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile()) return 'gone';
  // The time may have been recorded in whole milliseconds.
  return file.size === bytes && Math.abs(file.mtimeMs - modified_at) < 1 ? 'present' : 'changed';
}
