import { useInfiniteQuery, useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { entryUrl } from '../../shared/desktop.ts';
import type { CheckEntry } from '../../shared/history.ts';
import { VERDICT_LABELS } from '../../shared/labels.ts';
import { bridge } from '../app/api.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { formatMoment } from '../ui/format.ts';
import { Awaiting } from '../ui/states.tsx';
import { compareShots, shotsOf, type Shot } from './shots.ts';

const keyOf = ({ ref }: Shot) => `${ref.entry_id} ${ref.side}`;

/** Lets the user pick any two shots of this check's target. */
export function CompareShots({ entry, onClose }: { entry: CheckEntry; onClose: () => void }) {
  const subject = entry.check.target?.device_id;
  const query = useInfiniteQuery({
    queryKey: ['shots', subject],
    queryFn: ({ pageParam: cursor }) => bridge.call('history.list', { subject, cursor, limit: 18 }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => shotsOf(pages.flatMap((page) => page.entries)),
    gcTime: 0,
  });
  const [keys, setKeys] = useState([`${entry.id} after`]);
  const shots = query.data ?? [];
  const [after, before] = shots.filter((shot) => keys.includes(keyOf(shot)));
  const compare = useMutation({
    mutationFn: () => compareShots(before!.ref, after!.ref),
    onSuccess: onClose,
  });
  const toggle = (key: string) =>
    setKeys(keys.includes(key) ? keys.filter((other) => other !== key) : [...keys.slice(-1), key]);

  return (
    <Dialog
      title="Compare two shots"
      description={`Pick any two of ${entry.check.target?.name}. The older is taken as before.`}
      width={780}
      onClose={onClose}
      footer={
        <>
          {query.hasNextPage && (
            <Button busy={query.isFetching} onClick={() => void query.fetchNextPage()}>
              Show older
            </Button>
          )}
          <Button
            look="primary"
            disabled={!before}
            busy={compare.isPending}
            onClick={() => compare.mutate()}
          >
            Compare
          </Button>
        </>
      }
    >
      {query.data ? (
        <div className="shots">
          {shots.map((shot) => {
            const { ref, entry } = shot;
            const role = before && (shot === before ? 'Before' : shot === after && 'After');
            return (
              <button
                key={keyOf(shot)}
                aria-pressed={keys.includes(keyOf(shot))}
                onClick={() => toggle(keyOf(shot))}
              >
                <img
                  src={entryUrl(entry.id, ref.side)}
                  alt=""
                  loading="lazy"
                  decoding="async"
                  draggable={false}
                />
                <strong>
                  {ref.side === 'before' ? 'Baseline' : VERDICT_LABELS[entry.check.verdict]}
                </strong>
                <time className="muted">{formatMoment(entry.created_at)}</time>
                {role && <span className="caption">{role}</span>}
              </button>
            );
          })}
        </div>
      ) : (
        <Awaiting query={query} failure="The shots could not be listed" />
      )}
    </Dialog>
  );
}
