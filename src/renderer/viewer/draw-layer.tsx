import { useRef, useState, type PointerEvent } from 'react';
import type { Region } from '../../shared/check.ts';
import { clamp } from '../../shared/numbers.ts';
import { inPercent, type Rect } from './geometry.ts';
import { useKeyBox } from './use-key-box.ts';

type Point = { x: number; y: number };

/** Anything smaller on screen was a click. */
const MIN_BOX_PX = 4;

interface Props {
  rect: Rect;
  onDraw: (region: Region) => void;
  /** Whether it takes the keys too. Of two panes, one does. */
  keyboard: boolean;
}

/** Takes a drag over the picture at `rect` as a box. */
export function DrawLayer({ rect, onDraw, keyboard }: Props) {
  const layer = useRef<HTMLDivElement>(null);
  const [drag, setDrag] = useState<{ from: Point; to: Point }>();
  const middle = () => ({
    x: onPicture((layer.current!.clientWidth / 2 - rect.left) / rect.width),
    y: onPicture((layer.current!.clientHeight / 2 - rect.top) / rect.height),
  });
  const keyed = useKeyBox(rect, middle, keyboard ? onDraw : undefined);
  const box = drag ? between(drag.from, drag.to) : keyed;

  function pointOf({ currentTarget, clientX, clientY }: PointerEvent): Point {
    const { left, top } = currentTarget.getBoundingClientRect();
    return {
      x: onPicture((clientX - left - rect.left) / rect.width),
      y: onPicture((clientY - top - rect.top) / rect.height),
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
    const drawn = between(drag.from, pointOf(event));
    setDrag(undefined);
    if (Math.min(drawn.w * rect.width, drawn.h * rect.height) >= MIN_BOX_PX) onDraw(drawn);
  }

  return (
    <div
      ref={layer}
      className="layer draw"
      onPointerDown={begin}
      onPointerMove={(event) => drag && setDrag({ ...drag, to: pointOf(event) })}
      onPointerUp={finish}
      onPointerCancel={() => setDrag(undefined)}
    >
      <div className="outlines" style={rect}>
        {box && <div className="outline" data-kind="drawn" style={inPercent(box)} />}
      </div>
      {!drag && keyboard && (
        <span className="caption hint">
          {keyed ? 'Shift and arrows resize. Enter places it' : 'Drag a box, or use the arrow keys'}
        </span>
      )}
    </div>
  );
}

const onPicture = (share: number) => clamp(share, 0, 1);

const between = (a: Point, b: Point): Region => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  w: Math.abs(a.x - b.x),
  h: Math.abs(a.y - b.y),
});
