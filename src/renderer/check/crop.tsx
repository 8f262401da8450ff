import type { Region, Size } from '../../shared/check.ts';
import { inPixels } from '../viewer/geometry.ts';

/** The shape of a crop, which check.css gives it too. */
const ASPECT = 2.6;

/** A crop shows at least this share of the picture's width, so that a small change has context. */
const LEAST_WIDTH = 0.11;

/** The part of a picture round a region. */
export function Crop({
  url,
  size,
  region,
  label,
}: {
  url: string;
  size: Size;
  region: Region;
  label: string;
}) {
  const box = inPixels(region, size);
  const wanted = Math.max(
    box.width * 1.15,
    box.height * 1.3 * ASPECT,
    size.width * LEAST_WIDTH,
    120,
  );
  const width = Math.min(wanted, size.width);
  const height = Math.min(width / ASPECT, size.height);
  const from = (middle: number, length: number, whole: number) =>
    Math.min(Math.max(middle - length / 2, 0), whole - length);
  const left = from(box.left + box.width / 2, width, size.width);
  const top = from(box.top + Math.min(box.height, height) / 2, height, size.height);
  return (
    <img
      src={url}
      alt={label}
      title={label}
      loading="lazy"
      draggable={false}
      style={{ objectViewBox: `xywh(${left}px ${top}px ${width}px ${height}px)` }}
    />
  );
}
