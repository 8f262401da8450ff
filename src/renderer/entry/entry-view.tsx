import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { WindowResponse } from '../../shared/desktop.ts';
import { queryFor } from '../app/api.ts';
import { ViewHeader } from '../app/view-header.tsx';
import { CheckView } from '../check/check-view.tsx';
import { MediaView } from '../media/media-view.tsx';
import { Awaiting } from '../ui/states.tsx';
import { EntryHeader } from './entry-header.tsx';
import './conversation.css';
import './entry.css';
import { NoticeView } from './notice-view.tsx';

export type Details = WindowResponse<'history.get'>;

export function EntryView({ id }: { id: string }) {
  const query = useQuery({
    ...queryFor('history.get', { id }),
    placeholderData: keepPreviousData,
    // A measured file may have been overwritten or deleted in the meantime.
    refetchOnWindowFocus: true,
    gcTime: 0,
  });
  const details = query.data;
  if (!details || query.error) {
    return (
      <>
        <ViewHeader />
        <Awaiting query={query} failure="This entry could not be read" />
      </>
    );
  }
  const { entry } = details;
  return (
    <article key={entry.id} className="entry" data-entry={entry.id}>
      <EntryHeader entry={entry} />
      {entry.kind === 'check' && <CheckView entry={entry} details={details} />}
      {entry.kind === 'media' && <MediaView entry={entry} details={details} />}
      {entry.kind === 'notice' && <NoticeView entry={entry} details={details} />}
    </article>
  );
}
