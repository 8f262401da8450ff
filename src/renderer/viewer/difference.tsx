import { useEffect, useRef } from 'react';
import { Caption } from './caption.tsx';
import type { ModeProps } from './modes.tsx';
import { Pane, place, Placed } from './pane.tsx';
import { frameOf, pictureOf } from './comparison.ts';

// Paints any difference in one colour, with an opacity that a few levels of grey already saturate.
const HIGHLIGHT = '0 0 0 0 0.93  0 0 0 0 0.1  0 0 0 0 0.52  14 14 14 0 0';

/** The pixels that differ, over the faded after picture. */
export function Difference(props: ModeProps) {
  const { comparison, transform, pane } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = frameOf(comparison);
  const before = pictureOf(comparison, 'before');
  const after = comparison.after;

  // Subtracted at full size: two pictures that are scaled first differ in their resampling too.
  useEffect(() => {
    const context = canvas.current!.getContext('2d')!;
    context.reset();
    context.drawImage(before.image, 0, 0, before.width, before.height);
    context.globalCompositeOperation = 'difference';
    context.drawImage(after.image, 0, 0, after.width, after.height);
  }, [before, after]);

  return (
    <Pane {...props}>
      <svg className="layer" aria-hidden>
        <filter id="highlight" colorInterpolationFilters="sRGB">
          <feColorMatrix values={HIGHLIGHT} />
        </filter>
      </svg>
      <div className="faded">
        <Placed picture={comparison.after} transform={transform} />
      </div>
      <div className="layer difference" aria-hidden>
        <canvas
          ref={canvas}
          className="picture"
          width={frame.width}
          height={frame.height}
          style={place(frame, transform)}
        />
      </div>
      <Caption of={place(frame, transform)} pane={pane}>
        Differs
      </Caption>
    </Pane>
  );
}
