import type { ZoomTransform } from 'd3-zoom';
import type { CSSProperties, ReactNode } from 'react';
import type { Region, Size } from '../../shared/check.ts';
import { useUi } from '../app/state.ts';
import { DrawLayer } from './draw-layer.tsx';
import { inPercent, inPixels, type Rect } from './geometry.ts';
import { pictureOf, type Mark, type Picture, type Scene } from './scene.ts';
import { spreadTags } from './tags.ts';

export interface PaneProps {
  scene: Scene;
  view: ZoomTransform;
  onDraw?: (region: Region) => void;
}

const SIDES = ['before', 'after'] as const;

/** From here on a pixel is drawn as a square, and then with a line around it. */
const SQUARE_PIXELS = 2;
const PIXEL_GRID = 12;

/** A window onto the frame: its pictures, then the marks of `sides`, then what is being drawn. */
export function Pane({
  scene,
  view,
  onDraw,
  sides = SIDES,
  children,
}: PaneProps & { sides?: readonly Mark['side'][]; children: ReactNode }) {
  const outlines = useUi((ui) => ui.outlines);
  const marks = scene.marks.filter(({ kind, picked }) => outlines || picked || kind === 'drawn');
  const grid = {
    '--pixel': `${view.k}px`,
    left: view.x % view.k,
    top: view.y % view.k,
  } as CSSProperties;
  return (
    <div className="pane" data-square={view.k >= SQUARE_PIXELS}>
      {children}
      {view.k >= PIXEL_GRID && <div className="pixel-grid" style={grid} />}
      {sides.map((side) => (
        <Marks
          key={side}
          marks={marks.filter((mark) => mark.side === side)}
          rect={place(pictureOf(scene, side), view)}
        />
      ))}
      {onDraw && <DrawLayer rect={place(scene.after, view)} onDraw={onDraw} />}
    </div>
  );
}

function Marks({ marks, rect }: { marks: Mark[]; rect: Rect }) {
  const tagged = marks.filter(({ tag }) => tag);
  const drops = spreadTags(tagged.map(({ region }) => inPixels(region, rect)));
  return (
    <div className="marks" style={rect} aria-hidden>
      {marks.map((mark, index) => {
        const drop = { '--drop': `${drops[tagged.indexOf(mark)] ?? 0}px` };
        return (
          <div
            key={index}
            className="mark"
            data-kind={mark.kind}
            data-tag={mark.tag}
            data-picked={mark.picked}
            style={{ ...inPercent(mark.region), ...drop }}
          />
        );
      })}
    </div>
  );
}

export function Shot({ picture, view }: { picture: Picture; view: View }) {
  return (
    <img
      className="shot"
      src={picture.image.src}
      alt={picture.label}
      draggable={false}
      style={place(picture, view)}
    />
  );
}

type View = Pick<ZoomTransform, 'x' | 'y' | 'k'>;

// Laid out rather than transformed, so that borders and tags keep their size at any zoom.
export const place = ({ width, height }: Size, { x, y, k }: View): Rect => ({
  left: x,
  top: y,
  width: width * k,
  height: height * k,
});
