import { MutationCache, QueryClient, useMutation, useQuery } from '@tanstack/react-query';
import type { Bridge, WindowMethod, WindowRequest, WindowResponse } from '../../shared/desktop.ts';
import { toast } from '../ui/toasts.tsx';

export const bridge = (window as unknown as { glance: Bridge }).glance;

// Events say when an answer is out of date, so nothing polls. Nothing here needs a network either.
export const queries = new QueryClient({
  defaultOptions: {
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false, gcTime: 30_000 },
    mutations: { networkMode: 'always' },
  },
  mutationCache: new MutationCache({ onError: (error) => toast(error.message, { tone: 'bad' }) }),
});

export const queryFor = <M extends WindowMethod>(method: M, request: WindowRequest<M>) => ({
  queryKey: [method, request],
  queryFn: () => bridge.call(method, request),
});

/** The app's answer to a question. */
export const useAnswer = <M extends WindowMethod>(method: M, request: WindowRequest<M>) =>
  useQuery(queryFor(method, request));

/** Something to ask of the app. A failure shows as a toast. */
export function useAction<M extends WindowMethod>(
  method: M,
  onSuccess?: (response: WindowResponse<M>, request: WindowRequest<M>) => unknown,
) {
  const mutationFn = (request: WindowRequest<M>) => bridge.call(method, request);
  return useMutation({ mutationKey: [method], mutationFn, onSuccess });
}

/** Asks again whatever is on show of this method's answers. */
export async function refresh(method: WindowMethod): Promise<void> {
  // A first answer that is still on its way would otherwise count as the fresh one.
  await queries.cancelQueries({ queryKey: [method] });
  await queries.invalidateQueries({ queryKey: [method] });
}
