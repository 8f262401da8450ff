import { useMutation } from '@tanstack/react-query';
import { EyeOff, SendHorizontal, X } from 'lucide-react';
import { useEffect, useRef, type KeyboardEvent } from 'react';
import { baseName } from '../../shared/file-names.ts';
import { MAX_COMMENT_LENGTH } from '../../shared/comments.ts';
import { didIgnore } from '../review/ignoring.ts';
import { bridge, useAction } from '../state/api.ts';
import { uncover } from '../state/ui.ts';
import { did } from '../state/undo.ts';
import { useCommand } from '../state/use-command.ts';
import { Button } from '../ui/button.tsx';
import { Keys } from '../ui/keys.tsx';
import { usePage } from '../work/work.ts';
import './comments.css';
import { draftOf, setDraft, setMarks, useDraft } from './drafts.ts';
import { nameMark } from './marks.ts';
import { currentId } from './resend.ts';

/** A comment for the agent, and what can be done with the boxes drawn for it. */
export function Composer() {
  const { draftId: id, hasAgent: sends, project, entries } = usePage();
  const { comment, marks } = useDraft(id);
  const field = useRef<HTMLTextAreaElement>(null);
  const send = useAction('review.send_back', (sent, draft) => {
    setDraft(id);
    field.current?.blur();
    did('Sent the comment', async () => {
      await bridge.call('review.withdraw', { id: currentId(sent.id) });
      // Whatever has been typed since is kept after it.
      const comment = [draft.comment, draftOf(id).comment].filter(Boolean).join('\n');
      setDraft(id, { comment, marks: draft.marks });
    });
  });
  const boxes = marks.filter(({ entry_id = id }) =>
    entries.some((entry) => entry.id === entry_id && entry.kind === 'check'),
  );
  const ignore = useMutation({
    async mutationFn(project: string) {
      const added = await Promise.all(
        boxes.flatMap(({ region, view, entry_id = id }) =>
          region ? bridge.call('ignore.add', { project, region, view, entry_id }) : [],
        ),
      );
      setDraft(id, { marks: marks.filter((mark) => !boxes.includes(mark)) });
      await didIgnore(`Changes there no longer count in ${baseName(project)}`, added);
    },
  });
  function focus() {
    uncover('details');
    field.current?.focus();
  }
  useCommand('reply', focus, sends);

  // A box that was just drawn wants its comment.
  const known = useRef(marks.length);
  useEffect(() => {
    if (marks.length > known.current) queueMicrotask(focus);
    known.current = marks.length;
  }, [marks.length]);

  const ready = comment.trim() !== '' && !send.isPending;
  const submit = () => ready && send.mutate({ id, comment, marks });
  function onKeyDown({ key, metaKey, ctrlKey }: KeyboardEvent) {
    if (key === 'Enter' && (metaKey || ctrlKey)) submit();
    if (key === 'Escape') field.current?.blur();
  }

  if (!sends && marks.length === 0) return null;
  return (
    <div className="composer">
      {marks.length > 0 && (
        <div className="buttons">
          {marks.map((mark, index) => (
            <button
              key={index}
              className="chip"
              aria-label={`Remove ${nameMark(mark, index)}`}
              onClick={() => setMarks(id, marks.toSpliced(index, 1), 'Removed a mark')}
            >
              {nameMark(mark, index)} <X />
            </button>
          ))}
          <span className="grow" />
          {project && boxes.length > 0 && (
            <Button look="quiet" icon={EyeOff} onClick={() => ignore.mutate(project)}>
              Ignore from now on
            </Button>
          )}
        </div>
      )}
      {sends && (
        <div className="field">
          <textarea
            ref={field}
            aria-label="Comment for the agent"
            placeholder="Tell the agent what to change…"
            maxLength={MAX_COMMENT_LENGTH}
            value={comment}
            onChange={({ target }) => setDraft(id, { comment: target.value })}
            onKeyDown={onKeyDown}
          />
          <div className="buttons">
            <Keys keys="mod+enter" />
            <Button look="primary" icon={SendHorizontal} disabled={!ready} onClick={submit}>
              Send
            </Button>
          </div>
        </div>
      )}
    </div>
  );
}
