import { useRef, type KeyboardEvent, type PointerEvent } from 'react';
import { useSize } from '../ui/use-size.ts';
import { setUi, useUi, type SidePane } from '../state/ui.ts';

/** In CSS pixels. */
const [NARROWEST, WIDEST] = [260, 560];
const KEY_STEPS: Record<string, number> = { ArrowLeft: -20, ArrowRight: 20 };

/** The edge of the pane that holds it, to drag or to move by key. A double click puts it back. */
export function Splitter({ pane }: { pane: SidePane }) {
  const holder = useRef<HTMLDivElement>(null);
  const { width } = useSize(holder);
  const outwards = pane === 'list' ? 1 : -1;

  function resize(to?: number) {
    const within = to && Math.round(Math.min(Math.max(to, NARROWEST), WIDEST));
    setUi({ widths: { ...useUi.getState().widths, [pane]: within } });
  }
  function onPointerMove({ currentTarget, pointerId, clientX }: PointerEvent) {
    const { left, right } = holder.current!.getBoundingClientRect();
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    resize(Math.max(pane === 'list' ? clientX - left : right - clientX, 1));
  }
  function onKeyDown(event: KeyboardEvent) {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    resize(width + step * outwards);
  }

  return (
    <div ref={holder} className="splitter" data-pane={pane}>
      <div
        role="separator"
        tabIndex={0}
        aria-label={`Width of the ${pane}`}
        aria-orientation="vertical"
        aria-valuemin={NARROWEST}
        aria-valuemax={WIDEST}
        aria-valuenow={width}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={onPointerMove}
        onDoubleClick={() => resize()}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
