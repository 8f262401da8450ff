import { MapPin, SquareDashedMousePointer } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import type { MediaEntry } from '../../shared/history.ts';
import { setUi, useUi } from '../state/ui.ts';
import { useCommand } from '../state/use-command.ts';
import { useMarks } from '../comments/marks.ts';
import { hasAgent } from '../review/maker.ts';
import { Button } from '../ui/button.tsx';
import { formatPosition } from '../ui/format.ts';
import { ContactSheet } from './contact-sheet.tsx';
import type { Playback } from './playback.ts';
import { Player } from './player.tsx';
import { Timeline } from './timeline.tsx';

/** A box stays on the picture for this long either side of its moment. */
const BOX_SHOWN_S = 0.5;

interface Props {
  entry: MediaEntry;

  present: boolean;
  playback: Playback;
}

/** A video or a sound: its player, its timelines and its sheet. */
export function Clip({ entry, present, playback }: Props) {
  const { measurement } = entry;
  const drawing = useUi((ui) => ui.drawing);
  const marks = useMarks(entry, ({ at_s = 0 }) => Math.abs(at_s - playback.at) <= BOX_SHOWN_S);
  const comments = hasAgent(entry);
  const draws = comments && measurement.kind === 'video';
  const markMoment = () => marks.add({ at_s: playback.hold() });
  const toggleDrawing = () => setUi({ drawing: !drawing, front: 'main' });
  useCommand('mark', markMoment, comments);
  useCommand('draw', toggleDrawing, draws);
  const hold = useEffectEvent(() => playback.hold());
  useEffect(() => void (drawing && hold()), [drawing]);

  return (
    <div className="media" tabIndex={0}>
      <Player
        {...{ entry, playback, present }}
        outlines={marks.outlines}
        onDraw={drawing ? (region) => marks.add({ region, at_s: playback.hold() }) : undefined}
      />
      {comments && (
        <div className="buttons">
          <Button icon={MapPin} command="mark" onClick={markMoment}>
            Comment at {formatPosition(playback.at)}
          </Button>
          {draws && (
            <Button
              icon={SquareDashedMousePointer}
              command="draw"
              aria-pressed={drawing}
              onClick={toggleDrawing}
            >
              Draw a box
            </Button>
          )}
        </div>
      )}
      <Timeline measurement={measurement} playback={playback} />
      {measurement.sheet_png && <ContactSheet entry={entry} playback={playback} />}
    </div>
  );
}
