import { useQuery } from '@tanstack/react-query';
import type { MediaEntry } from '../../shared/history.ts';
import { queryFor } from '../state/api.ts';

/** Whether the measured file is still there, and still that version. Undefined until that is known. */
export function useSource({ id }: MediaEntry) {
  const { data, error, isFetchedAfterMount } = useQuery({
    ...queryFor('history.get', { id }),
    // It may have been overwritten or deleted in the meantime.
    refetchOnWindowFocus: true,
    gcTime: 0,
  });
  // An answer that another view left behind may be older than the file.
  if (!isFetchedAfterMount) return undefined;
  return error ? 'gone' : data?.source;
}
