import type { PointerEvent } from 'react';
import type { Size } from '../../shared/check.ts';
import { clamp } from '../../shared/numbers.ts';
import { frameOf, pictureOf, type Comparison } from './comparison.ts';
import './minimap.css';
import type { Camera } from './use-camera.ts';

/** A long page from top to bottom, with a mark at each change. A press or a drag goes there. */
export function Minimap({
  comparison,
  camera,
  pane,
}: {
  comparison: Comparison;
  camera: Camera;
  pane: Size;
}) {
  const frame = frameOf(comparison);
  const { y, k } = camera.transform;
  const share = (pixels: number) => `${(100 * clamp(pixels, 0, frame.height)) / frame.height}%`;
  const band = (top: number, bottom: number) => ({
    top: share(top),
    bottom: share(frame.height - bottom),
  });

  function follow({ currentTarget, pointerId, clientY, type }: PointerEvent) {
    if (type === 'pointerdown') currentTarget.setPointerCapture(pointerId);
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { top, height } = currentTarget.getBoundingClientRect();
    camera.scrollTo(((clientY - top) / height) * frame.height);
  }

  return (
    // The keyboard has its own ways down the page.
    <div className="minimap" aria-hidden>
      <div
        style={{ aspectRatio: `${frame.width} / ${frame.height}` }}
        onPointerDown={follow}
        onPointerMove={follow}
      >
        <img
          src={comparison.after.image.src}
          alt=""
          draggable={false}
          style={{ height: share(comparison.after.height) }}
        />
        {/* Defects come first among them, and are to lie on top. */}
        {comparison.outlines.toReversed().map(({ kind, region, side }, index) => {
          const { height } = pictureOf(comparison, side);
          return (
            <i
              key={index}
              data-kind={kind}
              style={band(region.y * height, (region.y + region.h) * height)}
            />
          );
        })}
        <b style={band(-y / k, (pane.height - y) / k)} />
      </div>
    </div>
  );
}
