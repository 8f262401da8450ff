// The history under the current filters: pages fetched as they are scrolled to, and kept up to date
// in place, so that an event costs the same however far down the reader is.
import { keepPreviousData, useInfiniteQuery, type InfiniteData } from '@tanstack/react-query';
import type { WindowResponse } from '../../shared/desktop.ts';
import type { Entry } from '../../shared/history.ts';
import { bridge, queries } from '../app/api.ts';
import { select, useUi, type Filters } from '../app/state.ts';

type Page = WindowResponse<'history.list'>;
type Feed = InfiniteData<Page, string | undefined>;

const PAGE_SIZE = 100;

const keyOf = (filters: Filters) => ['feed', filters];
const fetchPage = (filters: Filters, cursor?: string) =>
  bridge.call('history.list', { ...filters, cursor, limit: PAGE_SIZE });
const entriesOf = (feed: Feed) => feed.pages.flatMap((page) => page.entries);

export function useFeed() {
  const filters = useUi((ui) => ui.filters);
  return useInfiniteQuery({
    queryKey: keyOf(filters),
    queryFn: ({ pageParam }) => fetchPage(filters, pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: entriesOf,
    placeholderData: keepPreviousData,
    // Only the feed on show hears of events, so no other may be kept.
    gcTime: 0,
    staleTime: Infinity,
  });
}

/**
 * Takes in new entries and those in `changed`. Whether a new one passes the filters is for the app
 * to say, so the newest page is asked for again.
 */
export function updateFeed(changed: string[]): void {
  void editFeed(async (filters) => {
    const head = await fetchPage(filters);
    const older = changed.filter((id) => !head.entries.some((entry) => entry.id === id));
    const fetched = await Promise.all(older.map((id) => bridge.call('history.get', { id })));
    const fresh = new Map(fetched.map(({ entry }) => [entry.id, entry]));
    return (feed) => {
      const entries = entriesOf(feed);
      const seam = entries.findIndex(({ id }) => id === head.entries.at(-1)?.id);
      if (seam === -1 || head.next === null) return { pages: [head], pageParams: [undefined] };
      const rest = entries.slice(seam + 1).map((entry) => fresh.get(entry.id) ?? entry);
      return withEntries(feed, [...head.entries, ...rest]);
    };
  });
}

/** If the selected entry is among them, its neighbour takes its place. */
export function dropFromFeed(ids: string[]): Promise<void> {
  const gone = new Set(ids);
  const stays = ({ id }: Entry) => !gone.has(id);
  return editFeed(() => (feed) => {
    const { selected = '' } = useUi.getState();
    const entries = entriesOf(feed);
    if (gone.has(selected)) {
      const from = entries.findIndex(({ id }) => id === selected);
      select((entries.slice(from + 1).find(stays) ?? entries.findLast(stays))?.id);
    }
    return withEntries(feed, entries.filter(stays));
  });
}

type Edit = (feed: Feed) => Feed;
let edits = Promise.resolve();

// Edits take turns, and wait for a page in flight, whose arrival would otherwise undo them.
function editFeed(prepare: (filters: Filters) => Edit | Promise<Edit>): Promise<void> {
  edits = edits.then(async () => {
    const { filters } = useUi.getState();
    const queryKey = keyOf(filters);
    try {
      const edit = await prepare(filters);
      await queries.getQueryCache().find({ queryKey })?.promise;
      queries.setQueryData<Feed>(queryKey, (feed) => feed && edit(feed));
    } catch {
      await queries.invalidateQueries({ queryKey });
    }
  });
  return edits;
}

const withEntries = (feed: Feed, entries: Entry[]): Feed => ({
  pages: [{ entries, next: feed.pages.at(-1)?.next ?? null }],
  pageParams: [undefined],
});
