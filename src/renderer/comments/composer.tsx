import { EyeOff, SendHorizontal, X } from 'lucide-react';
import { useEffect, useRef, type KeyboardEvent } from 'react';
import { baseName } from '../../shared/file-names.ts';
import { MAX_COMMENT_LENGTH } from '../../shared/comments.ts';
import { refresh, useAction } from '../state/api.ts';
import { uncover } from '../state/ui.ts';
import { useCommand } from '../state/use-command.ts';
import { Button } from '../ui/button.tsx';
import { Keys } from '../ui/keys.tsx';
import { toast } from '../ui/toasts.tsx';
import './comments.css';
import { setDraft, useDraft } from './drafts.ts';
import { nameMark } from './marks.ts';

interface Props {
  /** An entry's or a turn's. */
  id: string;
  /** Whether there is an agent to tell. */
  sends: boolean;
  /** The project in which the boxes could be ignored instead. */
  ignoreIn?: string | null;
}

/** A comment for the agent, and what can be done with the boxes drawn for it. */
export function Composer({ id, sends, ignoreIn: project }: Props) {
  const { comment, marks } = useDraft(id);
  const field = useRef<HTMLTextAreaElement>(null);
  const send = useAction('review.send_back', () => {
    setDraft(id);
    field.current?.blur();
  });
  const ignore = useAction('ignore.add', ({ project }) => {
    setDraft(id, { marks: [] });
    toast(`Changes there no longer count in ${baseName(project)}`);
    return refresh('ignore.list');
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
  function ignoreBoxes(project: string) {
    for (const { region, view } of marks) {
      if (region) ignore.mutate({ project, region, view, entry_id: id });
    }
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
              onClick={() => setDraft(id, { marks: marks.toSpliced(index, 1) })}
            >
              {nameMark(mark, index)} <X />
            </button>
          ))}
          <span className="grow" />
          {project && (
            <Button look="quiet" icon={EyeOff} onClick={() => ignoreBoxes(project)}>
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
