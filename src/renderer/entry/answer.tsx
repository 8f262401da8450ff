import { EyeOff, Undo2, X } from 'lucide-react';
import { useEffect, useRef, type KeyboardEvent } from 'react';
import type { Entry } from '../../shared/history.ts';
import { refresh, useAction } from '../app/api.ts';
import { setDraft, uncoverEntry, useUi } from '../app/state.ts';
import { useCommand } from '../app/use-command.ts';
import { hasAgent } from '../history/session.ts';
import { Button } from '../ui/button.tsx';
import { baseName } from '../ui/format.ts';
import { Keys } from '../ui/keys.tsx';
import { toast } from '../ui/toasts.tsx';

/** A comment for the agent, and what can be done with a drawn box. */
export function Answer({ entry }: { entry: Entry }) {
  const { id, project } = entry;
  const { comment = '', region } = useUi((ui) => ui.drafts[id]) ?? {};
  const field = useRef<HTMLTextAreaElement>(null);
  const dropBox = () => setDraft(id, { region: undefined });
  const send = useAction('review.send_back', () => {
    setDraft(id, { comment: '', region: undefined });
    field.current?.blur();
  });
  const ignore = useAction('ignore.add', ({ project }) => {
    dropBox();
    toast(`That region of ${baseName(project)} is ignored from now on`);
    return refresh('ignore.list');
  });
  useCommand(
    'reply',
    () => {
      uncoverEntry();
      field.current?.focus();
    },
    hasAgent(entry),
  );

  // A box that was just drawn wants its comment.
  const known = useRef(region);
  useEffect(() => {
    if (region && region !== known.current) field.current?.focus();
    known.current = region;
  }, [region]);

  const ready = comment.trim() !== '' && !send.isPending;
  const submit = () => ready && send.mutate({ id, comment, region });
  function onKeyDown({ key, metaKey, ctrlKey }: KeyboardEvent) {
    if (key === 'Enter' && (metaKey || ctrlKey)) submit();
    if (key === 'Escape') field.current?.blur();
  }

  if (!hasAgent(entry) && !region) return null;
  return (
    <div className="answer">
      {region && (
        <div className="buttons">
          <button className="chip" aria-label="Remove your box" onClick={dropBox}>
            Your box <X />
          </button>
          <span className="grow" />
          {project && (
            <Button look="quiet" icon={EyeOff} onClick={() => ignore.mutate({ project, region })}>
              Ignore from now on
            </Button>
          )}
        </div>
      )}
      {hasAgent(entry) && (
        <div className="field">
          <textarea
            ref={field}
            aria-label="Comment for the agent"
            placeholder="Tell the agent what to change…"
            maxLength={4000}
            value={comment}
            onChange={({ target }) => setDraft(id, { comment: target.value })}
            onKeyDown={onKeyDown}
          />
          <div className="buttons">
            <Keys keys="mod+enter" />
            <Button look="primary" icon={Undo2} disabled={!ready} onClick={submit}>
              Send back
            </Button>
          </div>
        </div>
      )}
    </div>
  );
}
