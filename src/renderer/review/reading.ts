// An item is read once the user opens it or acts on it, and not because the window showed it.
import { bridge } from '../state/api.ts';
import { select, setUi, useUi } from '../state/ui.ts';
import { groupOf, listedItems } from './items.ts';

/** Marked unread by hand, so looking at it further does not read it again. */
let heldUnread: string | undefined;

/** Shows an entry or a turn that the user chose. */
export function openItem(id: string, viewKey?: string): void {
  setUi({ front: 'main' });
  moveTo(id, viewKey);
}

/** As `openItem`, but in a narrow window the list stays in front. */
export function moveTo(id: string, viewKey?: string): void {
  select(id, viewKey);
  setUi({ page: 'item' });
  heldUnread = undefined;
  if (!isCovered()) markRead(id);
}

/** For when the user turns to what is on show. */
export function readSelected(): void {
  const { selected, page } = useUi.getState();
  if (selected && selected !== heldUnread && page === 'item' && !isCovered()) markRead(selected);
}

export function markUnread(id: string): void {
  heldUnread = id;
  mark(id, true);
}

/** Keeps an item and the rest of its turn in the inbox for this visit, whatever becomes of them. */
export function keepInInbox(id: string): void {
  const { tab, keptInInbox } = useUi.getState();
  const item = listedItems().find((one) => one.id === id);
  if (tab !== 'inbox' || !item) return;
  const group = listedItems().filter((one) => groupOf(one) === groupOf(item));
  const fresh = group.map((one) => one.id).filter((one) => !keptInInbox.includes(one));
  if (fresh.length > 0) setUi({ keptInInbox: [...keptInInbox, ...fresh] });
}

function markRead(id: string): void {
  keepInInbox(id);
  mark(id, false);
}

// It fails only for an item that was deleted, or with a fault that its page reports.
const mark = (id: string, unread: boolean) =>
  void bridge.call('inbox.mark', { id, unread }).catch(() => {});

const isCovered = () => useUi.getState().front === 'list' && matchMedia('(width < 720px)').matches;
