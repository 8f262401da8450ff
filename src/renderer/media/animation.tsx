import { Play } from 'lucide-react';
import type { ComponentProps } from 'react';
import { entryUrl } from '../../shared/desktop.ts';
import type { MediaEntry } from '../../shared/history.ts';
import { Button } from '../ui/button.tsx';
import { formatPosition } from '../ui/format.ts';
import { frameAt } from './contact-sheet.tsx';
import type { Playback } from './player.tsx';

interface Props {
  entry: MediaEntry;
  playback: Playback;
  source: ComponentProps<'img'>;
}

/** A GIF or WebP loops and cannot seek, so a place in it is shown by the sheet's frame for it. */
export function Animation({ entry, playback, source }: Props) {
  const frame = playback.held && frameAt(entry.measurement.sheet_frames, playback.at);
  if (!frame) {
    return (
      <div className="player animation">
        <img alt="The animation" {...source} />
      </div>
    );
  }
  const { x, y, w, h } = frame.region;
  const crop = {
    objectViewBox: `xywh(${[x, y, w, h].map((share) => `${share * 100}%`).join(' ')})`,
  };
  return (
    <div className="player animation">
      <img
        src={entryUrl(entry.id, 'sheet')}
        alt={`The frame at ${formatPosition(frame.at_s)}`}
        style={crop}
      />
      <Button icon={Play} command="play" onClick={playback.toggle}>
        Play
      </Button>
    </div>
  );
}
