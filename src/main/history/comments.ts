// What the user writes and draws: comments for the agent, their drafts, and ignored regions.
import type { Region } from '../../shared/check.ts';
import type { Handlers } from '../../shared/contract/index.ts';
import type { Entry } from '../../shared/history.ts';
import type { Imaging } from '../imaging/client.ts';
import type { Store } from '../store/index.ts';
import { findEntry, findEntryOrTurn, isEntry } from './find.ts';

type CommentMethod =
  | `review.${'send_back' | 'edit' | 'withdraw'}`
  | `draft.${'list' | 'set'}`
  | `ignore.${'add' | 'list' | 'remove'}`;

export function commentHandlers(store: Store, imaging: Imaging): Handlers<CommentMethod> {
  /** The element of a web page that a box was drawn round. The box is worth having without it. */
  async function elementIn(entry: Entry, key: string | undefined, region: Region | undefined) {
    const views = entry.kind === 'check' ? entry.check.views : undefined;
    const view = views?.find((one) => one.key === key) ?? views?.[0];
    if (!view?.after_tree || !region) return undefined;
    const frame = { id: view.after_png, path: view.after_png };
    const snapshot = { frame, signals: {}, tree: view.after_tree };
    return imaging.call('elementAt', { snapshot, region }).catch(() => undefined);
  }

  return {
    async 'review.send_back'({ id, comment, region, marks = region ? [{ region }] : [] }) {
      const about = findEntryOrTurn(store, id);
      const named = await Promise.all(
        marks.map(async (mark) => {
          const found = isEntry(about) ? await elementIn(about, mark.view, mark.region) : null;
          return found ? { ...mark, element: `${found.description} (${found.selector})` } : mark;
        }),
      );
      return store.transaction(() => {
        const feedback = store.feedback.add(findEntryOrTurn(store, id), comment, named);
        const { created_at: at, entry_id } = feedback;
        store.story.add(about.session, about.turn, {
          at,
          kind: 'feedback',
          text: comment,
          entry_id,
        });
        store.drafts.set(id, { comment: '', marks: [] });
        return feedback;
      });
    },
    'review.edit'({ id, comment }) {
      store.feedback.edit(id, comment);
      return {};
    },
    'review.withdraw'({ id }) {
      store.feedback.withdraw(id);
      return {};
    },

    'draft.list': () => ({ drafts: store.drafts.list() }),
    'draft.set'({ id, draft }) {
      store.drafts.set(findEntryOrTurn(store, id).id, draft);
      return {};
    },

    async 'ignore.add'({ project, region, view, entry_id }) {
      const found = entry_id ? await elementIn(findEntry(store, entry_id), view, region) : null;
      return store.ignores.add(project, region, { view, anchor: found?.anchor });
    },
    'ignore.list': ({ project }) => ({ regions: store.ignores.list(project) }),
    'ignore.remove'({ id }) {
      store.ignores.remove(id);
      return {};
    },
  };
}
