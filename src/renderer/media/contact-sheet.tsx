import { entryUrl } from '../../shared/desktop.ts';
import type { MediaEntry } from '../../shared/history.ts';
import type { Measurement } from '../../shared/measurement.ts';
import { formatPosition } from '../ui/format.ts';
import { inPercent } from '../viewer/geometry.ts';
import type { Playback } from './player.tsx';

/** The sheet that the agent was given, each of its frames a way into the clip. */
export function ContactSheet({ entry, playback }: { entry: MediaEntry; playback: Playback }) {
  const { kind, sheet_frames: frames } = entry.measurement;
  const current = frameAt(frames, playback.at);
  return (
    <div className="sheet">
      <img
        src={entryUrl(entry.id, 'sheet')}
        alt={kind === 'sound' ? 'Waveform' : 'Contact sheet'}
        draggable={false}
      />
      {frames.map((frame, index) => (
        <button
          key={index}
          style={inPercent(frame.region)}
          aria-label={`Go to ${formatPosition(frame.at_s)}`}
          aria-current={frame === current}
          onClick={() => playback.seek(frame.at_s)}
        />
      ))}
    </div>
  );
}

// A player reports a place a hair before the one it was sent to.
export const frameAt = (frames: Measurement['sheet_frames'], seconds: number) =>
  frames.findLast(({ at_s }) => at_s <= seconds + 0.01) ?? frames[0];
