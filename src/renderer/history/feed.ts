// The history under the current filters: pages fetched as they are scrolled to, and kept up to date
// in place, so that an event costs the same however far down the reader is.
import { keepPreviousData, useInfiniteQuery, type InfiniteData } from '@tanstack/react-query';
import { isTurnId } from '../../shared/desktop.ts';
import type { Feedback } from '../../shared/history.ts';
import { bridge, queries } from '../state/api.ts';
import { useUi, type Filters } from '../state/ui.ts';
import { itemsOf, type Item } from '../review/items.ts';

type Feed = InfiniteData<{ items: Item[]; next: string | null }, string | undefined>;

const PAGE_SIZE = 100;

const keyOf = (filters: Filters) => ['feed', filters];

async function fetchPage(filters: Filters, cursor?: string) {
  const page = await bridge.call('history.page', { ...filters, cursor, limit: PAGE_SIZE });
  return { items: itemsOf(page), next: page.next };
}

/** A turn comes with every page that has an entry of it. */
const itemsIn = (feed: Feed): Item[] => [
  ...new Map(feed.pages.flatMap((page) => page.items).map((item) => [item.id, item])).values(),
];

export function useFeed() {
  const filters = useUi((ui) => ui.filters);
  return useInfiniteQuery({
    queryKey: keyOf(filters),
    queryFn: ({ pageParam }) => fetchPage(filters, pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: itemsIn,
    placeholderData: keepPreviousData,
    // Only the feed on show hears of events, so no other may be kept.
    gcTime: 0,
    staleTime: Infinity,
  });
}

/**
 * Takes in new items and those in `changed`. Whether a new one passes the filters is for the app
 * to say, so the newest page is asked for again.
 */
export function updateFeed(changed: string[]): void {
  void editFeed(async (filters, known) => {
    const head = await fetchPage(filters);
    const inHead = new Set(head.items.map(({ id }) => id));
    const older = known.filter(({ id }) => !inHead.has(id) && changed.includes(id));
    const fresh = new Map((await Promise.all(older.map(refetch))).map((item) => [item.id, item]));
    return (feed) => {
      const items = itemsIn(feed);
      const joins = items.some(({ id }) => id === head.items.at(-1)?.id);
      if (!joins || head.next === null) return { pages: [head], pageParams: [undefined] };
      const rest = items
        .filter(({ id }) => !inHead.has(id))
        .map((item) => fresh.get(item.id) ?? item);
      return withItems(feed, [...head.items, ...rest]);
    };
  });
}

export function dropFromFeed(gone: Set<string>): Promise<void> {
  return editFeed(
    () => (feed) =>
      withItems(
        feed,
        itemsIn(feed).filter(({ id }) => !gone.has(id)),
      ),
  );
}

async function refetch({ id }: Item): Promise<Item> {
  const waits = (feedback: Feedback[]) => feedback.some(({ delivered }) => !delivered);
  if (isTurnId(id)) {
    const { summary, feedback } = await bridge.call('history.turn', { id });
    return { ...summary, waiting: waits(feedback) };
  }
  const { entry, feedback } = await bridge.call('history.get', { id });
  return { ...entry, waiting: waits(feedback) };
}

type Edit = (feed: Feed) => Feed;
let edits = Promise.resolve();

// Edits take turns, and wait for a page in flight, whose arrival would otherwise undo them.
function editFeed(
  prepare: (filters: Filters, known: Item[]) => Edit | Promise<Edit>,
): Promise<void> {
  edits = edits.then(async () => {
    const { filters } = useUi.getState();
    const queryKey = keyOf(filters);
    const query = queries.getQueryCache().find<Feed>({ queryKey });
    if (!query) return;
    try {
      const edit = await prepare(filters, query.state.data ? itemsIn(query.state.data) : []);
      await query.promise;
      queries.setQueryData<Feed>(queryKey, (feed) => feed && edit(feed));
    } catch {
      await queries.invalidateQueries({ queryKey });
    }
  });
  return edits;
}

const withItems = (feed: Feed, items: Item[]): Feed => ({
  pages: [{ items, next: feed.pages.at(-1)?.next ?? null }],
  pageParams: [undefined],
});
