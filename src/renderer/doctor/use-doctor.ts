import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Finding } from '../../shared/doctor.ts';
import { bridge, queries, refresh } from '../state/api.ts';

const KEY = ['doctor'];

/** Runs doctor, giving its findings as they arrive. */
export function useDoctor() {
  const [arrived, setArrived] = useState<Finding[]>([]);
  const query = useQuery({
    queryKey: KEY,
    async queryFn() {
      setArrived([]);
      void refresh('targets');

      const unsubscribe = bridge.subscribe((event) => {
        if (event.type === 'finding') setArrived((known) => [...known, event.finding]);
      });
      return bridge.call('doctor', {}).finally(unsubscribe);
    },
    gcTime: 0,
  });

  // A run that is under way may have missed the change that asks for another, so it is let finish.
  async function runAgain() {
    if (queries.isFetching({ queryKey: KEY })) await query.refetch({ cancelRefetch: false });
    await query.refetch({ cancelRefetch: false });
  }

  // The last run's findings stay until their successors arrive, so that no button goes from under the hand.
  const known = [
    ...(query.data?.findings ?? []),
    ...(query.isFetching || !query.data ? arrived : []),
  ];
  const findings = [...new Map(known.map((finding) => [finding.id, finding])).values()];
  return { query, findings, runAgain: () => void runAgain() };
}
