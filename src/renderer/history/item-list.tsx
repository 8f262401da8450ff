import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowUp } from 'lucide-react';
import { useCallback, useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef } from 'react';
import { useUi } from '../state/ui.ts';
import { useCommand } from '../state/use-command.ts';
import { moveTo, readSelected } from '../review/reading.ts';
import { Button } from '../ui/button.tsx';
import { ItemRow } from './item-row.tsx';
import { listedItems, setListedItems, type Item } from '../review/items.ts';
import { layOutInbox, layOutRows } from './rows.ts';
import { SessionHeading } from './session-heading.tsx';
import { useSteadyScroll } from './use-steady-scroll.ts';

/** The next page is asked for this many rows before the end, so that scrolling never meets it. */
const LOOK_AHEAD_ROWS = 40;

interface Props {
  items: Item[];
  /** The inbox has no headings, so each row names its project. It dims what is settled. */
  inInbox?: boolean;
  loadMore?: () => void;
}

export function ItemList({ items, inInbox = false, loadMore }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useMemo(() => (inInbox ? layOutInbox : layOutRows)(items), [items, inInbox]);
  const selected = useUi((ui) => ui.selected);
  const unseen = useSteadyScroll(scroller, rows);
  useLayoutEffect(() => {
    setListedItems(rows.flatMap(({ role, item }) => (role === 'heading' ? [] : item)));
    return () => setListedItems([]);
  }, [rows]);
  // eslint-disable-next-line react-hooks/incompatible-library -- the React Compiler is not in use
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]!.key, [rows]),
    estimateSize: (index) => rows[index]!.height,
    overscan: 6,
    paddingStart: rows[0]?.top,
    paddingEnd: 8,
  });
  const shown = list.getVirtualItems();

  const nearEnd = (shown.at(-1)?.index ?? 0) >= rows.length - LOOK_AHEAD_ROWS;
  const onNearEnd = useEffectEvent(() => loadMore?.());
  useEffect(() => {
    if (nearEnd) onNearEnd();
  }, [nearEnd, items]);

  const revealSelected = useEffectEvent(() => {
    const index = rows.findIndex(({ key }) => key === selected);
    if (index !== -1) list.scrollToIndex(index === 1 ? 0 : index);
  });
  useEffect(() => revealSelected(), [selected]);

  useCommand('older', () => step(1));
  useCommand('newer', () => step(-1));

  // Tab stops at one row, and the arrow keys go on from there.
  const inSight = shown.map(({ index }) => rows[index]!);
  const ids = inSight.filter(({ role }) => role !== 'heading').map(({ key }) => key);
  const tabStop = ids.find((id) => id === selected) ?? ids[0];

  return (
    <>
      <div ref={scroller} className="entries" data-testid="entries">
        <ul style={{ height: list.getTotalSize() }}>
          {inSight.map(({ key, role, item, top, height }) => (
            <li key={key} data-role={role} style={{ top, height }}>
              {role === 'heading' ? (
                <SessionHeading item={item} />
              ) : (
                <ItemRow
                  item={item}
                  inInbox={inInbox}
                  selected={key === selected}
                  tabStop={key === tabStop}
                />
              )}
            </li>
          ))}
        </ul>
      </div>
      {unseen > 0 && (
        <div className="unseen">
          <Button look="primary" icon={ArrowUp} onClick={() => list.scrollToOffset(0)}>
            {unseen} new
          </Button>
        </div>
      )}
    </>
  );
}

function step(by: number): void {
  const items = listedItems();
  const at = items.findIndex(({ id }) => id === useUi.getState().selected);
  const next = items[at === -1 ? 0 : at + by] ?? items[at];
  readSelected();
  if (next) moveTo(next.id);
}
