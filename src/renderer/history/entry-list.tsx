import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowUp } from 'lucide-react';
import { useCallback, useEffect, useEffectEvent, useMemo, useRef } from 'react';
import type { Entry } from '../../shared/history.ts';
import { select, setUi, useUi } from '../app/state.ts';
import { useCommand } from '../app/use-command.ts';
import { Button } from '../ui/button.tsx';
import { EntryRow } from './entry-row.tsx';
import { layOutRows } from './rows.ts';
import { SessionHeading } from './session-heading.tsx';
import { useSteadyScroll } from './use-steady-scroll.ts';

/** The next page is asked for this many rows before the end, so that scrolling never meets it. */
const LOOK_AHEAD_ROWS = 40;

export function EntryList({ entries, loadMore }: { entries: Entry[]; loadMore?: () => void }) {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useMemo(() => layOutRows(entries), [entries]);
  const selected = useUi((ui) => ui.selected);
  const unseen = useSteadyScroll(scroller, rows);
  // eslint-disable-next-line react-hooks/incompatible-library -- the React Compiler is not in use
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]!.key, [rows]),
    estimateSize: (index) => rows[index]!.height,
    overscan: 6,
    paddingEnd: 8,
  });
  const shown = list.getVirtualItems();

  const nearEnd = (shown.at(-1)?.index ?? 0) >= rows.length - LOOK_AHEAD_ROWS;
  const onNearEnd = useEffectEvent(() => loadMore?.());
  useEffect(() => {
    if (nearEnd) onNearEnd();
  }, [nearEnd, entries]);

  const revealSelected = useEffectEvent(() => {
    const index = rows.findIndex(({ heading, entry }) => !heading && entry.id === selected);
    if (index !== -1) list.scrollToIndex(index === 1 ? 0 : index);
  });
  useEffect(() => revealSelected(), [selected]);

  function step(by: number) {
    const at = entries.findIndex(({ id }) => id === useUi.getState().selected);
    const next = entries[at === -1 ? 0 : at + by];
    if (next) select(next.id);
    setUi({ view: 'entry' });
  }
  useCommand('older', () => step(1));
  useCommand('newer', () => step(-1));

  // Tab stops at one row, and the arrow keys go on from there.
  const inView = shown.map(({ index }) => rows[index]!);
  const ids = inView.filter(({ heading }) => !heading).map(({ entry }) => entry.id);
  const tabStop = ids.find((id) => id === selected) ?? ids[0];

  return (
    <>
      <div ref={scroller} className="entries" data-testid="entries">
        <ul style={{ height: list.getTotalSize() }}>
          {inView.map(({ key, heading, entry, top, height }) => (
            <li key={key} style={{ top, height }}>
              {heading ? (
                <SessionHeading entry={entry} />
              ) : (
                <EntryRow
                  entry={entry}
                  selected={entry.id === selected}
                  tabStop={entry.id === tabStop}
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
