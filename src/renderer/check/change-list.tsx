import type { Change, Check } from '../../shared/check.ts';
import { CHANGE_LABELS } from '../../shared/labels.ts';
import { useCommand } from '../app/use-command.ts';
import { Section } from '../entry/section.tsx';
import type { Mark } from '../viewer/scene.ts';

/** A pass that names no change still has its regions to show. */
export const changesOf = ({ changes, regions, verdict }: Check): Change[] =>
  changes.length === 0 && verdict === 'PASS'
    ? regions.map((region) => ({ kind: 'changed', region }))
    : changes;

export const markOf = ({ kind, region }: Change): Mark => ({
  kind,
  region,
  side: kind === 'removed' ? 'before' : 'after',
});

interface Props {
  changes: Change[];
  picked: number | undefined;
  onPick: (index: number) => void;
}

export function ChangeList({ changes, picked, onPick }: Props) {
  const { length } = changes;
  useCommand('nextChange', () => onPick(((picked ?? -1) + 1) % length));
  useCommand('previousChange', () => onPick(((picked ?? 0) + length - 1) % length));
  return (
    <Section title="Changes">
      <ol className="items">
        {changes.map((change, index) => (
          <li key={index}>
            <button
              className="item change"
              aria-pressed={index === picked}
              onClick={() => onPick(index)}
            >
              <span className="number" data-kind={change.kind}>
                {index + 1}
              </span>
              <span className="grow">
                <strong>{CHANGE_LABELS[change.kind]}</strong> <Particulars change={change} />
              </span>
            </button>
          </li>
        ))}
      </ol>
    </Section>
  );
}

function Particulars({ change }: { change: Change }) {
  const {
    text_before: before,
    text_after: after,
    colour_before: from,
    colour_after: to,
    distance,
  } = change;
  const reworded = before && after && before !== after;
  return (
    <>
      {!reworded && (after || before) && <q>{after || before}</q>}
      {reworded && (
        <span className="particular">
          <del>{before}</del> → <ins>{after}</ins>
        </span>
      )}
      {from && to && (
        <span className="particular">
          <Swatch colour={from} /> → <Swatch colour={to} />
        </span>
      )}
      {distance && <span className="particular">{describeDistance(distance)}</span>}
    </>
  );
}

const Swatch = ({ colour }: { colour: string }) => (
  <code>
    <span className="swatch" style={{ backgroundColor: colour }} />
    {colour}
  </code>
);

function describeDistance({ dx, dy }: { dx: number; dy: number }): string {
  const leg = (pixels: number, back: string, on: string) =>
    pixels === 0 ? [] : `${Math.abs(pixels)} px ${pixels < 0 ? back : on}`;
  return [leg(dy, 'up', 'down'), leg(dx, 'left', 'right')].flat().join(', ');
}
