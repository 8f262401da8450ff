import type { MouseEvent } from 'react';
import { entryUrl } from '../../shared/desktop.ts';
import type { MediaEntry } from '../../shared/history.ts';
import { formatPosition } from '../ui/format.ts';
import { inPercent } from '../viewer/geometry.ts';
import type { Playback } from './playback.ts';
import { frameAt } from './sheet-frame.tsx';

/** The sheet that the agent was given. Its frames, or its waveform, are ways into the clip. */
export function ContactSheet({ entry, playback }: { entry: MediaEntry; playback: Playback }) {
  const { kind, sheet_frames: frames, duration_s: seconds, frame_rate } = entry.measurement;
  const current = frameAt(frames, playback.at);

  function seek({ currentTarget, clientX }: MouseEvent) {
    const { left, width } = currentTarget.getBoundingClientRect();
    playback.seek(((clientX - left) / width) * seconds!);
  }

  return (
    <div className="sheet">
      <img
        src={entryUrl(entry.id, 'sheet')}
        alt={kind === 'sound' ? 'Waveform' : 'Contact sheet'}
        draggable={false}
      />
      {kind === 'sound' && !!seconds && (
        // The timeline does the same for the keyboard.
        <div className="wave" onClick={seek}>
          <i style={{ left: `${(100 * Math.min(playback.at, seconds)) / seconds}%` }} />
        </div>
      )}
      {frames.map((frame, index) => (
        <button
          key={index}
          data-seeks
          style={inPercent(frame.region)}
          aria-label={`Go to ${formatPosition(frame.at_s)}`}
          aria-current={frame === current}
          onClick={() => playback.seek(frame.at_s + 0.5 / (frame_rate || 30))}
        />
      ))}
    </div>
  );
}
