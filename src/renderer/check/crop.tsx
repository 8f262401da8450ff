import type { Region, Size } from '../../shared/check.ts';
import { entryUrl } from '../../shared/desktop.ts';
import { clamp } from '../../shared/numbers.ts';
import { inPixels, regionOn } from '../viewer/geometry.ts';
import type { ViewFinding } from '../work/findings.ts';

/** The shape of a crop, which check.css gives it too. */
const ASPECT = 2.6;

/** A crop shows at least this share of the picture's width, so that a small change has context. */
const LEAST_WIDTH = 0.11;

/** A narrower crop would be enlarged to a blur. */
const LEAST_WIDTH_PX = 120;

/** How many times a region's size a crop shows, so that the region does not touch its edges. */
const ROOM = { across: 1.15, down: 1.3 };

/** The place before and after. What moved is shown where it was on each side. */
export function CloseUps({ finding }: { finding: ViewFinding }) {
  const { entry, view } = finding.look;
  function crop(side: ViewFinding['side'], at: Pick<ViewFinding, 'region' | 'side'>) {
    const size = view[`${side}_size`];
    if (!size || !view[`${side}_png`]) return null;
    return (
      <Crop
        url={entryUrl(entry.id, side, view.key)}
        size={size}
        region={regionOn(size, at.region, view[`${at.side}_size`] ?? view.after_size)}
        label={side === 'before' ? 'Before, close up' : 'After, close up'}
      />
    );
  }
  const earlier =
    'change' in finding && (finding.change.parts?.[0] ?? finding.change).region_before;
  return (
    <span className="crops">
      {crop('before', earlier ? { region: earlier, side: 'before' } : finding)}
      {crop('after', finding)}
    </span>
  );
}

/** The part of a picture round a region. */
function Crop({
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
    box.width * ROOM.across,
    box.height * ROOM.down * ASPECT,
    size.width * LEAST_WIDTH,
    LEAST_WIDTH_PX,
  );
  const width = Math.min(wanted, size.width);
  const height = Math.min(width / ASPECT, size.height);
  const from = (middle: number, length: number, whole: number) =>
    clamp(middle - length / 2, 0, whole - length);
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
