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
import { ChangeDetails } from './change-details.tsx';
import { isPlaced, type ViewFinding } from './findings.ts';

interface Props {
  id: string;
  view: CheckedView;
  findings: ViewFinding[];
  defects: Defect[];
  picked: ViewFinding | undefined;
  onPick: (finding: ViewFinding) => void;
  /** Makes the picked one a box of the comment. */
  onComment?: () => void;
}

/** A view's defects, then its changes by kind, each with the number of its box. */
export function FindingList({ defects, ...props }: Props) {
  const { findings } = props;
  const fresh = findings.filter((finding) => 'defect' in finding);
  const old = defects.filter((defect) => !fresh.some((finding) => finding.defect === defect));
  const changes = findings.filter((finding) => 'change' in finding);
  const groups = [...Map.groupBy(changes, ({ kind }) => kind as ChangeKind)];

  return (
    <>
      {fresh.length > 0 && (
        <Section title="Defects">
          <ol className="items">
            {fresh.map((finding) => (
              <Numbered key={finding.tag} {...props} finding={finding}>
                <DefectText defect={finding.defect} />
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
                {group.map((finding) => (
                  <Numbered key={finding.tag} {...props} finding={finding}>
                    <ChangeDetails change={finding.change} />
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

function Numbered(props: Omit<Props, 'defects'> & { finding: ViewFinding; children: ReactNode }) {
  const { id, view, finding, onPick, onComment, children } = props;
  const item = useRef<HTMLLIElement>(null);
  const picked = finding.tag === props.picked?.tag;
  useEffect(() => {
    if (picked) item.current?.scrollIntoView({ block: 'nearest' });
  }, [picked]);
  return (
    <li ref={item} className="numbered">
      <button className="item change" aria-pressed={picked} onClick={() => onPick(finding)}>
        <span className="number" data-kind={finding.kind}>
          {finding.tag}
        </span>
        <span className="grow">
          {children}
          {isPlaced(finding) && <CloseUps id={id} view={view} finding={finding} />}
        </span>
      </button>
      {picked && onComment && isPlaced(finding) && (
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
function CloseUps({ id, view, finding }: { id: string; view: CheckedView; finding: ViewFinding }) {
  function crop(
    side: ViewFinding['side'],
    { region, side: drawnOn }: Pick<ViewFinding, 'region' | 'side'>,
  ) {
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
  const earlier =
    'change' in finding && (finding.change.parts?.[0] ?? finding.change).region_before;
  return (
    <span className="crops">
      {crop('before', earlier ? { region: earlier, side: 'before' } : finding)}
      {crop('after', finding)}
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
