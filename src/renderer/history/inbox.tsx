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

/** What is unread and still matters. */
export function Inbox() {
  const keep = useUi((ui) => ui.keptInInbox);
  const query = useQuery({
    ...queryFor('inbox.list', { keep }),
    select: rowsOf,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const items = query.isPlaceholderData ? undefined : query.data;
  useEffect(() => {
    const first = items && listedItems().find(({ unread }) => unread);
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

/** A turn's row already says what its notice does, and is unread while the notice is. */
function rowsOf(listing: WindowResponse<'inbox.list'>): Item[] {
  const items = itemsOf(listing);
  const notices = items.filter(({ kind, turn }) => kind === 'notice' && turn);
  const unread = new Set(notices.filter((notice) => notice.unread).map(groupOf));
  return items
    .filter((item) => !notices.includes(item))
    .map((item) =>
      item.kind === 'turn' && unread.has(groupOf(item)) ? { ...item, unread: true } : item,
    );
}
