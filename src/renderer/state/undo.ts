// Everything that the user has done in this run, and how to take it back.
import { messageOf } from '../../shared/errors.ts';
import { toast } from '../ui/toasts.tsx';
import { setUi, useUi } from './ui.ts';

const done: Array<() => Promise<void>> = [];
let undoing = Promise.resolve();

/** Notes an action, named as in "Approved". Undoing it returns to the page on which it was done. */
export function did(
  what: string,
  takeBack: () => unknown,
  { tell = false, from = useUi.getState() } = {},
): void {
  const { page, selected, moment, viewKey } = from;
  done.push(async () => {
    await takeBack();
    const { keptInInbox: kept, tab } = useUi.getState();
    const keptInInbox = selected && tab === 'inbox' ? [...kept, selected] : kept;
    setUi({ page, selected, moment, viewKey, keptInInbox, picked: undefined });
    toast(`Undone: ${what}`);
  });
  if (tell) toast(what, { action: { label: 'Undo', run: undo }, brief: true });
}

/** Notes an action that has no way back, so that the one before it is not undone by mistake. */
export function didForGood(what: string): void {
  done.push(() => Promise.reject(new Error(`${what} cannot be undone.`)));
}

export function undo(): void {
  const last = done.pop();
  if (!last) return toast('There is nothing to undo');
  undoing = undoing.then(last).catch((error) => toast(messageOf(error), { tone: 'bad' }));
}
