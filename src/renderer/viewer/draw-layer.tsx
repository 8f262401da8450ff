import { useState, type PointerEvent } from 'react';
import type { Region } from '../../shared/check.ts';
import { inPercent, type Rect } from './geometry.ts';

type Point = { x: number; y: number };

/** Anything smaller on screen was a click. */
const MIN_BOX_PX = 4;

/** Takes a drag over the picture at `rect` as a box. */
export function DrawLayer({ rect, onDraw }: { rect: Rect; onDraw: (region: Region) => void }) {
  const [drag, setDrag] = useState<{ from: Point; to: Point }>();

  function pointOf({ currentTarget, clientX, clientY }: PointerEvent): Point {
    const { left, top } = currentTarget.getBoundingClientRect();
    return {
      x: clamp((clientX - left - rect.left) / rect.width),
      y: clamp((clientY - top - rect.top) / rect.height),
    };
  }

  function begin(event: PointerEvent) {
    if (event.button !== 0) return;
    // Keeps the same press from starting a pan.
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    setDrag({ from: pointOf(event), to: pointOf(event) });
  }

  function finish(event: PointerEvent) {
    if (!drag) return;
    const box = between(drag.from, pointOf(event));
    setDrag(undefined);
    if (Math.min(box.w * rect.width, box.h * rect.height) >= MIN_BOX_PX) onDraw(box);
  }

  return (
    <div
      className="layer draw"
      onPointerDown={begin}
      onPointerMove={(event) => drag && setDrag({ ...drag, to: pointOf(event) })}
      onPointerUp={finish}
      onPointerCancel={() => setDrag(undefined)}
    >
      <div className="marks" style={rect}>
        {drag && (
          <div className="mark" data-kind="drawn" style={inPercent(between(drag.from, drag.to))} />
        )}
      </div>
      {!drag && <span className="caption hint">Drag a box around what you mean</span>}
    </div>
  );
}

const clamp = (share: number) => Math.min(Math.max(share, 0), 1);

const between = (a: Point, b: Point): Region => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  w: Math.abs(a.x - b.x),
  h: Math.abs(a.y - b.y),
});
