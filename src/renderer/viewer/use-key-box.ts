import { useEffect, useEffectEvent, useState } from 'react';
import type { Region } from '../../shared/check.ts';
import { clamp } from '../../shared/numbers.ts';
import { type Rect } from './geometry.ts';

const STEP_PX = 16;
const FIRST_SIZE = { width: 128, height: 64 };
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * A box on the picture at `rect` that the arrows move, and resize with Shift, until Enter places
 * it. The first key makes it appear around `middle`.
 */
export function useKeyBox(
  rect: Rect,
  middle: () => { x: number; y: number },
  onDraw: ((region: Region) => void) | undefined,
): Region | undefined {
  const [box, setBox] = useState<Region>();
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    const typing =
      event.target instanceof Element && event.target.closest('textarea, input[type=search]');
    if (!onDraw || typing || !(arrow || (event.key === 'Enter' && box))) return;
    event.preventDefault();
    if (!arrow) return onDraw(box!);
    const [dx, dy] = [(arrow[0] * STEP_PX) / rect.width, (arrow[1] * STEP_PX) / rect.height];
    const [w, h] = [FIRST_SIZE.width / rect.width, FIRST_SIZE.height / rect.height];
    const from = box ?? { x: middle().x - w / 2, y: middle().y - h / 2, w, h };
    const to = event.shiftKey
      ? { ...from, w: Math.max(from.w + dx, Math.abs(dx)), h: Math.max(from.h + dy, Math.abs(dy)) }
      : { ...from, x: from.x + dx, y: from.y + dy };
    setBox(inside(to));
  });
  useEffect(() => {
    // Ahead of the commands that the arrows otherwise give.
    addEventListener('keydown', onKey, { capture: true });
    return () => removeEventListener('keydown', onKey, { capture: true });
  }, []);
  return box;
}

function inside(box: Region): Region {
  const [w, h] = [Math.min(box.w, 1), Math.min(box.h, 1)];
  return { x: clamp(box.x, 0, 1 - w), y: clamp(box.y, 0, 1 - h), w, h };
}
