import { useState } from 'react';
import type { MediaEntry } from '../../shared/history.ts';
import { useCommand } from '../state/use-command.ts';
import { Frame } from '../inspector/frame.tsx';
import { Quoted } from '../inspector/quoted.tsx';
import { Callout } from '../ui/callout.tsx';
import { Empty, Loading } from '../ui/states.tsx';
import { MEDIA_LOOKS } from '../ui/status.tsx';
import { Clip } from './clip.tsx';
import { Figures } from './figures.tsx';
import './media.css';
import { Pdf } from './pdf.tsx';
import { usePlayback } from './playback.ts';
import { Renders } from './renders.tsx';
import { Still } from './still.tsx';
import { TwoRenders } from './two-renders.tsx';
import { useSource } from './use-source.ts';
import { Warnings } from './warnings.tsx';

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

export function MediaBody({ entry }: { entry: MediaEntry }) {
  const { measurement } = entry;
  const { kind, warnings } = measurement;
  const source = useSource(entry);
  const [page, setPage] = useState(1);
  const playback = usePlayback();
  const [other, setOther] = useState<MediaEntry>();
  const [older, newer = entry] = other
    ? [other, entry].sort((a, b) => a.created_at - b.created_at)
    : [];
  const isClip = kind === 'video' || kind === 'sound';
  const unreadable =
    !measurement.sheet_png && (!isClip || warnings.some(({ code }) => code === 'undecodable'));
  const shown = { entry, present: source === 'present' };
  useCommand('play', playback.toggle, isClip);
  const notes = [source && SOURCE[source], COVERAGE[measurement.coverage]].filter(Boolean);
  const hasPages = !!measurement.pages && (shown.present || !!entry.document);
  function stage() {
    if (!source) return <Loading />;
    if (older) return <TwoRenders key={other?.id} {...{ older, newer, playback }} />;
    if (unreadable) {
      return (
        <div className="blank-stage">
          <Empty icon={MEDIA_LOOKS[kind].icon} title="There is nothing to show">
            No picture or sound could be read from this file.
          </Empty>
        </div>
      );
    }
    if (hasPages) return <Pdf {...{ entry, page, setPage }} />;
    return isClip ? <Clip {...shown} playback={playback} /> : <Still {...shown} />;
  }

  return (
    <Frame stage={stage()}>
      {notes.length > 0 && (
        <div className="lead">
          {notes.map((note) => (
            <Callout key={note} tone="plain">
              {note}
            </Callout>
          ))}
        </div>
      )}
      <Warnings {...{ measurement, playback }} onPage={hasPages ? setPage : undefined} />
      <Figures measurement={newer.measurement} earlier={older?.measurement} />
      <Renders entry={entry} compared={other} onCompare={setOther} />
      <Quoted title="The note for the agent" text={measurement.note} folded />
    </Frame>
  );
}
