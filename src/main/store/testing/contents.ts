import path from 'node:path';
import { mapImages } from '../entry-images.ts';
import type { Store } from '../index.ts';

/** All that a format's fixture holds, as the store tells it, with paths within the data folder. */
export function contentsOf(store: Store, dataDir: string) {
  const relative = (file: string) => path.relative(dataDir, file).replaceAll(path.sep, '/');
  return {
    entries: store.entries.list().entries.map((entry) => ({
      entry: mapImages(entry, relative),
      story: store.story.of(entry),
      feedback: store.feedback.of(entry.id),
    })),
    turns: store.turns.unread(Infinity).map((turn) => ({
      turn,
      files: store.turns.filesOf(turn),
      feedback: store.feedback.ofTurn(turn),
    })),
    drafts: store.drafts.list(),
    found: store.entries
      .list({ search: '订单 order', verdicts: ['PASS'] })
      .entries.map(({ id }) => id),
    session: store.sessions.load(store.sessions.resolve('subagent')),
    settings: { attach: store.settings.get().attach },
    ignores: store.ignores.list(),
    measured: store.measured.has('/shop/promo.mp4', 1, 1),
    usage: store.usage(),
  };
}
