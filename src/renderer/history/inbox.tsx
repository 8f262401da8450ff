import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { CheckCheck } from 'lucide-react';
import { useEffect } from 'react';
import type { WindowResponse } from '../../shared/desktop.ts';
import { queryFor } from '../state/api.ts';
import { openTab, select, useUi } from '../state/ui.ts';
import { ItemList } from './item-list.tsx';
import { groupOf, type Item, itemsOf, listedItems } from '../review/items.ts';
import { Button } from '../ui/button.tsx';
import { Awaiting, Empty } from '../ui/states.tsx';

/** What fails, what is at work and what is unread, the worst first. */
export function Inbox() {
  const keep = useUi((ui) => ui.keptInInbox);
  const query = useQuery({
    ...queryFor('inbox.list', { keep }),
    select: rowsOf,
    placeholderData: keepPreviousData,
    // No event says that a turn at work has fallen silent.
    refetchOnWindowFocus: true,
    gcTime: 0,
  });
  const items = query.isPlaceholderData ? undefined : query.data;
  useEffect(() => {
    const first = items && listedItems().find(({ reviewed }) => !reviewed);
    if (first && useUi.getState().selected === undefined) select(first.id);
  }, [items]);

  if (!query.data) return <Awaiting query={query} failure="The inbox could not be read" />;
  if (query.data.length > 0) return <ItemList items={query.data} inInbox />;
  return (
    <Empty
      icon={CheckCheck}
      title="Nothing needs you"
      action={<Button onClick={() => openTab('all')}>Show all history</Button>}
    />
  );
}

const RANKS = { failing: 0, working: 1, unchecked: 2, passed: 4, mended: 4 };
const RANK_WITH_CAVEAT = 3;

function rankOf(item: Item): number {
  if (item.kind !== 'turn') return item.kind === 'notice' ? RANKS.unchecked : RANKS.failing;
  return item.caveat ? RANK_WITH_CAVEAT : RANKS[item.outcome];
}

/** One row for a turn, which is also unread while its notice is. */
function rowsOf(listing: WindowResponse<'inbox.list'>): Item[] {
  return [...Map.groupBy(itemsOf(listing), groupOf).values()]
    .map((group): Item => {
      const turn = group.find((item) => item.kind === 'turn');
      const unread = group.some((item) => item.unread && (item === turn || item.kind === 'notice'));
      return turn ? { ...turn, unread } : group[0]!;
    })
    .sort((a, b) => rankOf(a) - rankOf(b) || b.created_at - a.created_at);
}
