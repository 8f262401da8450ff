import { readFileSync, writeFileSync } from 'node:fs';
import type { Rectangle } from 'electron';
import { z } from 'zod';

const Placement = z.object({
  x: z.int().optional(),
  y: z.int().optional(),
  width: z.int().positive(),
  height: z.int().positive(),
  maximized: z.boolean(),
});
type Placement = z.infer<typeof Placement>;

const FIRST_PLACEMENT: Placement = { width: 1280, height: 820, maximized: false };

/** Enough of the title bar to drag the window by. */
const GRIP_PX = 80;

/** Where the window last was. Its position is dropped if no display in `areas` is there any more. */
export function loadPlacement(file: string, areas: Rectangle[]): Placement {
  try {
    const { x = NaN, y = NaN, ...size } = Placement.parse(JSON.parse(readFileSync(file, 'utf8')));
    const reachable = (area: Rectangle) =>
      x + size.width >= area.x + GRIP_PX &&
      x <= area.x + area.width - GRIP_PX &&
      y >= area.y - GRIP_PX / 4 &&
      y <= area.y + area.height - GRIP_PX;
    return areas.some(reachable) ? { x, y, ...size } : size;
  } catch {
    return FIRST_PLACEMENT;
  }
}

export function savePlacement(file: string, placement: Placement): void {
  try {
    writeFileSync(file, JSON.stringify(placement));
  } catch {
    // A full disk must not keep the window from closing.
  }
}
