import type { Change } from '../../shared/check.ts';
import { describeDistance } from '../../shared/labels.ts';
import { diffWords } from './diff-words.ts';

const RUN_TAGS = { same: 'span', added: 'ins', removed: 'del' } as const;

/** What is known of one change: its words, its colours, how far it moved. */
export function ChangeDetails({ change }: { change: Change }) {
  const { text, text_before: before, text_after: after, distance } = change;
  const { colour_before: from, colour_after: to } = change;
  if (before && after && before !== after) {
    return (
      <span className="particular">
        {diffWords(before, after).map((run, index) => {
          const Tag = RUN_TAGS[run.kind];
          return <Tag key={index}>{run.text}</Tag>;
        })}
      </span>
    );
  }
  if (text && from && to && text.includes(from) && text.includes(to)) {
    const parts = text.split(/(#[\da-f]{3,8}\b)/i);
    return (
      <span className="particular">
        {parts.map((part, index) =>
          part === from || part === to ? <Swatch key={index} colour={part} /> : part,
        )}
      </span>
    );
  }
  return (
    <>
      {(text || after || before) && (
        <span className="particular">{text || <q>{after || before}</q>}</span>
      )}
      {from && to && (
        <span className="particular">
          <Swatch colour={from} /> → <Swatch colour={to} />
        </span>
      )}
      {distance && !text && <span className="particular">{describeDistance(distance)}</span>}
    </>
  );
}

const Swatch = ({ colour }: { colour: string }) => (
  <code>
    <span className="swatch" style={{ backgroundColor: colour }} />
    {colour}
  </code>
);
