import { useEffect, useLayoutEffect, useRef, useState, type RefObject } from 'react';
import { useUi } from '../state/ui.ts';
import { countArrivals, shiftOfReading, type Row } from './rows.ts';

/** Holds a scrolled list still while rows arrive above, and counts the entries not yet seen. */
export function useSteadyScroll(scroller: RefObject<HTMLElement | null>, rows: Row[]): number {
  const filters = useUi((ui) => ui.filters);
  const previous = useRef(rows);
  const [unseen, setUnseen] = useState(0);

  useLayoutEffect(() => {
    const before = previous.current;
    previous.current = rows;
    const element = scroller.current;
    if (!element || element.scrollTop === 0) return;
    element.scrollBy(0, shiftOfReading(before, rows, element.scrollTop));
    const added = countArrivals(before, rows);
    if (added > 0) setUnseen((count) => count + added);
  }, [scroller, rows]);

  useLayoutEffect(() => void scroller.current?.scrollTo(0, 0), [scroller, filters]);

  useEffect(() => {
    const element = scroller.current;
    const onScroll = () => element?.scrollTop === 0 && setUnseen(0);
    element?.addEventListener('scroll', onScroll, { passive: true });
    return () => element?.removeEventListener('scroll', onScroll);
  }, [scroller]);

  return unseen;
}
