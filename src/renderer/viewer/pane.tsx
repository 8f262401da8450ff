import type { ZoomTransform } from 'd3-zoom';
import type { CSSProperties, ReactNode } from 'react';
import type { Region, Size } from '../../shared/check.ts';
import { useUi } from '../state/ui.ts';
import { DrawLayer } from './draw-layer.tsx';
import { inPercent, inPixels, type Rect } from './geometry.ts';
import { pictureOf, type Outline, type Picture, type Comparison } from './comparison.ts';
import { spreadTags } from './tags.ts';

export interface PaneProps {
  comparison: Comparison;
  transform: ZoomTransform;
  onDraw?: (region: Region) => void;
}

const SIDES = ['before', 'after'] as const;

/** From here on a pixel is drawn as a square, and then with a line around it. */
const SQUARE_PIXELS = 2;
const PIXEL_GRID = 12;

/** A window onto the frame: its pictures, then the outlines of `sides`, then what is being drawn. */
export function Pane({
  comparison,
  transform,
  onDraw,
  sides = SIDES,
  children,
}: PaneProps & { sides?: readonly Outline['side'][]; children: ReactNode }) {
  const outlined = useUi((ui) => ui.outlined);
  const outlines = comparison.outlines.filter(
    ({ kind, picked }) => outlined || picked || kind === 'drawn',
  );
  const grid = {
    '--pixel': `${transform.k}px`,
    left: transform.x % transform.k,
    top: transform.y % transform.k,
  } as CSSProperties;
  return (
    <div className="pane" data-square={transform.k >= SQUARE_PIXELS}>
      {children}
      {transform.k >= PIXEL_GRID && <div className="pixel-grid" style={grid} />}
      {sides.map((side) => (
        <Outlines
          key={side}
          outlines={outlines.filter((outline) => outline.side === side)}
          rect={place(pictureOf(comparison, side), transform)}
        />
      ))}
      {onDraw && (
        <DrawLayer
          rect={place(comparison.after, transform)}
          onDraw={onDraw}
          keyboard={sides.includes('after')}
        />
      )}
    </div>
  );
}

export function Outlines({ outlines, rect }: { outlines: Outline[]; rect: Rect }) {
  const tagged = outlines.filter(({ tag }) => tag);
  const drops = spreadTags(tagged.map(({ region }) => inPixels(region, rect)));
  return (
    <div className="outlines" style={rect} aria-hidden>
      {outlines.map((outline, index) => {
        // At the picture's left edge there may be no room outside the box.
        const cramped = rect.left + outline.region.x * rect.width < 24;
        const drop = { '--drop': `${drops[tagged.indexOf(outline)] ?? 0}px` };
        return (
          <div
            key={index}
            className="outline"
            data-kind={outline.kind}
            data-tag={outline.tag}
            data-cramped={cramped}
            data-picked={outline.picked}
            style={{ ...inPercent(outline.region), ...drop }}
          />
        );
      })}
    </div>
  );
}

export function Placed({ picture, transform }: { picture: Picture; transform: Transform }) {
  return (
    <img
      className="picture"
      src={picture.image.src}
      alt={picture.label}
      draggable={false}
      style={place(picture, transform)}
    />
  );
}

type Transform = Pick<ZoomTransform, 'x' | 'y' | 'k'>;

// Laid out rather than transformed, so that borders and tags keep their size at any zoom.
export const place = ({ width, height }: Size, { x, y, k }: Transform): Rect => ({
  left: x,
  top: y,
  width: width * k,
  height: height * k,
});
