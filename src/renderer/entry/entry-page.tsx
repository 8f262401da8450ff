import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { queryFor } from '../state/api.ts';
import { PageHeader } from '../layout/page-header.tsx';
import { CheckBody } from '../check/check-body.tsx';
import { MediaBody } from '../media/media-body.tsx';
import { Awaiting } from '../ui/states.tsx';
import { EntryHeader } from './entry-header.tsx';
import './entry.css';
import { NoticeBody } from './notice-body.tsx';

export function EntryPage({ id }: { id: string }) {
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
        <PageHeader />
        <Awaiting query={query} failure="This entry could not be read" />
      </>
    );
  }
  const { entry } = details;
  return (
    <article key={entry.id} className="entry" data-entry={entry.id}>
      <EntryHeader details={details} />
      {entry.kind === 'check' && <CheckBody entry={entry} details={details} />}
      {entry.kind === 'media' && <MediaBody entry={entry} details={details} />}
      {entry.kind === 'notice' && <NoticeBody entry={entry} details={details} />}
    </article>
  );
}
