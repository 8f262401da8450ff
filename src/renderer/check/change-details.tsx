import type { Change } from '../../shared/check.ts';
import { CHANGE_LABELS, describeDistance } from '../../shared/labels.ts';
import { diffWords } from './diff-words.ts';

const RUN_TAGS = { same: 'span', added: 'ins', removed: 'del' } as const;

/** What is known of one change: its words, its colours, how far it moved. */
export function ChangeDetails({ change }: { change: Change }) {
  const { kind, text, text_before: before, text_after: after, distance } = change;
  const { colour_before: from, colour_after: to } = change;
  if (before && after && before !== after) {
    return diffWords(before, after).map((run, index) => {
      const Tag = RUN_TAGS[run.kind];
      return <Tag key={index}>{run.text}</Tag>;
    });
  }
  return (
    <>
      {text ?? (
        <>
          {CHANGE_LABELS[kind]} {(after || before) && <q>{after || before}</q>}{' '}
          {distance && describeDistance(distance)}
        </>
      )}{' '}
      {from && to && (
        <span className="swatches" role="img" aria-label={`From ${from} to ${to}`}>
          <Swatch colour={from} />→<Swatch colour={to} />
        </span>
      )}
    </>
  );
}

const Swatch = ({ colour }: { colour: string }) => (
  <span className="swatch" title={colour} style={{ backgroundColor: colour }} />
);
