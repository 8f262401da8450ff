import { useMutation } from '@tanstack/react-query';
import type { Check } from '../../shared/check.ts';
import { toast } from '../ui/toasts.tsx';
import { bridge, useAction } from './api.ts';
import { openEntry, openView } from './state.ts';

export interface GivenFile {
  path: string;
  modified_at: number;
}

const COMPARABLE = /\.(png|jpe?g|webp|avif)$/i;
const toDoctor = { action: { label: 'Open Doctor', run: () => openView('doctor') } };

export const useBaseline = () =>
  useAction('baseline', ({ target, reason }) => toast(reason, target ? {} : toDoctor));

export const useCheck = () => useAction('check', showCheck);

/** Two images are compared, the older one as before. Anything else is measured. */
export const useOpenFiles = () =>
  useMutation({
    async mutationFn(files: GivenFile[]) {
      const paths = files.toSorted((a, b) => a.modified_at - b.modified_at).map(({ path }) => path);
      if (paths.includes('')) throw new Error('Only files on this computer can be dropped here.');
      const [before, after, ...more] = paths;
      if (before && after && more.length === 0 && paths.every((path) => COMPARABLE.test(path))) {
        return showCheck(await bridge.call('compare', { before, after }));
      }
      for (const path of paths) openEntry((await bridge.call('measure', { path })).entry_id);
    },
  });

export function useChooseFiles() {
  const { mutate: open } = useOpenFiles();
  return useAction('files.choose', ({ files }) => open(files));
}

function showCheck({ check_id, verdict, reason }: Check): void {
  if (verdict === 'NO_TARGET') toast(reason, toDoctor);
  else openEntry(check_id);
}
