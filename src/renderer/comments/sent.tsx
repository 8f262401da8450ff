import { CheckCheck, Clock, Copy, Pencil, Trash2 } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { nameSource } from '../../shared/file-names.ts';
import type { Feedback } from '../../shared/history.ts';
import { MAX_COMMENT_LENGTH } from '../../shared/comments.ts';
import { bridge, useAction } from '../state/api.ts';
import { did } from '../state/undo.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { formatTime } from '../ui/format.ts';
import { toast } from '../ui/toasts.tsx';
import { usePage } from '../work/work.ts';
import { nameMark } from './marks.ts';
import { currentId, resend } from './resend.ts';

const ROUTES = {
  tool: 'with a tool result',
  gate: 'as it tried to finish',
  turn: 'as its turn began',
};

/** What the user told the agent, and whether it has arrived. It stays in sight, above the field. */
export function Sent() {
  const { feedback } = usePage();
  const list = useRef<HTMLElement>(null);
  useEffect(() => void list.current?.scrollTo(0, list.current.scrollHeight), [feedback.length]);
  if (feedback.length === 0) return null;
  return (
    <section ref={list} className="sent" aria-label="Your comments" tabIndex={0}>
      <ul>
        {feedback.map((one) => (
          <Comment key={one.id} {...one} />
        ))}
      </ul>
    </section>
  );
}

function Comment({ id, entry_id, comment, marks, delivered }: Feedback) {
  const page = usePage();
  const [edited, setEdited] = useState<string>();
  const edit = useAction('review.edit');
  const withdraw = useAction('review.withdraw', () => {
    const again = { id: entry_id ?? page.id, comment, marks };
    did('Withdrew the comment', () => resend(id, again), { tell: true });
  });
  const copy = useAction('review.prompt', async (prompt) => {
    await bridge.call('text.copy', prompt);
    toast('Copied it as a prompt');
  });
  const waiting = `Waiting for the agent's next ${page.summary?.outcome === 'working' ? 'step' : 'turn'}`;
  function onSuccess() {
    setEdited(undefined);
    did('Edited the comment', () => bridge.call('review.edit', { id: currentId(id), comment }));
  }
  const save = () => edited?.trim() && edit.mutate({ id, comment: edited }, { onSuccess });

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
          {[nameMark(mark, index), mark.source && nameSource(mark.source), mark.element]
            .filter(Boolean)
            .join(' · ')}
        </p>
      ))}
      <footer>
        <p role="status" className="toned grow" data-tone={delivered ? 'good' : 'plain'}>
          {delivered ? <CheckCheck /> : <Clock />}
          {delivered
            ? `Delivered ${delivered.to ? 'to a later session ' : ''}at ${formatTime(delivered.at)}, ${ROUTES[delivered.by]}`
            : waiting}
        </p>
        <IconButton icon={Copy} label="Copy as a prompt" onClick={() => copy.mutate({ id })} />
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
