import { TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import type { MediaEntry } from '../../shared/history.ts';
import { withAdvice } from '../../shared/text.ts';
import { useCommand } from '../state/use-command.ts';
import type { Details } from '../inspector/details.ts';
import { Inspector } from '../inspector/inspector.tsx';
import { Quoted } from '../inspector/quoted.tsx';
import { Callout } from '../ui/callout.tsx';
import { formatPosition } from '../ui/format.ts';
import { Section } from '../ui/section.tsx';
import { Empty } from '../ui/states.tsx';
import { MEDIA_LOOKS } from '../ui/status.tsx';
import { Clip } from './clip.tsx';
import { Figures } from './figures.tsx';
import './media.css';
import { usePlayback } from './playback.ts';
import { Renders } from './renders.tsx';
import { Still } from './still.tsx';
import { TwoRenders } from './two-renders.tsx';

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

export function MediaBody({ entry, details }: { entry: MediaEntry; details: Details }) {
  const { measurement } = entry;
  const { kind, warnings } = measurement;
  const source = details.source ?? 'present';
  const playback = usePlayback();
  const [other, setOther] = useState<MediaEntry>();
  const [older, newer = entry] = other
    ? [other, entry].sort((a, b) => a.created_at - b.created_at)
    : [];
  const isClip = kind === 'video' || kind === 'sound';
  const unreadable =
    !measurement.sheet_png && (!isClip || warnings.some(({ code }) => code === 'undecodable'));
  const shown = { entry, feedback: details.feedback, present: source === 'present' };
  useCommand('play', playback.toggle, isClip);
  const notes = [SOURCE[source], COVERAGE[measurement.coverage]].filter(Boolean);

  return (
    <div className="entry-body">
      {older ? (
        <TwoRenders key={other?.id} older={older} newer={newer} playback={playback} />
      ) : unreadable ? (
        <div className="blank-stage">
          <Empty icon={MEDIA_LOOKS[kind].icon} title="There is nothing to show">
            No picture or sound could be read from this file.
          </Empty>
        </div>
      ) : isClip ? (
        <Clip {...shown} playback={playback} />
      ) : (
        <Still {...shown} />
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
              {warnings.map(({ span, ...warning }, index) => (
                <li key={index}>
                  <button
                    className="item warning"
                    data-seeks
                    onClick={() => playback.seek(span?.start_s ?? 0)}
                  >
                    <TriangleAlert className="toned" />
                    <span className="grow">{withAdvice(warning)}</span>
                    {span && <time className="muted">{formatPosition(span.start_s)}</time>}
                  </button>
                </li>
              ))}
            </ul>
          </Section>
        )}
        <Figures measurement={newer.measurement} earlier={older?.measurement} />
        <Renders entry={entry} compared={other} onCompare={setOther} />
        <Quoted title="The note for the agent" text={measurement.note} folded />
      </Inspector>
    </div>
  );
}
