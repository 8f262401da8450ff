import { useMutation } from '@tanstack/react-query';
import type { Check } from '../../shared/check.ts';
import { messageOf } from '../../shared/errors.ts';
import { baseName } from '../../shared/file-names.ts';
import { count } from '../../shared/text.ts';
import { toast } from '../ui/toasts.tsx';
import { bridge, useAction } from '../state/api.ts';
import { openItem } from './reading.ts';
import { openPage, openTab } from '../state/ui.ts';
import { didForGood } from '../state/undo.ts';

export interface GivenFile {
  path: string;
  modified_at: number;
}

const COMPARABLE = /\.(png|jpe?g|webp|avif)$/i;
const MOST_REFUSALS_TOLD = 3;
const toDoctor = { action: { label: 'Open Doctor', run: () => openPage('doctor') } };

export const useBaseline = () =>
  useAction('baseline', ({ target, reason }) => {
    if (target) didForGood('Taking a baseline');
    toast(reason, target ? {} : toDoctor);
  });

export const useDemo = () =>
  useAction('demo', ({ steps }) => {
    const last = steps.at(-1);
    if (last) show(last.check.check_id);
  });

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
      await measureEach(paths);
    },
  });

export function useChooseFiles() {
  const { mutate: open } = useOpenFiles();
  return useAction('files.choose', ({ files }) => open(files));
}

/** A file that is refused does not keep the others from being measured. */
async function measureEach(paths: string[]): Promise<void> {
  const refusals: string[] = [];
  for (const path of paths) {
    try {
      show((await bridge.call('measure', { path })).entry_id);
    } catch (error) {
      refusals.push(messageOf(error).replace(path, () => baseName(path)));
    }
  }
  const untold = refusals.splice(MOST_REFUSALS_TOLD).length;
  if (untold > 0) refusals.push(`${count(untold, 'more file')} could not be measured.`);
  if (refusals.length > 0) throw new Error(refusals.join('\n'));
}

function showCheck({ check_id, verdict, reason }: Check): void {
  if (verdict === 'NO_TARGET') toast(reason, toDoctor);
  else show(check_id);
}

/** What is done by hand is not in the inbox. */
function show(id: string): void {
  openTab('all');
  openItem(id);
}
