import type { Size } from '../../shared/check.ts';
import { visiblePart, type Rect } from './geometry.ts';

interface Props {
  /** Where the picture lies in the pane. */
  of: Rect;
  pane: Size;
  side?: 'left' | 'right';
  children: string;
}

const GAP = 8;
const HEIGHT = 21;
/** Room enough for "Before". */
const WIDTH = 56;

/** Names a picture from above it or beside it, and covers it only when there is no room for that. */
export function Caption({ of, pane, side = 'left', children }: Props) {
  const { left, top, width } = visiblePart(of, pane);
  const inset = side === 'left' ? left : pane.width - left - width;
  const opposite = side === 'left' ? 'right' : 'left';
  const above = top >= HEIGHT + GAP && { top: top - HEIGHT - GAP / 2, [side]: inset };
  const beside = inset >= WIDTH + GAP && {
    top: Math.max(top, GAP),
    [opposite]: pane.width - inset + GAP,
  };
  return (
    <span className="caption" style={above || beside || { top: GAP, [side]: GAP }}>
      {children}
    </span>
  );
}
