import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Finding } from '../../shared/doctor.ts';
import { bridge, refresh } from '../app/api.ts';

/** Runs doctor, giving its findings as they arrive. */
export function useDoctor() {
  const [arrived, setArrived] = useState<Finding[]>([]);
  const query = useQuery({
    queryKey: ['doctor'],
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
  return { query, findings: query.isFetching ? arrived : (query.data?.findings ?? arrived) };
}
