import { Play } from 'lucide-react';
import { useRef, useState } from 'react';
import type { Region } from '../../shared/check.ts';
import { entryUrl } from '../../shared/desktop.ts';
import type { MediaEntry } from '../../shared/history.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import type { Outline } from '../viewer/comparison.ts';
import { DrawLayer } from '../viewer/draw-layer.tsx';
import { Outlines } from '../viewer/pane.tsx';
import { useSize } from '../ui/use-size.ts';
import type { Playback } from './playback.ts';
import './player.css';
import { SheetFrame } from './sheet-frame.tsx';

const ANIMATED_IMAGE = /\.(gif|webp|a?png)$/i;

interface Props {
  entry: MediaEntry;
  playback: Playback;
  /** Whether the file is still the one that was measured. If not, its sheet stands in. */
  present: boolean;
  /** It keeps in step with another render's player. */
  follows?: boolean;
  caption?: string;
  outlines?: Outline[];
  onDraw?: (region: Region) => void;
}

export function Player({ entry, playback, present, follows, caption, ...marks }: Props) {
  const { kind, path, sheet_frames: frames } = entry.measurement;
  const [failed, setFailed] = useState(false);
  const source = { src: entryUrl(entry.id, 'source'), onError: () => setFailed(true) };
  const role = follows
    ? { ...playback.followerProps, 'aria-label': 'The other render' }
    : { ...playback.playerProps, 'aria-label': 'Player', controls: true };
  const media = { controlsList: 'nodownload noremoteplayback', ...source, ...role };
  const refusal = failed && (
    <Callout tone="plain">This file does not play in a browser engine, so not here either.</Callout>
  );
  const plays = present && !failed;

  if (kind === 'sound') return plays ? <audio className="player" {...media} /> : refusal;
  if (!plays && frames.length === 0) return refusal;
  // A GIF or WebP loops and cannot seek, so a place in it is shown by the sheet's frame for it.
  const loops = ANIMATED_IMAGE.test(path);
  const stands = !plays || (loops && playback.held && frames.length > 0);
  return (
    <>
      {refusal}
      <div className="player screen">
        {stands && <SheetFrame entry={entry} at={playback.at} />}
        {!stands && (loops ? <img alt="The animation" {...source} /> : <video {...media} />)}
        {stands && plays && (
          <Button icon={Play} command="play" onClick={playback.toggle}>
            Play
          </Button>
        )}
        {caption && (
          <span className="caption">{plays ? caption : `${caption}, from its sheet`}</span>
        )}
        <Boxes entry={entry} {...marks} />
      </div>
    </>
  );
}

/** The boxes over the picture, which lies in the middle of the player. */
function Boxes({ entry, outlines = [], onDraw }: Pick<Props, 'entry' | 'outlines' | 'onDraw'>) {
  const layer = useRef<HTMLDivElement>(null);
  const room = useSize(layer);
  const { width = room.width, height = room.height } = entry.measurement;
  const scale = Math.min(room.width / width, room.height / height) || 0;
  const rect = {
    left: (room.width - width * scale) / 2,
    top: (room.height - height * scale) / 2,
    width: width * scale,
    height: height * scale,
  };
  return (
    <div ref={layer} className="layer boxes">
      <Outlines outlines={outlines} rect={rect} />
      {onDraw && <DrawLayer rect={rect} onDraw={onDraw} keyboard />}
    </div>
  );
}
