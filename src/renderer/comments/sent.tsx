import { CheckCheck, Clock, Pencil, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Feedback } from '../../shared/history.ts';
import { MAX_COMMENT_LENGTH } from '../../shared/comments.ts';
import { useAction } from '../state/api.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { formatTime } from '../ui/format.ts';
import { Section } from '../ui/section.tsx';
import { nameMark } from './marks.ts';

const ROUTES = {
  tool: 'with a tool result',
  gate: 'as it tried to finish',
  turn: 'as its turn began',
};

/** What the user told the agent, and whether it has arrived. */
export const Sent = ({ feedback }: { feedback: Feedback[] }) =>
  feedback.length > 0 && (
    <Section title="Your comments">
      <ul className="sent">
        {feedback.map((one) => (
          <Comment key={one.id} {...one} />
        ))}
      </ul>
    </Section>
  );

function Comment({ id, comment, marks, delivered }: Feedback) {
  const [edited, setEdited] = useState<string>();
  const edit = useAction('review.edit', () => setEdited(undefined));
  const withdraw = useAction('review.withdraw');
  const save = () => edited?.trim() && edit.mutate({ id, comment: edited });

  // An edit outlasts the comment's arrival, so that its text can still be copied.
  if (edited !== undefined) {
    return (
      <li>
        <textarea
          autoFocus
          aria-label="Your comment"
          maxLength={MAX_COMMENT_LENGTH}
          value={edited}
          onChange={({ target }) => setEdited(target.value)}
          onKeyDown={({ key, metaKey, ctrlKey }) => {
            if (key === 'Enter' && (metaKey || ctrlKey)) save();
            if (key === 'Escape') setEdited(undefined);
          }}
        />
        <footer>
          <span className="grow" />
          <Button onClick={() => setEdited(undefined)}>Cancel</Button>
          <Button look="primary" disabled={!edited.trim()} onClick={save}>
            Save
          </Button>
        </footer>
      </li>
    );
  }
  return (
    <li>
      <p className="selectable">{comment}</p>
      {marks.map((mark, index) => (
        <p key={index} className="muted clip" title={mark.element}>
          {[nameMark(mark, index), mark.element].filter(Boolean).join(': ')}
        </p>
      ))}
      <footer>
        <p role="status" className="toned grow" data-tone={delivered ? 'good' : 'plain'}>
          {delivered ? <CheckCheck /> : <Clock />}
          {delivered
            ? `Delivered ${delivered.to ? 'to a later session ' : ''}at ${formatTime(delivered.at)}, ${ROUTES[delivered.by]}`
            : 'Waiting for the agent, or its next session'}
        </p>
        {!delivered && (
          <>
            <IconButton icon={Pencil} label="Edit comment" onClick={() => setEdited(comment)} />
            <IconButton
              icon={Trash2}
              label="Withdraw comment"
              onClick={() => withdraw.mutate({ id })}
            />
          </>
        )}
      </footer>
    </li>
  );
}
