import { TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import { entryUrl } from '../../shared/desktop.ts';
import type { MediaEntry } from '../../shared/history.ts';
import type { Details } from '../entry/entry-view.tsx';
import { Inspector } from '../entry/inspector.tsx';
import { Quoted } from '../entry/quoted.tsx';
import { Section } from '../entry/section.tsx';
import { Callout } from '../ui/callout.tsx';
import { formatMoment, formatPosition } from '../ui/format.ts';
import { Empty } from '../ui/states.tsx';
import { MEDIA_LOOKS } from '../ui/status.tsx';
import { Viewer } from '../viewer/viewer.tsx';
import { ContactSheet } from './contact-sheet.tsx';
import { Figures } from './figures.tsx';
import './media.css';
import { Player, usePlayback } from './player.tsx';
import { Renders } from './renders.tsx';
import { Timeline } from './timeline.tsx';

const COVERAGE = {
  full: undefined,
  sampled: 'A long file: it was sampled from start to end.',
  partial: 'Only part of the file was measured in the time there was.',
  unfinished: 'The file was still being written.',
};

const SOURCE = {
  present: undefined,
  changed: 'The file has been overwritten since. What was measured of it remains.',
  gone: 'The file is gone. What was measured of it remains.',
};

export function MediaView({ entry, details }: { entry: MediaEntry; details: Details }) {
  const { measurement } = entry;
  const { kind, warnings } = measurement;
  const source = details.source ?? 'present';
  const playback = usePlayback();
  const [other, setOther] = useState<MediaEntry>();
  const [older, newer = entry] = other
    ? [other, entry].sort((a, b) => a.created_at - b.created_at)
    : [];
  const sheetOf = (it: MediaEntry) => ({
    url: entryUrl(it.id, 'sheet'),
    label: formatMoment(it.created_at),
  });
  const timeline = (
    <Timeline measurement={newer.measurement} earlier={older?.measurement} playback={playback} />
  );
  const unreadable = !measurement.sheet_png && warnings.some(({ code }) => code === 'undecodable');
  const notes = [SOURCE[source], COVERAGE[measurement.coverage]].filter(Boolean);

  return (
    <div className="entry-body">
      {unreadable && !other ? (
        <div className="blank-stage">
          <Empty icon={MEDIA_LOOKS[kind].icon} title="There is nothing to show">
            No picture or sound could be read from this file.
          </Empty>
        </div>
      ) : other || kind === 'still' || kind === 'document' ? (
        <div className="media-compare">
          {newer.measurement.sheet_png ? (
            <Viewer
              key={other?.id}
              before={older?.measurement.sheet_png ? sheetOf(older) : undefined}
              after={sheetOf(newer)}
            />
          ) : (
            <Empty icon={MEDIA_LOOKS[kind].icon} title="There is no picture of this render" />
          )}
          {timeline}
        </div>
      ) : (
        <div className="media" tabIndex={0}>
          {source === 'present' && <Player entry={entry} playback={playback} />}
          {timeline}
          {measurement.sheet_png && <ContactSheet entry={entry} playback={playback} />}
        </div>
      )}
      <Inspector details={details}>
        {notes.length > 0 && (
          <div className="lead">
            {notes.map((note) => (
              <Callout key={note} tone="plain">
                {note}
              </Callout>
            ))}
          </div>
        )}
        {warnings.length > 0 && (
          <Section title="Warnings">
            <ul className="items" data-tone="warn">
              {warnings.map(({ text, span }, index) => (
                <li key={index}>
                  <button
                    className="item warning"
                    onClick={() => playback.seek(span?.start_s ?? 0)}
                  >
                    <TriangleAlert className="toned" />
                    <span className="grow">{text}</span>
                    {span && <time className="muted">{formatPosition(span.start_s)}</time>}
                  </button>
                </li>
              ))}
            </ul>
          </Section>
        )}
        <Figures measurement={newer.measurement} earlier={older?.measurement} />
        <Renders entry={entry} compared={other} onCompare={setOther} />
        <Quoted title="Note" text={measurement.note} />
      </Inspector>
    </div>
  );
}
