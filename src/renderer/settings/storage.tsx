import { count } from '../../shared/text.ts';
import { refresh, useAction, useAnswer } from '../state/api.ts';
import { didForGood } from '../state/undo.ts';
import { Button } from '../ui/button.tsx';
import { ConfirmDelete } from '../ui/confirm-delete.tsx';
import { formatBytes } from '../ui/format.ts';
import { toast } from '../ui/toasts.tsx';
import { Setting } from './fields.tsx';

/** What the history takes up, and a way to apply the limits now, told first. */
export function Storage() {
  const { data: usage, error } = useAnswer('storage.usage', {});
  const folder = useAnswer('profiles.list', {}).data?.data_dir ?? '';
  const preview = useAction('storage.prune', ({ entries, files }) => {
    if (entries + files === 0) toast('Everything is within the limits');
  });
  const prune = useAction('storage.prune', ({ bytes }) => {
    preview.reset();
    didForGood('Freeing space');
    toast(`Freed ${formatBytes(bytes)}`);
    return refresh('storage.usage');
  });
  const plan = preview.data;
  const entries = (n: number) => count(n, 'entry', 'entries');

  const total = usage ? `${entries(usage.entries)}, ${formatBytes(usage.bytes)}` : 'Counting…';

  return (
    <Setting
      label={error ? 'The history could not be counted' : total}
      hint={error?.message ?? folder}
    >
      <Button busy={preview.isPending} onClick={() => preview.mutate({ dry_run: true })}>
        Free space…
      </Button>
      {plan && plan.entries + plan.files > 0 && (
        <ConfirmDelete
          title={`Free ${formatBytes(plan.bytes)}?`}
          description={`This deletes what is past the limits: ${entries(plan.entries)} and ${count(plan.files, 'file')}.`}
          onClose={preview.reset}
          busy={prune.isPending}
          onDelete={() => prune.mutate({})}
        />
      )}
    </Setting>
  );
}
