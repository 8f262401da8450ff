// Everything that the user has done in this run, and how to take it back.
import { messageOf } from '../../shared/errors.ts';
import { toast } from '../ui/toasts.tsx';
import { setUi, useUi } from './ui.ts';

const done: Array<() => Promise<void>> = [];
let undoing = Promise.resolve();

/** Notes an action, named as in "Approved". Undoing it returns to the page on which it was done. */
export function did(what: string, takeBack: () => unknown, { tell = false } = {}): void {
  const { page, selected, moment, viewKey } = useUi.getState();
  done.push(async () => {
    await takeBack();
    const { keptInInbox: kept, tab } = useUi.getState();
    const keptInInbox = selected && tab === 'inbox' ? [...kept, selected] : kept;
    setUi({ page, selected, moment, viewKey, keptInInbox, picked: undefined });
    toast(`Undone: ${what}`);
  });
  if (tell) toast(what, { action: { label: 'Undo', run: undo }, brief: true });
}

/** Nothing from before it is undone by mistake, or for what is no longer there. */
export function didForGood(why: string): void {
  done.splice(0, Infinity, () => Promise.reject(new Error(why)));
}

export function undo(): void {
  const last = done.pop();
  if (!last) return toast('There is nothing to undo');
  undoing = undoing.then(last).catch((error) => toast(messageOf(error), { tone: 'bad' }));
}
