import { select } from 'd3-selection';
import 'd3-transition';
import { zoom, zoomIdentity, type D3ZoomEvent, type ZoomTransform } from 'd3-zoom';
import { useLayoutEffect, useState, type RefObject } from 'react';
import type { Size } from '../../shared/check.ts';
import { clamp } from '../../shared/numbers.ts';
import { type Aim, aimAt, homeAim, MARGIN, MAX_SCALE, type Rect, wholeScale } from './geometry.ts';

export type Camera = ReturnType<typeof useCamera>;
type Extent = [[number, number], [number, number]];

const GLIDE_MS = 220;

/** A page down leaves the last lines in sight. */
const PAGE_SHARE = 0.85;

/** One place and zoom, shared by every pane of the stage, so that they zoom and pan in step. */
export function useCamera(
  stage: RefObject<HTMLElement | null>,
  frame: Size,
  pane: Size,
  interest?: Rect,
) {
  const [behaviour] = useState(() =>
    zoom<HTMLElement, unknown>().filter(isGesture).wheelDelta(pinchDelta),
  );
  // Until the user moves it, the picture follows the size of the window.
  const [aim, setAim] = useState<Aim>();
  // A change that was zoomed to stays whole when the pane changes, as it does with the mode.
  const [focus, setFocus] = useState<Rect>();

  const viewport: Extent = [
    [MARGIN, MARGIN],
    [pane.width - MARGIN, pane.height - MARGIN],
  ];
  const bounds: Extent = [
    [0, 0],
    [frame.width, frame.height],
  ];
  const transformOf = ({ x, y, scale }: Aim): ZoomTransform => {
    const wanted = zoomIdentity
      .translate(pane.width / 2, pane.height / 2)
      .scale(scale)
      .translate(-x, -y);
    return behaviour.constrain()(wanted, viewport, bounds);
  };
  const home = homeAim(frame, pane, interest);
  const current = aim ?? (focus ? aimAt(focus, frame, pane) : home);
  const transform = transformOf(current);
  const panes = () => select(stage.current).selectAll<HTMLElement, unknown>('.pane');
  const first = () => panes().filter((_, index) => index === 0);
  const panBy = (dx: number, dy: number) =>
    behaviour.translateBy(first(), -dx / transform.k, -dy / transform.k);

  useLayoutEffect(() => {
    behaviour
      .extent(viewport)
      .translateExtent(bounds)
      .scaleExtent([wholeScale(frame, pane), MAX_SCALE])
      .on('zoom', ({ transform }: D3ZoomEvent<HTMLElement, unknown>) => {
        const [x, y] = transform.invert([pane.width / 2, pane.height / 2]);
        setAim({ x, y, scale: transform.k });
      });
    panes()
      .call(behaviour)
      // Where d3 keeps an element's transform.
      .property('__zoom', transform)
      .on(
        'wheel.pan',
        (event: WheelEvent) => isGesture(event) || panBy(event.deltaX, event.deltaY),
        { passive: true },
      );
  });

  function rest(on: Rect | undefined) {
    setFocus(on);
    setAim(undefined);
  }

  function glideTo(target: Aim, then?: () => void) {
    const still = matchMedia('(prefers-reduced-motion: reduce)').matches;
    const glide = first()
      .transition()
      .duration(still ? 0 : GLIDE_MS);
    behaviour.transform(
      glide.on('end.then', () => then?.()),
      transformOf(target),
    );
  }

  return {
    transform,
    panBy,
    turnPages: (pages: number) => panBy(0, pages * pane.height * PAGE_SHARE),
    /** Brings the row `y` of the frame to the middle of the pane, or as near as it goes. */
    scrollTo: (y: number) => setAim({ ...current, y: Math.min(y, frame.height) }),
    zoomBy: (factor: number) => behaviour.scaleBy(first(), factor),
    actualSize: () => glideTo({ ...current, scale: 1 }),
    /** Returns the transform that it glides to. */
    show(rect: Rect): ZoomTransform {
      const target = aimAt(rect, frame, pane);
      glideTo(target, () => rest(rect));
      return transformOf(target);
    },
    fit: () => glideTo(home, () => rest(undefined)),
  };
}

// A drag pans and a pinch zooms. The plain wheel is left to scroll, as it does in design tools.
const isGesture = (event: MouseEvent): boolean =>
  event.type === 'wheel' ? event.ctrlKey || event.metaKey : !event.button;

// A pinch sends many small steps and a mouse wheel a few huge ones.
const pinchDelta = ({ deltaY }: WheelEvent): number => -clamp(deltaY, -30, 30) * 0.015;
