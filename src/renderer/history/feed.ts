// The history under the current filters: pages fetched as they are scrolled to, and kept up to date
// in place, so that an event costs one small call however far down the reader is.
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

/** Puts new entries on top. Whether they pass the filters is for the app to say. */
export function extendFeed(): void {
  void editFeed(async (filters) => {
    const head = await fetchPage(filters);
    return (feed) => {
      const known = new Set(entriesOf(feed).map(({ id }) => id));
      const overlap = head.entries.findIndex(({ id }) => known.has(id));
      if (overlap === -1) return { pages: [head], pageParams: [undefined] };
      const added = head.entries.slice(0, overlap);
      return mapPages(feed, (entries, index) => (index === 0 ? [...added, ...entries] : entries));
    };
  });
}

export function updateInFeed(id: string): void {
  void editFeed(async () => {
    const { entry } = await bridge.call('history.get', { id });
    return (feed) =>
      mapPages(feed, (entries) => entries.map((old) => (old.id === id ? entry : old)));
  });
}

/** If the selected entry is among them, its neighbour takes its place. */
export function dropFromFeed(ids: string[]): Promise<void> {
  const gone = new Set(ids);
  const stays = ({ id }: Entry) => !gone.has(id);
  return editFeed(() => (feed) => {
    const { selected = '' } = useUi.getState();
    if (gone.has(selected)) {
      const entries = entriesOf(feed);
      const from = entries.findIndex(({ id }) => id === selected);
      select((entries.slice(from + 1).find(stays) ?? entries.findLast(stays))?.id);
    }
    return mapPages(feed, (entries) => entries.filter(stays));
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

const mapPages = (feed: Feed, map: (entries: Entry[], index: number) => Entry[]): Feed => ({
  ...feed,
  pages: feed.pages.map((page, index) => ({ ...page, entries: map(page.entries, index) })),
});
