import { CheckCheck, MessageSquareMore, Pin } from 'lucide-react';
import { memo, useEffect, useRef } from 'react';
import { gistOfCheck } from '../../shared/defects.ts';
import { baseName } from '../../shared/file-names.ts';
import type { Entry } from '../../shared/history.ts';
import { forUser } from '../../shared/user-wording.ts';
import { useUi } from '../state/ui.ts';
import { makerOf } from '../review/maker.ts';
import { openItem } from '../review/reading.ts';
import { formatDay, formatTime, isToday } from '../ui/format.ts';
import { statusOf } from '../ui/status.tsx';
import type { Item } from '../review/items.ts';
import './rows.css';
import { Thumbnail } from './thumbnail.tsx';

interface Props {
  item: Item;
  inInbox: boolean;
  selected: boolean;
  tabStop: boolean;
}

export const ItemRow = memo(function ItemRow({ item, inInbox, selected, tabStop }: Props) {
  const button = useRef<HTMLButtonElement>(null);
  const { icon: Icon, label, tone } = statusOf(item);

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

  const isTurn = item.kind === 'turn';
  return (
    <button
      ref={button}
      className="row"
      {...{ [isTurn ? 'data-turn' : 'data-entry']: item.id }}
      data-tone={tone}
      data-mended={!isTurn && item.mended !== undefined}
      data-read={inInbox && !item.unread && tone !== 'bad' && tone !== 'live'}
      aria-current={selected}
      tabIndex={tabStop ? 0 : -1}
      onClick={() => openItem(item.id)}
    >
      {item.unread && tone !== 'live' && <span className="unread" role="img" aria-label="Unread" />}
      {(!isTurn || inInbox) && <Thumbnail item={item} />}
      <span className="row-text">
        <span className="row-title">
          {!isTurn && <Icon className="toned" />}
          <span className="grow clip">
            <strong>{isTurn ? item.title : label}</strong> {!isTurn && subjectOf(item)}
          </span>
          {item.waiting && <MessageSquareMore role="img" aria-label="A comment is waiting" />}
          {!isTurn && item.pinned && <Pin role="img" aria-label="Pinned" />}
          {item.reviewed && <CheckCheck role="img" aria-label="Approved" />}
          <time>
            {(inInbox && !isToday(item.created_at) ? formatDay : formatTime)(item.created_at)}
          </time>
        </span>
        {(isTurn || inInbox) && (
          <span className="row-summary">
            {isTurn && <Icon className="toned" />}
            {isTurn && <b className="toned">{label}</b>}
            <span className="clip">{inInbox ? originOf(item) : summaryOf(item)}</span>
          </span>
        )}
        {(!isTurn || inInbox) && (
          <span className="row-summary">
            <span className="clip">{summaryOf(item)}</span>
          </span>
        )}
      </span>
    </button>
  );
});

const originOf = (item: Item) =>
  [item.project && baseName(item.project), makerOf(item)].filter(Boolean).join(' · ');

function summaryOf(entry: Item): string {
  if (entry.kind === 'turn') return entry.summary;
  if (entry.kind === 'check') return gistOfCheck(entry.check);
  if (entry.kind === 'notice') return forUser(entry);
  const { warnings, duration_s: seconds, width, height } = entry.measurement;
  const faults = warnings.map(({ text }) => text).join(', ');
  if (faults) return faults.charAt(0).toUpperCase() + faults.slice(1);
  return [seconds && `${seconds.toFixed(1)} s`, width && `${width} × ${height}`]
    .filter(Boolean)
    .join(', ');
}

function subjectOf(entry: Entry): string {
  const target = entry.kind === 'check' ? entry.check.target?.name : undefined;
  return entry.files.map(baseName).join(', ') || (target ?? '');
}
