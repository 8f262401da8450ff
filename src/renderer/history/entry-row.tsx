import { CheckCheck, Pin } from 'lucide-react';
import { memo, useEffect, useRef } from 'react';
import type { Entry } from '../../shared/history.ts';
import { openEntry, useUi } from '../app/state.ts';
import { baseName, formatTime } from '../ui/format.ts';
import { statusOf } from '../ui/status.tsx';
import { Thumbnail } from './thumbnail.tsx';

interface Props {
  entry: Entry;
  selected: boolean;
  tabStop: boolean;
}

export const EntryRow = memo(function EntryRow({ entry, selected, tabStop }: Props) {
  const button = useRef<HTMLButtonElement>(null);
  const { icon: Icon, label, tone } = statusOf(entry);

  // The focus follows the selection, unless it is at work somewhere else. In a side panel it comes
  // back with the list, from the half that the list now covers.
  const inFront = useUi((ui) => selected && ui.front === 'list');
  useEffect(() => {
    if (!selected) return;
    const focused = document.activeElement;
    const idle =
      focused?.matches('body, .row') || !focused?.checkVisibility({ visibilityProperty: true });
    if (idle) button.current?.focus({ preventScroll: true, focusVisible: false });
  }, [selected, inFront]);

  return (
    <button
      ref={button}
      className="row"
      data-entry={entry.id}
      data-tone={tone}
      aria-current={selected}
      tabIndex={tabStop ? 0 : -1}
      onClick={() => openEntry(entry.id)}
    >
      <Thumbnail entry={entry} />
      <span className="row-text">
        <span className="row-title">
          <Icon className="toned" />
          <strong className="grow clip">{label}</strong>
          {entry.pinned && <Pin role="img" aria-label="Pinned" />}
          {entry.reviewed && <CheckCheck role="img" aria-label="Approved" />}
          <time>{formatTime(entry.created_at)}</time>
        </span>
        <span className="row-summary clip">{summaryOf(entry)}</span>
        <span className="row-files clip">{filesOf(entry)}</span>
      </span>
    </button>
  );
});

function summaryOf(entry: Entry): string {
  if (entry.kind === 'check') return entry.check.reason;
  if (entry.kind === 'notice') return entry.text;
  const { warnings, duration_s: seconds, width, height } = entry.measurement;
  if (warnings.length > 0) return warnings.map(({ text }) => text).join(', ');
  return [seconds && `${seconds.toFixed(1)} s`, width && `${width} × ${height}`]
    .filter(Boolean)
    .join(', ');
}

function filesOf(entry: Entry): string {
  const target = entry.kind === 'check' ? entry.check.target?.name : undefined;
  return entry.files.map(baseName).join(', ') || (target ?? '');
}
