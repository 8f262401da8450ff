import { useState, type CSSProperties } from 'react';
import { entryUrl } from '../../shared/desktop.ts';
import type { MediaEntry } from '../../shared/history.ts';
import type { Measurement } from '../../shared/measurement.ts';
import { formatPosition } from '../ui/format.ts';
import { inPercent } from '../viewer/geometry.ts';

// A player reports a place a hair before the one it was sent to.
export const frameAt = (frames: Measurement['sheet_frames'], seconds: number) =>
  frames.findLast(({ at_s }) => at_s <= seconds + 0.01) ?? frames[0];

/** The contact sheet's frame for a moment, for a clip that cannot be sent there itself. */
export function SheetFrame({ entry, at }: { entry: MediaEntry; at: number }) {
  const [sheetAspect, setSheetAspect] = useState(1);
  const frame = frameAt(entry.measurement.sheet_frames, at);
  if (!frame) return null;
  const { x, y, w, h } = frame.region;
  // A box of the tile's own shape cuts the sheet, so that no part of the next tile shows beside it.
  return (
    <div className="sheet-frame" style={{ '--aspect': (sheetAspect * w) / h } as CSSProperties}>
      <img
        src={entryUrl(entry.id, 'sheet')}
        alt={`The frame at ${formatPosition(frame.at_s)}`}
        draggable={false}
        style={inPercent({ x: -x / w, y: -y / h, w: 1 / w, h: 1 / h })}
        onLoad={({ currentTarget: it }) => setSheetAspect(it.naturalWidth / it.naturalHeight)}
      />
    </div>
  );
}
