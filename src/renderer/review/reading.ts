// An item is read once the user opens it or acts on it, and not because the window showed it.
import { bridge } from '../state/api.ts';
import { select, setUi, useUi } from '../state/ui.ts';
import { did } from '../state/undo.ts';

/** Marked unread by hand, so looking at it further does not read it again. */
let heldUnread: string | undefined;

/** Shows an entry or a turn that the user chose. */
export function openItem(id: string): void {
  setUi({ front: 'main' });
  moveTo(id);
}

/** As `openItem`, but in a narrow window the list stays in front. */
export function moveTo(id: string): void {
  select(id);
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
  heldUnread = useUi.getState().selected;
  mark(id, true);
  did('Marked as unread', () => mark(id, false));
}

/** Keeps an item in the inbox for this visit, whatever becomes of it. */
export function keepInInbox(id: string): void {
  const { tab, keptInInbox } = useUi.getState();
  if (tab === 'inbox' && !keptInInbox.includes(id)) setUi({ keptInInbox: [...keptInInbox, id] });
}

function markRead(id: string): void {
  keepInInbox(id);
  mark(id, false);
}

// It fails only for an item that was deleted, or with a fault that its page reports.
const mark = (id: string, unread: boolean) =>
  void bridge.call('inbox.mark', { id, unread }).catch(() => {});

const isCovered = () => useUi.getState().front === 'list' && matchMedia('(width < 720px)').matches;
