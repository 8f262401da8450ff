import { useEffect, useRef } from 'react';
import { Caption } from './caption.tsx';
import type { ModeProps } from './modes.tsx';
import { Pane, place, Shot } from './pane.tsx';
import { frameOf, pictureOf } from './scene.ts';

// Paints any difference in one colour, with an opacity that a few levels of grey already saturate.
const HIGHLIGHT = '0 0 0 0 0.93  0 0 0 0 0.1  0 0 0 0 0.52  14 14 14 0 0';

/** The pixels that differ, over the faded after picture. */
export function Difference(props: ModeProps) {
  const { scene, view, pane } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = frameOf(scene);
  const before = pictureOf(scene, 'before').image;
  const after = scene.after.image;

  // Subtracted at full size: two pictures that are scaled first differ in their resampling too.
  useEffect(() => {
    const context = canvas.current!.getContext('2d')!;
    context.reset();
    context.drawImage(before, 0, 0);
    context.globalCompositeOperation = 'difference';
    context.drawImage(after, 0, 0);
  }, [before, after]);

  return (
    <Pane {...props}>
      <svg className="layer" aria-hidden>
        <filter id="highlight" colorInterpolationFilters="sRGB">
          <feColorMatrix values={HIGHLIGHT} />
        </filter>
      </svg>
      <div className="faded">
        <Shot picture={scene.after} view={view} />
      </div>
      <div className="layer difference" aria-hidden>
        <canvas ref={canvas} className="shot" {...frame} style={place(frame, view)} />
      </div>
      <Caption of={place(frame, view)} pane={pane}>
        Differs
      </Caption>
    </Pane>
  );
}
