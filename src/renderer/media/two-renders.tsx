import { useState } from 'react';
import { baseName } from '../../shared/file-names.ts';
import type { MediaEntry } from '../../shared/history.ts';

import { formatMoment } from '../ui/format.ts';
import { Loading } from '../ui/states.tsx';
import { Viewer } from '../viewer/viewer.tsx';
import type { Playback } from './playback.ts';
import { Player } from './player.tsx';
import { pictureOfRender } from './still.tsx';
import { Timeline } from './timeline.tsx';
import { useSource } from './use-source.ts';

interface Props {
  older: MediaEntry;
  newer: MediaEntry;
  playback: Playback;
}

/** Two videos play in step. Other renders, and the videos' sheets, are compared as pictures. */
export function TwoRenders({ older, newer, playback }: Props) {
  const [sheets, setSheets] = useState(false);
  const sources = [useSource(older), useSource(newer)];
  const [hasOlder = false, hasNewer = false] = sources.map((source) => source === 'present');
  const nameOf = ({ measurement, created_at }: MediaEntry) =>
    older.measurement.path === newer.measurement.path
      ? formatMoment(created_at)
      : baseName(measurement.path);
  const isVideo = newer.measurement.kind === 'video';
  if (sources.includes(undefined)) return <Loading />;

  return (
    <div className="media-compare">
      {isVideo && (
        <div className="bar toolbar">
          <div className="segments" role="group" aria-label="Way to compare the renders">
            <button aria-pressed={!sheets} data-seeks onClick={() => setSheets(false)}>
              In step
            </button>
            <button aria-pressed={sheets} onClick={() => setSheets(true)}>
              Sheets
            </button>
          </div>
        </div>
      )}
      {isVideo && !sheets ? (
        <div className="in-step">
          <Player
            entry={older}
            playback={playback}
            present={hasOlder}
            follows={hasNewer}
            caption={nameOf(older)}
          />
          <Player entry={newer} playback={playback} present={hasNewer} caption={nameOf(newer)} />
        </div>
      ) : (
        <Viewer
          before={pictureOfRender(older, hasOlder, nameOf(older))}
          after={pictureOfRender(newer, hasNewer, nameOf(newer))}
        />
      )}
      <Timeline measurement={newer.measurement} earlier={older.measurement} playback={playback} />
    </div>
  );
}
