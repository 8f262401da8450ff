import { Inbox, SearchX } from 'lucide-react';
import { useEffect, useMemo } from 'react';
import { bridge } from '../state/api.ts';
import { select, setUi, useUi } from '../state/ui.ts';
import { isAnswering } from '../comments/drafts.ts';
import { Button } from '../ui/button.tsx';
import { Empty, Failure, Loading } from '../ui/states.tsx';
import { isCheckOfNothing, WelcomeActions } from '../welcome/welcome.tsx';
import { useFeed } from './feed.ts';
import { isFiltered } from './filter-bar.tsx';
import { ItemList } from './item-list.tsx';
import { listedItems, type Item } from '../review/items.ts';

/** Everything that passes the filters. */
export function History() {
  const feed = useFeed();
  const filters = useUi((ui) => ui.filters);
  // A turn's row says what its notice does, so a notice is listed only when it is looked for.
  const items = useMemo(
    () => feed.data?.filter(({ kind, turn }) => kind !== 'notice' || !turn || isFiltered(filters)),
    [feed.data, filters],
  );
  useSelectNewest(items);
  if (feed.error)
    return <Failure title="The history could not be read" error={feed.error} retry={reopen} />;
  if (!items) return <Loading />;
  if (items.length > 0 || feed.hasNextPage) {
    const loadMore = () => void feed.fetchNextPage({ cancelRefetch: false });
    return <ItemList items={items} loadMore={feed.hasNextPage ? loadMore : undefined} />;
  }
  return isFiltered(filters) ? (
    <Empty
      icon={SearchX}
      title="Nothing matches"
      action={<Button onClick={() => setUi({ filters: {} })}>Clear filters</Button>}
    />
  ) : (
    <Empty icon={Inbox} title="No checks yet" action={<WelcomeActions />}>
      They appear here as your agent works.
    </Empty>
  );
}

// The app itself may have failed to start, so it is started again.
async function reopen() {
  const { current } = await bridge.call('profiles.list', {});
  await bridge.call('profiles.open', current).catch(() => location.reload());
}

/** Selects the first row when there is no selection, and each new entry while following. */
function useSelectNewest(items: Item[] | undefined): void {
  const follow = useUi((ui) => ui.follow);
  const newest = items?.find(({ kind }) => kind !== 'turn')?.id;
  useEffect(() => {
    if (newest && follow && !isAnswering()) select(newest);
  }, [newest, follow]);
  useEffect(() => {
    const first = listedItems().find((item) => !isCheckOfNothing(item));
    if (first && useUi.getState().selected === undefined) select(first.id);
  }, [items]);
}
