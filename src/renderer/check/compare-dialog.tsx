import { useInfiniteQuery, useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { CheckedView } from '../../shared/check.ts';
import { entryUrl } from '../../shared/desktop.ts';
import type { CheckEntry } from '../../shared/history.ts';
import { VERDICT_LABELS } from '../../shared/labels.ts';
import { nameView } from '../../shared/views.ts';
import { bridge } from '../state/api.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { formatMoment } from '../ui/format.ts';
import { Awaiting } from '../ui/states.tsx';
import { compareFrames } from './compare-actions.ts';
import { framesOf, type RecordedFrame } from './recorded-frames.ts';

const keyOf = ({ ref }: RecordedFrame) => `${ref.entry_id} ${ref.side}`;

interface Props {
  entry: CheckEntry;
  view: CheckedView;
  onClose: () => void;
}

/** Lets the user pick any two frames of one view. */
export function CompareDialog({ entry, view, onClose }: Props) {
  const subject = view.key;
  const query = useInfiniteQuery({
    queryKey: ['frames', subject],
    queryFn: ({ pageParam: cursor }) => bridge.call('history.list', { subject, cursor, limit: 18 }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) =>
      framesOf(pages.flatMap((page) => page.entries)).filter((one) => one.view.key === subject),
    gcTime: 0,
  });
  const [keys, setKeys] = useState([`${entry.id} after`]);
  const frames = query.data ?? [];
  const [after, before] = frames.filter((frame) => keys.includes(keyOf(frame)));
  const compare = useMutation({
    mutationFn: () => compareFrames(before!.ref, after!.ref),
    onSuccess: onClose,
  });
  const toggle = (key: string) =>
    setKeys(keys.includes(key) ? keys.filter((other) => other !== key) : [...keys.slice(-1), key]);

  return (
    <Dialog
      title="Compare two pictures"
      description={`Pick any two of ${nameView(view) || entry.check.target?.name}. The older is taken as before.`}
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
        <div className="frames">
          {frames.map((frame) => {
            const { ref, entry, view } = frame;
            const role = before && (frame === before ? 'Before' : frame === after && 'After');
            return (
              <button
                key={keyOf(frame)}
                aria-pressed={keys.includes(keyOf(frame))}
                onClick={() => toggle(keyOf(frame))}
              >
                <img
                  src={entryUrl(entry.id, ref.side, view.key)}
                  alt=""
                  loading="lazy"
                  decoding="async"
                  draggable={false}
                />
                <strong>{ref.side === 'before' ? 'Baseline' : VERDICT_LABELS[view.verdict]}</strong>
                <time className="muted">{formatMoment(entry.created_at)}</time>
                {role && <span className="caption">{role}</span>}
              </button>
            );
          })}
        </div>
      ) : (
        <Awaiting query={query} failure="The pictures could not be listed" />
      )}
    </Dialog>
  );
}
