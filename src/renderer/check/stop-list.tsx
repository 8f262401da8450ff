import { MessageSquarePlus } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { CheckedView, Defect } from '../../shared/check.ts';
import { entryUrl } from '../../shared/desktop.ts';
import { CHANGE_LABELS, DEFECT_LABELS } from '../../shared/labels.ts';
import type { ChangeKind } from '../../shared/verdicts.ts';
import { regionOn } from '../viewer/geometry.ts';
import { IconButton } from '../ui/button.tsx';
import { Section } from '../ui/section.tsx';
import { Crop } from './crop.tsx';
import { Particulars } from './particulars.tsx';
import { isPlaced, type Stop } from './stops.ts';

interface Props {
  id: string;
  view: CheckedView;
  stops: Stop[];
  defects: Defect[];
  picked: Stop | undefined;
  onPick: (stop: Stop) => void;
  /** Makes the picked one a box of the comment. */
  onComment?: () => void;
}

/** A view's defects, then its changes by kind, each with the number of its box. */
export function StopList({ defects, ...props }: Props) {
  const { stops } = props;
  const fresh = stops.filter((stop) => 'defect' in stop);
  const old = defects.filter((defect) => !fresh.some((stop) => stop.defect === defect));
  const changes = stops.filter((stop) => 'change' in stop);
  const groups = [...Map.groupBy(changes, ({ kind }) => kind as ChangeKind)];

  return (
    <>
      {fresh.length > 0 && (
        <Section title="Defects">
          <ol className="items">
            {fresh.map((stop) => (
              <Numbered key={stop.tag} {...props} stop={stop}>
                <DefectText defect={stop.defect} />
              </Numbered>
            ))}
          </ol>
        </Section>
      )}
      {groups.length > 0 && (
        <Section title="Changes">
          {groups.map(([kind, group]) => (
            <div key={kind} className="group">
              <h3>
                {CHANGE_LABELS[kind]}{' '}
                {group.length > 1 && <span className="muted">{group.length}</span>}
              </h3>
              <ol className="items">
                {group.map((stop) => (
                  <Numbered key={stop.tag} {...props} stop={stop}>
                    <Particulars change={stop.change} />
                  </Numbered>
                ))}
              </ol>
            </div>
          ))}
        </Section>
      )}
      {old.length > 0 && (
        <Section title={`Defects from before the edit (${old.length})`} folded>
          <ul className="items">
            {old.map((defect, index) => (
              <OldDefect key={index} defect={defect} />
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function Numbered(props: Omit<Props, 'defects'> & { stop: Stop; children: ReactNode }) {
  const { id, view, stop, onPick, onComment, children } = props;
  const item = useRef<HTMLLIElement>(null);
  const picked = stop.tag === props.picked?.tag;
  useEffect(() => {
    if (picked) item.current?.scrollIntoView({ block: 'nearest' });
  }, [picked]);
  return (
    <li ref={item} className="numbered">
      <button className="item change" aria-pressed={picked} onClick={() => onPick(stop)}>
        <span className="number" data-kind={stop.kind}>
          {stop.tag}
        </span>
        <span className="grow">
          {children}
          {isPlaced(stop) && <CloseUps id={id} view={view} stop={stop} />}
        </span>
      </button>
      {picked && onComment && isPlaced(stop) && (
        <IconButton
          icon={MessageSquarePlus}
          command="mark"
          label="Comment on this"
          onClick={onComment}
        />
      )}
    </li>
  );
}

/** The place before and after. What moved is shown where it was on each side. */
function CloseUps({ id, view, stop }: { id: string; view: CheckedView; stop: Stop }) {
  function crop(side: Stop['side'], { region, side: drawnOn }: Pick<Stop, 'region' | 'side'>) {
    const size = view[`${side}_size`];
    if (!size || !view[`${side}_png`]) return null;
    return (
      <Crop
        url={entryUrl(id, side, view.key)}
        size={size}
        region={regionOn(size, region, view[`${drawnOn}_size`] ?? view.after_size)}
        label={side === 'before' ? 'Before, close up' : 'After, close up'}
      />
    );
  }
  const earlier = 'change' in stop && (stop.change.parts?.[0] ?? stop.change).region_before;
  return (
    <span className="crops">
      {crop('before', earlier ? { region: earlier, side: 'before' } : stop)}
      {crop('after', stop)}
    </span>
  );
}

const DefectText = ({ defect }: { defect: Defect }) => (
  <span className="particular" title={defect.selector ?? undefined}>
    <strong>{DEFECT_LABELS[defect.kind]}.</strong> {defect.text}
  </span>
);

const OldDefect = ({ defect }: { defect: Defect }) => (
  <li className="item change selectable">
    <DefectText defect={defect} />
  </li>
);
