// What the user writes and draws for the agent: comments and their drafts.
import type { Handlers } from '../../shared/contract/index.ts';
import type { Imaging } from '../imaging/client.ts';
import { commentAsPrompt } from '../session/comments.ts';
import type { Store } from '../store/index.ts';
import { nameMark } from './boxed.ts';
import { findEntryOrTurn } from './find.ts';

type CommentMethod =
  `review.${'send_back' | 'edit' | 'withdraw' | 'prompt'}` | `draft.${'list' | 'set'}`;

export function commentHandlers(store: Store, imaging: Imaging): Handlers<CommentMethod> {
  return {
    async 'review.send_back'({ id, comment, region, marks = region ? [{ region }] : [] }) {
      const about = findEntryOrTurn(store, id);
      const named = await Promise.all(
        marks.map((mark) => nameMark(imaging, store.entries.get(mark.entry_id ?? id), mark)),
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

    'review.prompt': ({ id }) => ({ text: commentAsPrompt(store.feedback.get(id)) }),

    'draft.list': () => ({ drafts: store.drafts.list() }),
    'draft.set'({ id, draft }) {
      store.drafts.set(findEntryOrTurn(store, id).id, draft);
      return {};
    },
  };
}
