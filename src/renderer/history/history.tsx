import { Inbox, SearchX } from 'lucide-react';
import { useEffect } from 'react';
import { bridge } from '../app/api.ts';
import { isAnswering, select, setUi, useUi } from '../app/state.ts';
import { Button } from '../ui/button.tsx';
import { Empty, Failure, Loading } from '../ui/states.tsx';
import { WelcomeActions } from '../welcome/welcome.tsx';
import { EntryList } from './entry-list.tsx';
import { useFeed } from './feed.ts';
import { FilterBar, isFiltered } from './filter-bar.tsx';
import './history.css';

export function History() {
  const feed = useFeed();
  useSelectNewest(feed.data?.[0]?.id);
  return (
    <>
      <FilterBar />
      <div className="history">
        <Feed feed={feed} />
      </div>
    </>
  );
}

function Feed({ feed }: { feed: ReturnType<typeof useFeed> }) {
  const filters = useUi((ui) => ui.filters);
  if (feed.error)
    return <Failure title="The history could not be read" error={feed.error} retry={reopen} />;
  if (!feed.data) return <Loading />;
  if (feed.data.length > 0 || feed.hasNextPage) {
    const loadMore = () => void feed.fetchNextPage({ cancelRefetch: false });
    return <EntryList entries={feed.data} loadMore={feed.hasNextPage ? loadMore : undefined} />;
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

/** Selects the newest entry when there is no selection, and each new one while following. */
function useSelectNewest(newest: string | undefined): void {
  const follow = useUi((ui) => ui.follow);
  useEffect(() => {
    const wanted = useUi.getState().selected === undefined || (follow && !isAnswering());
    if (newest && wanted) select(newest);
  }, [newest, follow]);
}
